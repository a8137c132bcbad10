class_name Woodpile
extends Node3D
## Keeps the wood that villagers unload, and shows as much of it as there are logs for.

const WOOD_PER_LOG := 10.0

@export var stock := 0.0

@onready var _logs: Node3D = $Logs


func _process(_delta: float) -> void:
	for piece: Node3D in _logs.get_children():
		piece.visible = stock > piece.get_index() * WOOD_PER_LOG
