extends Node3D
## Turns and dresses a villager, and plays the animation named like its step. It decides nothing.

const TURN_SPEED := 10.0
const TUNICS: Array[String] = ["#e8604c", "#f2b134", "#9b6fd6", "#2fb3a8", "#f08fb4", "#4f7fe0"]

@onready var _villager: Villager = owner
@onready var _brain: AppetiteAgent = %Brain
@onready var _animations: AnimationPlayer = %Animations
@onready var _logs: Node3D = %Logs


func _ready() -> void:
	var cloth := StandardMaterial3D.new()
	cloth.albedo_color = Color(TUNICS[_villager.get_index() % TUNICS.size()])
	for garment: MeshInstance3D in [%Tunic, %Hat]:
		garment.material_override = cloth


func _process(delta: float) -> void:
	for piece: Node3D in _logs.get_children():
		piece.visible = _villager.wood / 10.0 * _logs.get_child_count() > piece.get_index() + 0.5

	var run := _brain.get_run()
	_animations.play(run.step if run and _animations.has_animation(run.step) else &"RESET")
	if run and run.target:
		# On the way it faces the place, and once there it faces as the place does.
		var place: Node3D = run.target
		var way := place.global_position - global_position
		var heading := atan2(way.x, way.z) if run.step == &"walk" else place.global_rotation.y
		rotation.y = rotate_toward(rotation.y, heading, TURN_SPEED * delta)
