@tool
extends RefCounted
## Turns a brain's kinds and inputs into declarations, and declares what their expressions read.

const Declarations := preload("declarations.gd")
const Keys := preload("keys.gd")

const _KIND_EXPRESSIONS: Array[String] = ["sight_range", "sight_when", "sight_notice", "hearing"]

var _declarations: Declarations


func _init(declarations: Declarations) -> void:
	_declarations = declarations


## [param keys] is what [code]Keys.read[/code] gives for the resource of [param kind].
func add_kind(kind: String, keys: Dictionary, source: String) -> void:
	_declarations.add_kind(kind, source)
	var is_blind: bool = keys.get("sight_range") is bool
	if is_blind:
		_declarations.add_kind_key(kind, ["sight"], false, source + ", sight_range")
	for key: String in keys:
		var value: Variant = keys[key]
		var path := ["sight", key.trim_prefix("sight_")] if key.begins_with("sight_") else [key]
		if is_blind and path[0] == "sight":
			continue
		if key in _KIND_EXPRESSIONS and value is String:
			_declarations.add_expression(value, kind, source)
			value = Keys.number_or_text(value)
		_declarations.add_kind_key(kind, path, value, "%s, %s" % [source, key])


func add_input(input: AppetiteInput, source: String) -> void:
	if input.target_kind:
		_declarations.add_kind(input.target_kind, source)
	var table := _declarations.add_value(input.name, input.target_kind, source)
	match input.type:
		AppetiteInput.Type.NUMBER when input.number_range != Vector2.ZERO:
			table["range"] = [input.number_range.x, input.number_range.y]
			_declarations.fix_range(table)
		AppetiteInput.Type.FLAG:
			table["flag"] = true
		AppetiteInput.Type.WHOLE:
			table.merge({"whole": true, "range": [input.whole_range.x, input.whole_range.y]})
		AppetiteInput.Type.NAMED:
			table["values"] = input.values
	if input.default:
		table["default"] = _read_default(input)
	if input.lazy:
		table["lazy"] = true
	if input.measure_over:
		table.merge(_read_measure(input, source))


func _read_default(input: AppetiteInput) -> Variant:
	var text := input.default.strip_edges()
	if StringName(text) in input.values:
		return text
	return {"true": true, "false": false}.get(text, Keys.number_or_text(text))


func _read_measure(input: AppetiteInput, source: String) -> Dictionary:
	var table := {"over": input.measure_over}
	table[input.measure_by] = input.measure_term if input.measure_term else "1"
	if input.measure_within > 0.0:
		table["within"] = input.measure_within
	if input.measure_where:
		table["where"] = input.measure_where
	_declarations.add_kind(input.measure_over, source)
	for expression: String in [input.measure_where, input.measure_term]:
		_declarations.add_expression(expression, input.measure_over, source)
	return table
