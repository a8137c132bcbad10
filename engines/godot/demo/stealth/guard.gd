extends CharacterBody3D
## All of a guard's script. Its brain is guard.toml, and the nodes under Brain see, walk and look.

const SHOUT_RADIUS := 14.0


func _on_brain_step_started(run: AppetiteRun) -> void:
	$Mark.text = run.meta.get("mark", "")
	$Mark.modulate = Color(run.meta.color)
	if run.step == &"shout":
		run.tell(SHOUT_RADIUS)
	elif run.step == &"grab" and run.memory.get("seen"):
		run.target.get_caught()
