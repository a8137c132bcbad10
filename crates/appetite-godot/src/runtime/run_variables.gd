extends RefCounted
# An AppetiteRun's properties, as variables. Godot looks in an object's script before its class.

# What a script reads on every frame comes first, so that it lies in few cache lines.
var step: StringName
# That of the target and the destination, while they are one and stand still.
var _position: Vector3
var _has_position := false
var action: StringName
# Whether the run's time passes with the ticks, as it does until a pause or its end.
var _is_timed := false
# The time of all ticks so far, which every run shares. These three are in nanoseconds.
var _now: Array[int]
var _step_started: int
var _started: int

var step_index: int
var kind: StringName
var meta: Dictionary
var step_meta: Dictionary
var score: float
var resumed: bool
var exit_reason: StringName
var step_seconds: float
var finishes_by_itself: bool

# A freed object counts as false, and must be given as null.
var agent: Variant:
	get:
		return _agent if _agent else null
var actor: Variant:
	get:
		return _actor if _actor else null
var target: Variant:
	get:
		return _target if _target or typeof(_target) != TYPE_OBJECT else null
var payload: Variant:
	get:
		return AppetiteRun._find_payload(_id)

var elapsed: float:
	get:
		return (_now[0] - _started) / 1e9 if _is_timed else call(&"get_elapsed")
var step_elapsed: float:
	get:
		return (_now[0] - _step_started) / 1e9 if _is_timed else call(&"get_step_elapsed")

var target_position: Vector3:
	get:
		return _position if _has_position else AppetiteRun._find_target_position(_id)
var destination_position: Vector3:
	get:
		return _position if _has_position else AppetiteRun._find_destination_position(_id)

var _id := get_instance_id()
var _agent: Variant
var _actor: Variant
var _target: Variant


func _fill(...values: Array) -> void:
	action = values[0]
	step = values[1]
	step_index = values[2]
	kind = values[3]
	meta = values[4]
	step_meta = values[5]
	score = values[6]
	resumed = values[7]
	exit_reason = values[8]
	step_seconds = values[9]
	finishes_by_itself = values[10]
	_agent = values[11]
	_actor = values[12]
	_target = values[13]
	_now = values[14]


func _locate(take: Callable) -> void:
	take.call(step)
