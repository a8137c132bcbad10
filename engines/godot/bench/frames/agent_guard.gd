@abstract
extends "guard.gd"
## A guard that Appetite decides for.

var brain := AppetiteAgent.new()


func _ready() -> void:
	brain.brain_file = "res://bench/frames/guard.toml"
	brain.action_ended.connect(_on_action_ended)
	_equip()
	add_child(brain)
	_set_waypoint()


func get_action() -> StringName:
	return brain.get_action()


## Gives the agent whatever performs its steps.
@abstract func _equip() -> void


func _set_waypoint() -> void:
	brain.set_goal("waypoint", {target = 0, position = home + BEAT * side})


func _on_action_ended(run: AppetiteRun, reason: StringName) -> void:
	if reason == &"done" and run.action == &"patrol":
		side = -side
		_set_waypoint()
