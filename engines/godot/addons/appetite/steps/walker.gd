extends RefCounted
## Moves a [Node2D] or a [Node3D], so that the move step is written once for both.
##
## Every point is a [Vector3], with the ground in x and z. In 2D its height, y, is 0.

var _actor: Node
var _navigation: Node
var _safe_velocity := Vector3.ZERO


func _init(actor: Node, navigation: Node) -> void:
	_actor = actor
	_navigation = navigation
	if navigation:
		navigation.velocity_computed.connect(_on_velocity_computed)


func get_position() -> Vector3:
	return _from_engine(_actor.global_position)


## Converts a position as an agent holds it, with x and y in 2D.
func from_agent(point: Vector3) -> Vector3:
	return Vector3(point.x, 0.0, point.y) if _actor is Node2D else point


func navigates() -> bool:
	return is_instance_valid(_navigation)


func find_path(destination: Vector3) -> void:
	_navigation.target_position = _to_engine(destination)


## Returns the point of the path to head for, or [constant Vector3.INF] while there is no path.
func follow_path() -> Vector3:
	var next := _from_engine(_navigation.get_next_path_position())
	if _navigation.get_current_navigation_path().is_empty():
		return Vector3.INF
	# The navigation agent may stop farther from the target than the step allows.
	return get_path_end() if _navigation.is_navigation_finished() else next


func get_path_end() -> Vector3:
	return _from_engine(_navigation.get_final_position())


func move(velocity: Vector3, delta: float) -> void:
	if navigates() and _navigation.avoidance_enabled and not _navigation.is_navigation_finished():
		# The server answers at the end of the frame, so its last answer is the one to use.
		_navigation.velocity = _to_engine(velocity)
		velocity = _safe_velocity
	if _actor is CharacterBody3D and _actor.motion_mode == CharacterBody3D.MOTION_MODE_GROUNDED:
		velocity.y = _actor.velocity.y + _actor.get_gravity().y * delta
	if _is_body():
		_actor.velocity = _to_engine(velocity)
		_actor.move_and_slide()
	else:
		_actor.global_position += _to_engine(velocity * delta)


## Turns the actor to [param direction], by at most [param angle].
## [param front] is as in [member AppetiteAgent.front].
func turn(front: Vector3, direction: Vector3, angle: float) -> void:
	if _actor is Node2D:
		var wanted := atan2(direction.z, direction.x) - atan2(front.y, front.x)
		_actor.global_rotation = rotate_toward(_actor.global_rotation, wanted, angle)
	else:
		front = front if front else Vector3.FORWARD
		var wanted := atan2(direction.x, direction.z) - atan2(front.x, front.z)
		var missing := angle_difference(_actor.global_rotation.y, wanted)
		_actor.global_rotate(Vector3.UP, clampf(missing, -angle, angle))


func stop() -> void:
	if is_instance_valid(_actor) and _is_body():
		_actor.velocity = _to_engine(Vector3.ZERO)
	if navigates():
		_navigation.velocity = _navigation.velocity * 0.0


func _is_body() -> bool:
	return _actor is CharacterBody2D or _actor is CharacterBody3D


func _on_velocity_computed(velocity: Variant) -> void:
	_safe_velocity = _from_engine(velocity)


func _from_engine(point: Variant) -> Vector3:
	return Vector3(point.x, 0.0, point.y) if point is Vector2 else point


func _to_engine(point: Vector3) -> Variant:
	if _actor is Node2D:
		return Vector2(point.x, point.z)
	return point
