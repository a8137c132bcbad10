extends Control
## Floats a villager's needs over its head. A full bar is a content villager.

@onready var _villager: Villager = owner
@onready var _top: Marker3D = %Top
@onready var _food: ProgressBar = %Food
@onready var _energy: ProgressBar = %Energy


func _process(_delta: float) -> void:
	var top := get_viewport().get_camera_3d().unproject_position(_top.global_position)
	position = top - size * Vector2(0.5, 1.0)
	_food.value = 100.0 - _villager.hunger
	_energy.value = _villager.energy
