@tool
extends RefCounted
## The layer of an [AppetiteBrain], compiled only if no recent brain had the same contents.
##
## A brain that is Local to Scene, or duplicated, is a new resource on each spawn.

const Compiler := preload("compiler.gd")

const _MOST_KEPT := 64

# By contents, oldest first: the text, and for each sensor the place of its part.
static var _layers: Dictionary[Array, Array] = {}
# By the script's instance id.
static var _properties: Dictionary[int, Array] = {}

var text: String
var sensors: Dictionary[String, Callable] = {}
## Whether a part is at fault. The loader may still refuse a text that has no such mistake.
var has_mistakes := false

var _parts: Array[Resource] = []
var _contents := []


func _init(brain: AppetiteBrain, file: String) -> void:
	_contents.append(Appetite.describe(file).toml if file else null)
	_add(brain)
	var known: Array = _layers.get(_contents, [])
	if known:
		text = known[0]
		for name: String in known[1]:
			sensors[name] = Callable(_parts[known[1][name]], &"_score")
		return
	var compiler := Compiler.new(brain, file)
	text = compiler.get_text()
	sensors = compiler.get_sensors()
	has_mistakes = compiler.has_refused()
	if not has_mistakes:
		_keep()


func _keep() -> void:
	var places := {}
	for name: String in sensors:
		places[name] = _parts.find(sensors[name].get_object())
	if _layers.size() >= _MOST_KEPT:
		_layers.erase(_layers.keys()[0])
	_layers[_contents] = [text, places]


# The contents hold no object and no container, so they keep nothing alive and cannot change.
func _add(value: Variant) -> void:
	if value is Array:
		_contents.append(value.size())
		for item: Variant in value:
			_add(item)
	elif value is Curve:
		_contents.append_array([value.min_domain, value.max_domain, value.point_count])
		_contents.append_array(value.get(&"_data"))
	elif value is Resource and value.get_script():
		_add_part(value)
	elif typeof(value) >= TYPE_OBJECT:
		_contents.append(str(value) if value is Object else var_to_bytes(value))
	else:
		_contents.append(value)


func _add_part(part: Resource) -> void:
	var script: Script = part.get_script()
	# Two actions that share a scripted consideration share its lazy value too.
	_contents.append_array([script.get_instance_id(), _parts.find(part)])
	_parts.append(part)
	for property: StringName in _get_properties(script):
		var value: Variant = part.get(property)
		if typeof(value) < TYPE_OBJECT:
			_contents.append(value)
		else:
			_add(value)


# The compiler reads only what the addon's own classes store, whatever a user's script adds.
static func _get_properties(script: Script) -> Array:
	var id := script.get_instance_id()
	if id not in _properties:
		var folder := (Compiler as Script).resource_path.get_base_dir()
		while script and script.resource_path.get_base_dir() != folder:
			script = script.get_base_script()
		_properties[id] = []
		for property: Dictionary in script.get_script_property_list() if script else []:
			if property.usage & PROPERTY_USAGE_STORAGE:
				_properties[id].append(StringName(property.name))
	return _properties[id]
