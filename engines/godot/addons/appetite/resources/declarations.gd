@tool
extends RefCounted
## The inputs, kinds, fields and groups that a brain's resources use and its file does not declare.

const Layer := preload("layer.gd")

const _BUILT_IN: Array[String] = [
	"and", "or", "not", "if", "true", "false", "target", "distance", "running", "elapsed", "since"
]
const _BUILT_IN_WITH_TARGET: Array[String] = ["claimants", "since_target"]
const _BUILT_IN_WITH_MEMORIES: Array[String] = ["awareness", "age", "seen", "ahead"]
const _NAME := r"([\p{L}_][\p{L}\p{M}\p{N}_]*+)"

# A whole name that is not called as a function, perhaps after its owner's, such as `target.`.
static var _names := RegEx.create_from_string(
	r"(?<![\p{L}\p{N}_.])(?:%s\s*\.\s*)?%s(?!\s*[(.])" % [_NAME, _NAME]
)

## The functions behind lazy values, by "input" or "kind.field".
var sensors: Dictionary[String, Callable] = {}

var _base: Dictionary
# Both dictionaries are keyed by the path of the declaration's key.
var _values: Dictionary[Array, Variant] = {}
var _sources: Dictionary[Array, String] = {}
var _fixed_tables: Array[Dictionary] = []
var _has_memories: bool
var _knows_ahead: bool


## [param base] is what [code]Appetite.describe[/code] says of the file.
func _init(base: Dictionary, kinds: Array[AppetiteKind]) -> void:
	_base = base
	_knows_ahead = base.get("uses_facing", false) or not kinds.is_empty()
	for kind: Dictionary in base.get("kinds", {}).values():
		_has_memories = _has_memories or kind.remembered
	for kind in kinds:
		if kind and (kind.sight_range or kind.forget > 0.0):
			_has_memories = true


## Declares what [param expression] reads. A lone input or field gets [param span] as its range.
func add_expression(expression: String, kind: String, source: String, span: Array = []) -> void:
	for found: RegExMatch in _names.search_all(expression):
		var name := found.get_string(2)
		var is_field := not found.get_string(1).is_empty()
		var is_built_in := _is_built_in(name, kind)
		# A field with no kind to belong to is left for the loader to refuse.
		if (found.get_string(1) != "target" or kind.is_empty()) if is_field else is_built_in:
			continue
		var table := add_value(name, kind if is_field else "", source)
		var has_own_range := table.has("flag") or table.has("whole") or table.has("values")
		has_own_range = has_own_range or _fixed_tables.any(is_same.bind(table))
		if span and not has_own_range and found.get_string() == expression.strip_edges():
			var both: Array = span + table.get("range", [])
			table["range"] = [both.min(), both.max()]


## Declares the fields of [param kind] that a need's [param expression] reads after [param label].
func add_pick_fields(expression: String, label: String, kind: String, source: String) -> void:
	for found: RegExMatch in _names.search_all(expression):
		if found.get_string(1) == label:
			add_value(found.get_string(2), kind, source)


## Keeps the curves that read a value from changing the range in its [param table].
func fix_range(table: Dictionary) -> void:
	_fixed_tables.append(table)


## Declares an input, or a field of [param kind], and returns its table to be filled in.
## The file's own declarations are never replaced: their table is thrown away.
func add_value(name: String, kind: String, source: String) -> Dictionary:
	return {} if _is_in_file(name, kind) else _add(_get_path(name, kind), {}, source)


## Declares a lazy value that the script of [param consideration] answers, and returns its name.
func add_script(consideration: Resource, label: String, kind: String, source: String) -> String:
	var sensor := Callable(consideration, &"_score")
	var prefix := kind + "." if kind else ""
	var name := "scripted_" + RegEx.create_from_string(r"\W").sub(label, "_", true)
	while sensors.get(prefix + name) != sensor and _is_taken(name, kind):
		name += "_"
	sensors[prefix + name] = sensor
	add_value(name, kind, source)["lazy"] = true
	return name


func add_kind(kind: String, source: String) -> void:
	_add(["targets", kind], {}, source)


## Sets the key at [param path] in the table of [param kind].
func add_kind_key(kind: String, path: Array, value: Variant, source: String) -> void:
	add_kind(kind, source)
	_add(["targets", kind] + path, value, source)


func add_group(group: String, source: String) -> void:
	if not _base.get("groups", {}).has(group):
		_add(["groups", group], true, source)


func write(layer: Layer) -> void:
	for path: Array in _values:
		layer.add(path, _values[path], _sources[path])


func _add(path: Array, value: Variant, source: String) -> Variant:
	_sources.get_or_add(path, source)
	return _values.get_or_add(path, value)


func _is_built_in(name: String, kind: String) -> bool:
	if kind and name in _BUILT_IN_WITH_TARGET or _knows_ahead and name == "ahead":
		return true
	# An input would hide a memory's value in the whole brain, so even a use elsewhere declares none.
	return name in _BUILT_IN or _has_memories and name in _BUILT_IN_WITH_MEMORIES


func _get_path(name: String, kind: String) -> Array:
	return ["targets", kind, "fields", name] if kind else ["inputs", name]


func _is_taken(name: String, kind: String) -> bool:
	return _is_in_file(name, kind) or _values.has(_get_path(name, kind))


func _is_in_file(name: String, kind: String) -> bool:
	if kind:
		return _base.get("kinds", {}).get(kind, {}).get("fields", {}).has(name)
	return _base.get("inputs", {}).has(name) or _base.get("constants", {}).has(name)
