@tool
extends RefCounted
## Turns one action's step settings, exits and needs into tables, and declares what they read.

const Declarations := preload("declarations.gd")
const Keys := preload("keys.gd")

var _declarations: Declarations
var _kind: String
var _source: String


## [param kind] is the action's target kind, and [param source] its name in mistakes.
func _init(declarations: Declarations, kind: String, source: String) -> void:
	_declarations = declarations
	_kind = kind
	_source = source


func of_step(settings: AppetiteStepSettings) -> Dictionary:
	var table := _read_times(settings)
	if settings.to:
		table["to"] = settings.to
	if settings.meet:
		table["meet"] = true
	if settings.meta:
		table["meta"] = settings.meta
	if settings.skips_exit:
		table["exit"] = false
	elif settings.exit:
		table["exit"] = of_exit(settings.exit)
	return table


func of_exit(exit: AppetiteExit) -> Dictionary:
	return {"name": exit.name}.merged(_read_times(exit))


## [param inherited] has the kind of each need that the action has in the file, by label.
func of_need(need: AppetiteNeed, inherited: Dictionary) -> Dictionary:
	var table := Keys.read(need, AppetiteNeed.new(), Keys.NEED)
	# A pinned kind that is empty stands for the label.
	if table.has("kind") and not need.kind:
		table["kind"] = need.label
	var kind: String = table.get("kind", inherited.get(need.label, need.label))
	_declarations.add_kind(kind, _source)
	_declarations.add_expression(need.pick_when, _kind, _source)
	_declarations.add_pick_fields(need.pick_when, need.label, kind, _source)
	return table


func _read_times(part: AppetiteTimedStep) -> Dictionary:
	var table := {}
	for key: String in ["seconds", "timeout"]:
		var time: String = part.get(key).strip_edges()
		if time:
			table[key] = Keys.number_or_text(time)
			_declarations.add_expression(time, _kind, _source)
	return table
