extends "agent_guard.gd"
## Copies what it needs when a step starts, and performs it in its own `_physics_process`.

enum Work { NONE, WALK, LOOK }

const WORK: Dictionary[StringName, Work] = {walk = Work.WALK, run = Work.WALK, look = Work.LOOK}

var _run: AppetiteRun
var _work := Work.NONE
var _goal: Vector2
var _step_elapsed := 0.0


func _physics_process(delta: float) -> void:
	_step_elapsed += delta
	match _work:
		Work.WALK:
			position = position.move_toward(_goal, SPEED * delta)
			if position.distance_to(_goal) < ARRIVE_DISTANCE:
				_run.done()
		Work.LOOK:
			if _step_elapsed >= LOOK_SECONDS:
				_run.done()


func _equip() -> void:
	brain.step_started.connect(_on_step_started)


func _on_step_started(run: AppetiteRun) -> void:
	_run = run
	_work = WORK.get(run.step, Work.NONE)
	_step_elapsed = 0.0
	if _work == Work.WALK:
		var point := run.target_position
		_goal = Vector2(point.x, point.y)
