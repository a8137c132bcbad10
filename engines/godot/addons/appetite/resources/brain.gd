@tool
@icon("../icons/brain.svg")
class_name AppetiteBrain
extends Resource
## A brain made in the Inspector, for an [AppetiteAgent].
##
## It stands alone, or is laid over a brain file and changes only what you set: a property at its
## default is left to the file, unless it is [member pinned]. Inputs, target kinds, fields and
## groups are declared by being used. Any edit, however deep, reaches the agents on their next tick.
## After changing an array in place, call [method Resource.emit_changed].
##
## An input's range is that of its curves. In an action with a target, [code]claimants[/code] and
## [code]since_target[/code] are built in. So are [code]awareness[/code], [code]age[/code] and
## [code]seen[/code] in a brain that has sight or memories, and [code]ahead[/code] in one that has
## those, any [member kinds], or a file that reads it. To read a property of such a name, declare
## it in [member inputs] or in the file, which hides the built-in value in the whole brain.

const CachedLayer := preload("cached_layer.gd")
const Compiler := preload("compiler.gd")
const Keys := preload("keys.gd")
const Relay := preload("relay.gd")
const Toml := preload("toml.gd")

## The brain file to lay this resource over, if the agent has no file of its own. Optional.
@export_file_path("*.toml") var file: String:
	set(value):
		file = value
		emit_changed()

## What the agent can do. The first wins a tie.
@export var actions: Array[AppetiteAction] = []:
	set(value):
		actions = value
		_follow_parts()
		emit_changed()

## The kinds of target that have limits, sight, memories or a grid. Any other needs no entry.
@export var kinds: Array[AppetiteKind] = []:
	set(value):
		kinds = value
		_follow_parts()
		emit_changed()

## The inputs and fields that are lazy, measured, flags, whole numbers or named values.
@export var inputs: Array[AppetiteInput] = []:
	set(value):
		inputs = value
		_follow_parts()
		emit_changed()

@warning_ignore("unused_private_class_variable")
@export_tool_button("Save as TOML...", "Save") var _save_button := _ask_where_to_save

@export_group("Deciding")

## The time between an agent's regular turns. At 0 every tick has a turn.
@export_range(0.0, 5.0, 0.01, "or_greater", "suffix:s") var interval := 0.25:
	set(value):
		interval = value
		emit_changed()

## Draws among the options within this fraction of the best score.
@export_range(0.0, 1.0, 0.01) var variety := 0.0:
	set(value):
		variety = value
		emit_changed()

## With [member variety], draws among at most this many. At 0 there is no limit.
@export_range(0, 16, 1, "or_greater") var top := 0:
	set(value):
		top = value
		emit_changed()

## How the scores of an action's considerations become one.
@export_enum("product", "compensated", "geomean", "min", "mean", "max") var combine := "product":
	set(value):
		combine = value
		emit_changed()

## Multiplies the running option's score, so that agents do not dither.
@export_range(1.0, 3.0, 0.01, "or_greater") var commitment := 1.25:
	set(value):
		commitment = value
		emit_changed()

## An option must score more than this.
@export_range(0.0, 1.0, 0.01, "or_greater") var threshold := 0.0:
	set(value):
		threshold = value
		emit_changed()

## How long an option is barred after it failed or timed out.
@export_range(0.0, 60.0, 0.01, "or_greater", "suffix:s") var retry := 1.0:
	set(value):
		retry = value
		emit_changed()

@export_group("Other")

## Inputs that have one value for the whole crowd, given by [code]Appetite.set_shared[/code].
## An input that the file declares stays as it is there.
@export var shared_inputs: Array[StringName] = []:
	set(value):
		shared_inputs = value
		emit_changed()

## Kinds whose targets are agents, so that none targets itself.
@export var agent_kinds: Array[StringName] = []:
	set(value):
		agent_kinds = value
		emit_changed()

## Properties that override the file even at their default values, such as a weight of 1.
@export var pinned: Array[StringName] = []:
	set(value):
		pinned = value
		emit_changed()

