@tool
extends RefCounted
## Turns an [AppetiteBrain] into a layer of TOML.
##
## It reads the parts' properties and calls none of their methods, because the editor cannot run
## a user's script that lacks [code]@tool[/code].

const Curves := preload("curves.gd")
const Declarations := preload("declarations.gd")
const JobTables := preload("job_tables.gd")
const Keys := preload("keys.gd")
const Layer := preload("layer.gd")
const SenseTables := preload("sense_tables.gd")

static var _action_keys := Array(Array(Keys.ACTION.split(",")), TYPE_STRING_NAME, &"", null)
# Such as `Health:current`, `$Health.current` or `Health.current`.
static var _node_path := RegEx.create_from_string(r"^\s*([$%].*|[\w/]+:[\w:]+|[A-Z]\w*\.\w+)\s*$")

var _file: String
var _title: String
var _base: Dictionary
var _declarations: Declarations
var _layer := Layer.new()
# Keyed by the part at fault, so that each part has at most one mistake.
var _mistakes: Dictionary[String, String] = {}


func _init(brain: AppetiteBrain, file: String) -> void:
	_file = file
	_title = _name_part("AppetiteBrain", brain.resource_name, brain)
	_base = Appetite.describe(file) if file else {}
	_declarations = Declarations.new(_base, brain.kinds)
	_add_brain(brain)


func get_text() -> String:
	return _layer.get_text()


func get_sensors() -> Dictionary[String, Callable]:
	return _declarations.sensors


func has_refused() -> bool:
	return not _mistakes.is_empty()


func find_mistakes() -> PackedStringArray:
	if _base.get("error"):
		return [_base.error]
	if _mistakes:
		return _mistakes.values()
	var report: String = Appetite.describe(_file, get_text()).error
	return [_layer.blame(report)] if report else []


func _add_brain(brain: AppetiteBrain) -> void:
	_add_inputs_and_kinds(brain)
	for input: String in brain.shared_inputs:
		_declarations.add_value(input, "", _title + ", Shared Inputs")["shared"] = true
	for kind: String in brain.agent_kinds:
		_declarations.add_kind_key(kind, ["agents"], true, _title + ", Agent Kinds")
	var settings := _read_keys(brain, AppetiteBrain.new(), Keys.DECIDE, _title)
	for key: String in settings:
		_layer.add(["decide", key], settings[key], "%s, %s" % [_title, key])
	var names := PackedStringArray()
	for index: int in brain.actions.size():
		var action := brain.actions[index]
		# The Inspector adds an empty slot first, and that should not break a running game.
		if not action:
			continue
		var source := _name_part(_title + ", action", action.name, action, index)
		if action.name.is_empty():
			_refuse(source, "it has no Name")
		elif names.has(action.name):
			_refuse(source, "another action has the same Name")
		else:
			names.append(action.name)
			_add_action(action, source)
	if names.is_empty() and _mistakes.is_empty() and _file.is_empty():
		_refuse(_title, "it needs an action, or a File to be laid over")
	_declarations.write(_layer)


func _add_inputs_and_kinds(brain: AppetiteBrain) -> void:
	var tables := SenseTables.new(_declarations)
	for index: int in brain.inputs.size():
		var input := brain.inputs[index]
		if not input:
			continue
		var source := _name_part(_title + ", input", input.name, input, index)
		if input.measure_over.is_empty() and (input.measure_where or input.measure_term):
			_refuse(source, "its Measure has no kind to be Over")
		tables.add_input(input, source)
	var names := PackedStringArray()
	for index: int in brain.kinds.size():
		var kind := brain.kinds[index]
		if not kind:
			continue
		var source := _name_part(_title + ", kind", kind.kind, kind, index)
		if kind.kind.is_empty():
			_refuse(source, "its Kind is empty")
		elif names.has(kind.kind):
			_refuse(source, "another has the same Kind")
		else:
			names.append(kind.kind)
			tables.add_kind(
				kind.kind, _read_keys(kind, AppetiteKind.new(), Keys.KIND, source), source
			)


func _add_action(action: AppetiteAction, source: String) -> void:
	var keys := _read_keys(action, AppetiteAction.new(), _action_keys, source)
	var inherited: Variant = _base.get("actions", {}).get(action.name, {}).get("kind")
	var target: Variant = keys.get("target", inherited)
	var kind := str(target) if target else ""
	if kind:
		_declarations.add_kind(kind, source)
	for group: String in action.groups:
		_declarations.add_group(group, source)
	for property: StringName in Keys.EXPRESSIONS:
		if action.get(property):
			_declarations.add_expression(action.get(property), kind, source)
	var tables := JobTables.new(_declarations, kind, source)
	if action.exit:
		keys["exit"] = tables.of_exit(action.exit)
	var steps := _read_steps(action, tables, source)
	if steps:
		keys["steps"] = steps
	_layer.add(["actions", action.name], {}, source)
	for key: String in keys:
		_layer.add(["actions", action.name, key], keys[key], "%s, %s" % [source, key])
	_add_considerations(action, kind, source)
	_add_needs(action, tables, source)


