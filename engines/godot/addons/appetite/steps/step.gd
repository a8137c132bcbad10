@tool
@icon("../icons/step.svg")
class_name AppetiteStep
extends Node
## Performs one step of a brain's actions, for the [AppetiteAgent] that is its parent.
##
## Extend it and override [method _start], [method _execute] or [method _end].
## Several nodes may perform the same step, such as one that moves and one that animates.
## [codeblock]
## @tool
## extends AppetiteStep
##
## func _execute(run: AppetiteRun, delta: float) -> void:
##     run.actor.wood += delta
## [/codeblock]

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
	elif what == NOTIFICATION_ENTER_TREE and get_agent():
		get_agent().step_started.connect(_on_step_started)
		get_agent().action_process.connect(_on_action_process)
		get_agent().action_ended.connect(_on_action_ended)
	elif what == NOTIFICATION_EXIT_TREE and get_agent():
		get_agent().step_started.disconnect(_on_step_started)
		get_agent().action_process.disconnect(_on_action_process)
		get_agent().action_ended.disconnect(_on_action_ended)
		_finish(&"removed")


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


# For the native library, which skips an exit step that nothing performs.
func _is_performing_run(run: AppetiteRun) -> bool:
	return run == _performed


func _on_step_started(run: AppetiteRun) -> void:
	var reason := run.exit_reason if run.exit_reason else &"done"
	if run.step != step:
		_finish(reason)
		return
	# The last step must end before this one starts, whichever node comes first in the tree.
	for sibling: Node in get_parent().get_children():
		if sibling is AppetiteStep and sibling._performed != run:
			sibling._finish(reason)
	if run.is_current():
		_performed = run
		_start(run)


func _on_action_process(run: AppetiteRun, delta: float) -> void:
	if run == _performed and run.is_current():
		_execute(run, delta)


func _on_action_ended(_run: AppetiteRun, reason: StringName) -> void:
	_finish(reason)


func _finish(reason: StringName) -> void:
	var run := _performed
	_performed = null
	if run:
		_end(run, reason)
