class_name Villager
extends Node3D
## What a villager needs, and what each step does. villager.toml decides which step comes when.

const SPEED := 3.0

@export_range(0, 100) var hunger := 0.0
@export_range(0, 100) var energy := 100.0
@export_range(0, 10) var wood := 0.0


func _physics_process(delta: float) -> void:
	hunger = minf(hunger + delta, 100.0)
	energy = maxf(energy - 0.6 * delta, 0.0)


func _on_brain_action_process(run: AppetiteRun, delta: float) -> void:
	match run.step:
		&"walk":
			global_position = global_position.move_toward(run.target_position, SPEED * delta)
			if global_position.is_equal_approx(run.target_position):
				run.done()
		&"chop":
			wood += delta
		&"unload":
			var amount := minf(wood, 5.0 * delta)
			wood -= amount
			(run.target as Woodpile).stock += amount
		&"eat":
			hunger -= 12.0 * delta
		&"sleep":
			energy += 7.0 * delta
