@tool
extends StaticBody3D
## A block of any size that stands on the floor, with a slab on top.

@export var size := Vector3.ONE:
	set(value):
		size = value
		if is_node_ready():
			_fit()


func _ready() -> void:
	_fit()


func _fit() -> void:
	$Shape.shape.size = size
	$Shape.position.y = size.y / 2.0
	$Sides.scale = size
	$Sides.position.y = size.y / 2.0
	$Top.scale = Vector3(size.x + 0.12, 0.14, size.z + 0.12)
	$Top.position.y = size.y
