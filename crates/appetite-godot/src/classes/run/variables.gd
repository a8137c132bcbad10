extends RefCounted
# The properties of an AppetiteRun that never change. Godot looks in an object's script first.

var action: StringName
var step: StringName
var step_index: int
var kind: StringName
var meta: Dictionary
var step_meta: Dictionary
var score: float
var resumed: bool
var exit_reason: StringName
var step_seconds: float
var finishes_by_itself: bool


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
