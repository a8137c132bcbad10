extends "agent_guard.gd"
## Leaves everything to the ready-made steps.


func _equip() -> void:
	for step: StringName in [&"walk", &"run"]:
		var move := AppetiteMoveStep.new()
		move.speed = SPEED
		move.arrive_distance = ARRIVE_DISTANCE
		_add_step(move, step)
	var wait := AppetiteWaitStep.new()
	wait.seconds = LOOK_SECONDS
	_add_step(wait, &"look")
	_add_step(AppetiteStep.new(), &"hide")


func _add_step(node: AppetiteStep, step: StringName) -> void:
	node.step = step
	brain.add_child(node)
