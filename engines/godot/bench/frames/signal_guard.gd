extends "agent_guard.gd"
## Performs every step in a handler of `action_process`.


func _equip() -> void:
	brain.action_process.connect(_on_action_process)


func _on_action_process(run: AppetiteRun, delta: float) -> void:
	match run.step:
		&"walk", &"run":
			var point := run.target_position
			var goal := Vector2(point.x, point.y)
			position = position.move_toward(goal, SPEED * delta)
			if position.distance_to(goal) < ARRIVE_DISTANCE:
				run.done()
		&"look":
			if run.step_elapsed >= LOOK_SECONDS:
				run.done()