func _read_keys(
	part: Resource, blank: Resource, properties: Array[StringName], source: String
) -> Dictionary:
	for pin: StringName in part.pinned:
		if pin and pin not in properties:
			_refuse(source, 'Pinned has "%s", which is not one of its properties' % pin)
	return Keys.read(part, blank, properties)


func _read_steps(action: AppetiteAction, tables: JobTables, source: String) -> Array:
	var flags := {
		"hold": action.held_steps,
		"locked": action.locked_steps,
		"detached": action.detached_steps,
		"spends": action.spending_steps,
	}
	var steps := action.steps.map(func(step: String) -> Dictionary: return {"name": step})
	for flag: String in flags:
		for step: StringName in flags[flag]:
			if step not in action.steps:
				_refuse(source, 'Interrupting lists the step "%s", which is not in Steps' % step)
		for step: Dictionary in steps:
			if StringName(step.name) in flags[flag]:
				step[flag] = true
	for settings: AppetiteStepSettings in action.step_settings:
		if not settings:
			continue
		if settings.step not in action.steps:
			_refuse(source, 'Step Settings has "%s", which is not in Steps' % settings.step)
		for step: Dictionary in steps:
			if step.name == settings.step:
				step.merge(tables.of_step(settings), true)
	return steps


func _add_needs(action: AppetiteAction, tables: JobTables, within: String) -> void:
	var inherited: Dictionary = _base.get("actions", {}).get(action.name, {}).get("needs", {})
	var labels := PackedStringArray()
	for index: int in action.needs.size():
		var need := action.needs[index]
		if not need:
			continue
		var source := _name_part(within + ", need", need.label, need, index)
		var path := ["actions", action.name, "needs", need.label]
		if need.label.is_empty():
			_refuse(source, "it has no Label")
		elif labels.has(need.label):
			_refuse(source, "another need has the same Label")
		elif need.enabled:
			_layer.add(path, tables.of_need(need, inherited), source)
		else:
			_layer.add(path, false, source)
		labels.append(need.label)


func _add_considerations(action: AppetiteAction, kind: String, within: String) -> void:
	var labels := PackedStringArray()
	for index: int in action.considerations.size():
		var part := action.considerations[index]
		if not part:
			continue
		var label := _get_label(part)
		var source := _name_part(within + ", consideration", label, part, index)
		var path := ["actions", action.name, "consider", label]
		if labels.has(label):
			_refuse(source, "another has the same label, so give one of them a Label")
		elif part.enabled:
			_layer.add(path, _read_consideration(part, kind, source), source)
		elif label:
			_layer.add(path, false, source)
		labels.append(label)


func _read_consideration(part: AppetiteConsideration, kind: String, source: String) -> Dictionary:
	if part is AppetiteCurveConsideration:
		if part.input.strip_edges().is_empty():
			_refuse(source, "it has no Input")
		elif _node_path.search(part.input):
			var mend := "give it a plain name, and set that under the agent's Bindings"
			_refuse(source, "its Input is a path: " + mend)
		return _read_curve(part.input, part.curve, part.input_range, kind, source)
	if part is AppetiteDistanceConsideration:
		if kind.is_empty():
			_refuse(source, "its action has no Target Kind to measure the distance to")
		return _read_curve("distance", part.curve, part.distance_range, kind, source)
	if not _overrides_score(part):
		_refuse(
			source, "it needs a script with _score(), or to be a curve or distance consideration"
		)
	var name := _declarations.add_script(part, _get_label(part), kind, source)
	return {"input": "target." + name if kind else name}


func _read_curve(
	input: String, curve: Curve, edges: Vector2, kind: String, source: String
) -> Dictionary:
	if not curve or curve.point_count == 0:
		_refuse(
			source,
			"its Curve has no points: add some, or pick a preset" if curve else "it has no Curve"
		)
		return {}
	var table := {"input": input}.merged(Curves.to_table(curve, edges))
	_declarations.add_expression(input, kind, source, table.range)
	return table


func _overrides_score(part: AppetiteConsideration) -> bool:
	# The list has a method once for each script in the chain that defines it.
	var methods: Array[Dictionary] = part.get_script().get_script_method_list()
	return (
		methods.filter(func(method: Dictionary) -> bool: return method.name == "_score").size() > 1
	)


func _get_label(part: AppetiteConsideration) -> String:
	if part.label:
		return part.label
	if part is AppetiteCurveConsideration:
		# A label cannot have a slash, but an expression may divide.
		return part.input.strip_edges().trim_prefix("target.").replace("/", "÷")
	if part is AppetiteDistanceConsideration:
		return "distance"
	var script: Script = part.get_script()
	return "script" if script.is_built_in() else script.resource_path.get_file().get_basename()


# Such as `action "eat" (res://eat.tres)`, or `action 2` while it has no name.
func _name_part(what: String, name: String, part: Resource, index: int = -1) -> String:
	var words := PackedStringArray([what])
	if name:
		words.append('"%s"' % name)
	elif index >= 0:
		words.append(str(index))
	if part.resource_path and (part is AppetiteBrain or not part.is_built_in()):
		words.append("(%s)" % part.resource_path.get_slice("::", 0))
	return " ".join(words)


func _refuse(source: String, why: String) -> void:
	_mistakes.get_or_add(source, "%s: %s" % [source, why])
