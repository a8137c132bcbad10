extends Control
## Floats a villager's needs over its head. A full bar is a content villager.

const HEIGHT := 2.0

@onready var _villager: Villager = owner
@onready var _food: ProgressBar = %Food
@onready var _energy: ProgressBar = %Energy


func _process(_delta: float) -> void:
	var head := _villager.global_position + Vector3.UP * HEIGHT
	position = get_viewport().get_camera_3d().unproject_position(head) - size * Vector2(0.5, 1.0)
	_food.value = 100.0 - _villager.hunger
	_energy.value = _villager.energy
