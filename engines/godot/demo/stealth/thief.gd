extends CharacterBody3D
## The player. Guards see it through its AppetiteTarget, and hear what it emits.

signal caught

const Ripple := preload("ripple.tscn")

const SNEAK_SPEED := 2.6
const RUN_SPEED := 5.5
const TURN_SPEED := 14.0
## The distance from one footstep to the next.
const STRIDE := 1.4
const THROW_DISTANCE := 7.0

var _since_footstep := 0.0


func _physics_process(delta: float) -> void:
	var way := Input.get_vector(&"move_left", &"move_right", &"move_up", &"move_down")
	var is_running := Input.is_action_pressed(&"run")
	velocity = Vector3(way.x, 0.0, way.y) * (RUN_SPEED if is_running else SNEAK_SPEED)
	move_and_slide()
	if way:
		rotation.y = rotate_toward(rotation.y, atan2(-way.x, -way.y), TURN_SPEED * delta)
	_since_footstep += get_position_delta().length()
	$Body.position.y = 0.08 * absf(sin(TAU * _since_footstep / STRIDE)) if way else 0.0
	if _since_footstep >= STRIDE:
		_since_footstep = 0.0
		var radius := 6.0 if is_running else 1.2
		Appetite.emit("thief", self, radius, 0.2)
		_show_noise(global_position, radius)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"throw"):
		var landing := global_position - global_basis.z * THROW_DISTANCE
		Appetite.emit("noise", landing, 7.0)
		_show_noise(landing, 7.0)


func get_caught() -> void:
	caught.emit()


func _show_noise(at: Vector3, radius: float) -> void:
	var ripple: Node3D = Ripple.instantiate()
	ripple.position = at
	ripple.scale = Vector3(radius, 1.0, radius)
	add_sibling(ripple)