var _sensors: Dictionary[String, Callable] = {}
var _is_sound := false


## Returns this brain's mistakes over [param base_file]. Each names the resource at fault.
func get_mistakes(base_file: String = file) -> PackedStringArray:
	return Compiler.new(self, base_file).find_mistakes()


## Returns what this brain adds to [param base_file] and changes in it, as TOML.
func to_layer(base_file: String = file) -> String:
	# No setter sees a part that was appended to an array.
	_follow_parts()
	for action: AppetiteAction in actions:
		if action:
			Relay.follow_action(action)
	var layer := CachedLayer.new(self, base_file)
	_sensors = layer.sensors
	_is_sound = not layer.has_mistakes
	return layer.text


## Writes this brain and its [member file] to [param path] as one brain file.
## A scripted consideration becomes a lazy input or field, for the game to answer.
## It replaces only an empty file or an earlier export, never a brain that was written by hand.
## Any other file is kept, and the result is [constant ERR_ALREADY_EXISTS].
func save_toml(path: String) -> Error:
	var mistakes := get_mistakes()
	if mistakes:
		push_error("\n".join(mistakes))
		return ERR_INVALID_DATA
	if not _may_replace(path):
		var cause := "the file that is there is not an exported brain, so it is kept"
		push_error("Cannot write %s: %s. Give another name, or move that file." % [path, cause])
		return ERR_ALREADY_EXISTS
	var title := "name = %s\n" % Toml.value(path.get_file().get_basename())
	var text: String = Appetite.describe(file, title + to_layer()).toml
	var output := FileAccess.open(path, FileAccess.WRITE)
	if not output:
		push_error("Cannot write %s: %s." % [path, error_string(FileAccess.get_open_error())])
		return FileAccess.get_open_error()
	return OK if output.store_string(text) else ERR_FILE_CANT_WRITE


# For the native library: each scripted consideration's function, by the lazy input or field that
# it answers in the last result of `to_layer`.
func _get_sensors() -> Dictionary[String, Callable]:
	return _sensors


# For the native library: whether the last result of `to_layer` has no mistake, if it loads.
func _is_layer_sound() -> bool:
	return _is_sound


# For the native library: the inputs of curves whose domain is still a new curve's, from 0 to 1.
func _get_unit_inputs() -> Dictionary[String, bool]:
	var unit_inputs: Dictionary[String, bool] = {}
	for action: AppetiteAction in actions:
		for part: AppetiteConsideration in action.considerations if action else []:
			if part is AppetiteCurveConsideration and part.enabled and not part.input_range:
				if part.curve and part.curve.max_domain == 1.0:
					unit_inputs[part.input.strip_edges()] = true
	return unit_inputs


# For the native library: the actions that have a script of their own, by name.
func _get_handlers() -> Dictionary[String, Object]:
	var handlers: Dictionary[String, Object] = {}
	for action: AppetiteAction in actions:
		if action and action.get_script() != AppetiteAction:
			handlers[String(action.name)] = action
	return handlers


func _validate_property(property: Dictionary) -> void:
	Keys.offer_pins(property, Keys.DECIDE)


func _follow_parts() -> void:
	var parts := []
	parts.append_array(actions)
	parts.append_array(kinds)
	parts.append_array(inputs)
	Relay.follow(self, parts)


# An export is exactly the text that Appetite writes for its brain, with no comment and no include.
func _may_replace(path: String) -> bool:
	var old := FileAccess.open(path, FileAccess.READ)
	if not old:
		return not FileAccess.file_exists(path)
	if old.get_length() == 0:
		return true
	var exported: String = Appetite.describe(path).toml
	return not exported.is_empty() and old.get_as_text().replace("\r\n", "\n") == exported


func _ask_where_to_save() -> void:
	# The dialog is not preloaded, since an exported game has no editor classes.
	var folder := (Compiler as Script).resource_path.get_base_dir()
	load(folder.path_join("save_dialog.gd")).open(self)
