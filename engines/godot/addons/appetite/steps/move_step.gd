@tool
@icon("../icons/step.svg")
class_name AppetiteMoveStep
extends AppetiteStep
## A step that walks the actor to the action's target, or to the step's [code]to[/code].
##
## For a memory, that is where the target was last seen or heard.
## A [CharacterBody2D] or [CharacterBody3D] moves and slides, and any other node is simply moved.
## With a navigation agent the actor follows a path, and otherwise a straight line.
## The step fails if no path comes near enough to the target, or if the actor is stuck.
##
## The step calls [code]move_and_slide[/code] itself, and a grounded [CharacterBody3D] falls as it
## walks. Any other node keeps its height: nothing flies or jumps. The navigation agent's avoidance
## is used if it is on. A new mesh takes some frames to reach the map, so the actor stands for a
## quarter of a second before it gives up. With no mesh under it, it waits [member stuck_seconds].

const _DEFAULT_SPEED := 3.0

## In meters a second, or pixels a second in 2D.
@export_range(0.0, 500.0, 0.01, "or_greater", "exp") var speed := _DEFAULT_SPEED:
	set(value):
		speed = value
		_update_walk()
		update_configuration_warnings()

## The step is done this near to the target, along the ground.
## It is also done when a character body runs into the target.
@export_range(0.01, 100.0, 0.01, "or_greater", "exp") var arrive_distance := 1.0:
	set(value):
		arrive_distance = value
		_update_walk()

## In 3D, how far above or below the actor the target may be on arrival.
@export_range(0.0, 10.0, 0.01, "or_greater", "suffix:m") var arrive_height := 2.0:
	set(value):
		arrive_height = value
		_update_walk()

## How fast the actor turns to face where it goes. At 0 the actor does not turn.
@export_range(0.0, 1440.0, 1.0, "or_greater", "radians_as_degrees") var turn_speed := 0.0:
	set(value):
		turn_speed = value
		_update_walk()

## The step fails once the actor has moved at under a tenth of its speed for this long.
@export_range(0.1, 10.0, 0.1, "or_greater", "suffix:s") var stuck_seconds := 2.0:
	set(value):
		stuck_seconds = value
		_update_walk()

## Whether to go as near as the navigation mesh allows, and be done there, if no path reaches the
## target. While this is off, the step fails instead.
## Turn it on for a target that may lie off the mesh, such as a noise.
@export var allow_partial_path := false:
	set(value):
		allow_partial_path = value
		_update_walk()

## A [NavigationAgent2D] or [NavigationAgent3D]. If empty, the first among the actor's children.
@export var navigation: Node:
	set(value):
		navigation = value
		update_configuration_warnings()


## Returns where to go, with x and y in 2D. Override it to go elsewhere, as in fleeing.
## An override is called on each frame.
func _get_destination(run: AppetiteRun) -> Vector3:
	return run.destination_position


# Only a script that overrides this or `_get_destination` is called on each frame.
func _execute(run: AppetiteRun, delta: float) -> void:
	run._move_one_frame(self, _get_destination(run), delta)


func _schedule_frames(run: AppetiteRun) -> void:
	var actor := run.actor
	var mistake := _get_mistake(actor)
	if mistake:
		refuse(run, mistake)
		return
	run._move(self, _find_navigation(actor))
	if (
		_overrides(AppetiteMoveStep, &"_execute")
		or _overrides(AppetiteMoveStep, &"_get_destination")
	):
		run._execute_each_frame(self)


# The native library walks by a copy of the properties.
func _update_walk() -> void:
	if _performed:
		_performed._update_walk(self)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := super()
	if get_agent() and _get_mistake(get_actor()):
		warnings.append(_get_mistake(get_actor()))
	elif get_actor() is Node2D and speed == _DEFAULT_SPEED:
		warnings.append("In 2D, Speed and Arrive Distance are in pixels. Try 100 and 16.")
	return warnings


func _get_mistake(actor: Node) -> String:
	if not (actor is Node2D or actor is Node3D):
		return "The agent's actor must be a Node2D or a Node3D to be moved."
	if is_instance_valid(navigation) and not navigation.is_class(_get_navigation_class(actor)):
		return "Navigation must be a %s." % _get_navigation_class(actor)
	return ""


func _get_navigation_class(actor: Node) -> String:
	return "NavigationAgent2D" if actor is Node2D else "NavigationAgent3D"


func _find_navigation(actor: Node) -> Node:
	if is_instance_valid(navigation):
		return navigation
	return actor.find_children("*", _get_navigation_class(actor), false, false).pop_front()
