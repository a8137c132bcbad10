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

const Walker := preload("walker.gd")

const _DEFAULT_SPEED := 3.0
# An actor that makes less than this share of its speed counts as standing still.
const _CRAWL := 0.1

## In meters a second, or pixels a second in 2D.
@export_range(0.0, 500.0, 0.01, "or_greater", "exp") var speed := _DEFAULT_SPEED:
	set(value):
		speed = value
		update_configuration_warnings()

## The step is done this near to the target, along the ground. Allow for the size of both.
@export_range(0.01, 100.0, 0.01, "or_greater", "exp") var arrive_distance := 1.0

## In 3D, how far above or below the actor the target may be on arrival.
@export_range(0.0, 10.0, 0.01, "or_greater", "suffix:m") var arrive_height := 2.0

## How fast the actor turns to face where it goes. At 0 the actor does not turn.
@export_range(0.0, 1440.0, 1.0, "or_greater", "radians_as_degrees") var turn_speed := 0.0

## The step fails once the actor has made no headway for this long.
@export_range(0.1, 10.0, 0.1, "or_greater", "suffix:s") var stuck_seconds := 2.0

## A [NavigationAgent2D] or [NavigationAgent3D]. If empty, the first among the actor's children.
@export var navigation: Node:
	set(value):
		navigation = value
		update_configuration_warnings()

var _walker: Walker
var _path_destination: Vector3
var _last_headway: Vector3
var _seconds_still: float
var _has_set_out: bool


## Returns where to go, with x and y in 2D. Override it to go elsewhere.
func _get_destination(run: AppetiteRun) -> Vector3:
	return run.destination_position


func _start(run: AppetiteRun) -> void:
	var mistake := _get_mistake()
	if mistake:
		refuse(run, mistake)
		return
	_walker = Walker.new(run.actor, _find_navigation())
	_path_destination = Vector3.INF
	_last_headway = _walker.get_position()
	_seconds_still = 0.0
	_has_set_out = false


func _execute(run: AppetiteRun, delta: float) -> void:
	var destination := _walker.from_agent(_get_destination(run))
	if not destination.is_finite() and (_has_set_out or run.exit_reason or run.needs):
		# An exit step or a locked step can outlast its destination, by no fault of the scene.
		run.fail()
	elif not destination.is_finite():
		refuse(run, 'The action "%s" has no target with a position to move to.' % run.action)
	elif _is_near(_walker.get_position(), destination):
		run.done()
	elif _is_stuck(delta):
		run.fail()
	elif _walker.navigates():
		_navigate(run, destination, delta)
	else:
		_head_for(destination, delta)
	_has_set_out = true


func _end(_run: AppetiteRun, _reason: StringName) -> void:
	if _walker:
		_walker.stop()
	_walker = null


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := super()
	if get_agent() and _get_mistake():
		warnings.append(_get_mistake())
	elif get_actor() is Node2D and speed == _DEFAULT_SPEED:
		warnings.append("In 2D, Speed and Arrive Distance are in pixels. Try 100 and 16.")
	return warnings


func _get_mistake() -> String:
	if not (get_actor() is Node2D or get_actor() is Node3D):
		return "The agent's actor must be a Node2D or a Node3D to be moved."
	if is_instance_valid(navigation) and not navigation.is_class(_get_navigation_class()):
		return "Navigation must be a %s." % _get_navigation_class()
	return ""


func _get_navigation_class() -> String:
	return "NavigationAgent2D" if get_actor() is Node2D else "NavigationAgent3D"


func _find_navigation() -> Node:
	if is_instance_valid(navigation):
		return navigation
	return get_actor().find_children("*", _get_navigation_class(), false, false).pop_front()


func _navigate(run: AppetiteRun, destination: Vector3, delta: float) -> void:
	# A path is costly, so the path is kept until the target has moved some way.
	if _path_destination.distance_to(destination) > arrive_distance / 2.0:
		_path_destination = destination
		_walker.find_path(destination)
	var next := _walker.follow_path()
	if not next.is_finite():
		# A map is empty for its first few frames. If the map stays empty, the actor is stuck.
		return
	if _is_near(_walker.get_path_end(), _path_destination):
		_head_for(next, delta)
	else:
		run.fail()


func _head_for(point: Vector3, delta: float) -> void:
	var offset := _along_ground(point - _walker.get_position())
	if delta <= 0.0 or offset.is_zero_approx():
		return
	if turn_speed > 0.0:
		_walker.turn(get_agent().front, offset, turn_speed * delta)
	_walker.move((offset / delta).limit_length(speed), delta)


func _is_near(point: Vector3, destination: Vector3) -> bool:
	var offset := destination - point
	return _along_ground(offset).length() <= arrive_distance and absf(offset.y) <= arrive_height


func _is_stuck(delta: float) -> bool:
	var here := _walker.get_position()
	_seconds_still += delta
	if _along_ground(here - _last_headway).length() > _CRAWL * speed * stuck_seconds:
		_last_headway = here
		_seconds_still = 0.0
	return _seconds_still > stuck_seconds


func _along_ground(offset: Vector3) -> Vector3:
	return Vector3(offset.x, 0.0, offset.z)
