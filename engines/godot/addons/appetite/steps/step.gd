@tool
@icon("../icons/step.svg")
class_name AppetiteStep
extends Node
## Performs one step of a brain's actions, for the [AppetiteAgent] that is its parent.
##
## Extend it and override [method _start], [method _execute] or [method _end].
## Several nodes may perform the same step, such as one that moves and one that animates.
## The first to finish ends the step. With [code]@tool[/code] a script gets the node's warnings,
## and those methods are still never called in the editor.
## [codeblock]
## @tool
## extends AppetiteStep
##
## func _execute(run: AppetiteRun, delta: float) -> void:
##     run.actor.wood += delta
## [/codeblock]

# Whether a script overrides a method, by the script's instance id and the method's name.
static var _overrides_by_script: Dictionary[Array, bool] = {}

## The step to perform. It may be an exit step.
## An action with no steps has one step, named after the action.
@export var step: StringName:
	set(value):
		step = value
		update_configuration_warnings()

var _performed: AppetiteRun
var _has_reported_error := false


## Called when the step starts, and when it is resumed from a save.
func _start(_run: AppetiteRun) -> void:
	pass


## Called on each physics frame of the step. End it with [code]run.done()[/code].
func _execute(_run: AppetiteRun, _delta: float) -> void:
	pass


## Called once for each [method _start]. The reason is [code]&"done"[/code] if the action
## went on to its next step, or else the reason why the action ended, or is about to.
func _end(_run: AppetiteRun, _reason: StringName) -> void:
	pass


## Called when the agent is paused during the step, and when it goes on.
func _pause_changed(_run: AppetiteRun, _is_paused: bool) -> void:
	pass


## Returns the agent that this node works for, or [code]null[/code] if its parent is not one.
func get_agent() -> AppetiteAgent:
	return get_parent() as AppetiteAgent


## Returns the agent's actor, or [code]null[/code].
func get_actor() -> Node:
	return get_agent().get_actor_node() if get_agent() else null


## Fails [param run] because the scene is set up wrongly. Only the first call pushes an error,
## since the agent will try the action again and again.
func refuse(run: AppetiteRun, message: String) -> void:
	if not _has_reported_error:
		_has_reported_error = true
		push_error("%s: %s" % [get_path(), message])
	run.fail()


# Godot calls this for every script in the chain, so a subclass need not remember `super`.
func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		if what == NOTIFICATION_EDITOR_POST_SAVE:
			update_configuration_warnings()
	elif what == NOTIFICATION_EXIT_TREE and _performed:
		_performed._dismiss(self)
		_end_step(&"removed")


func _validate_property(property: Dictionary) -> void:
	if property.name == "step" and Engine.is_editor_hint():
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(_get_known_steps())


func _get_configuration_warnings() -> PackedStringArray:
	if not get_agent():
		return ["This node must be a child of an AppetiteAgent."]
	if step.is_empty():
		return ["Set Step to the name of the step that this node performs."]
	var known := _get_known_steps()
	if not known.is_empty() and not known.has(step):
		return ['The brain has no step "%s". It has: %s.' % [step, ", ".join(known)]]
	return []


# Empty if the brain is missing or broken, since the agent warns of that.
func _get_known_steps() -> PackedStringArray:
	var known := PackedStringArray()
	if not get_agent():
		return known
	var file := get_agent().brain_file
	var layer := ""
	var brain: Resource = get_agent().brain
	if brain:
		file = file if file else brain.file
		layer = brain.to_layer(file)
	var actions: Dictionary = Appetite.describe(file, layer).get("actions", {})
	for action: String in actions:
		var steps: Array = actions[action].steps if actions[action].steps else [action]
		for each: String in steps + Array(actions[action].exits):
			if not known.has(each):
				known.append(each)
	return known


# Tells the native library what to do on each frame. With nothing to do, the step costs nothing.
func _schedule_frames(run: AppetiteRun) -> void:
	if _overrides(AppetiteStep, &"_execute"):
		run._execute_each_frame(self)


# Whether this node's script has its own version of a method of `base`.
func _overrides(base: Script, method: StringName) -> bool:
	var script: Script = get_script()
	if script == base:
		return false
	var key := [script.get_instance_id(), method]
	if not _overrides_by_script.has(key):
		# A script lists a method once for each script in its chain that has it.
		var is_it := func(listed: Dictionary) -> bool: return listed.name == method
		var own := script.get_script_method_list().filter(is_it)
		_overrides_by_script[key] = own.size() > base.get_script_method_list().filter(is_it).size()
	return _overrides_by_script[key]


# The native library calls this and the two below.
func _begin_step(run: AppetiteRun) -> void:
	_performed = run
	_start(run)
	if _performed == run:
		_schedule_frames(run)


func _pause_step(is_paused: bool) -> void:
	if _performed:
		_pause_changed(_performed, is_paused)


func _end_step(reason: StringName) -> void:
	var run := _performed
	_performed = null
	if run:
		_end(run, reason)
