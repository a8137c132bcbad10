@tool
@icon("../icons/step.svg")
class_name AppetiteWaitStep
extends AppetiteStep
## A step that is done after a set time.
##
## It counts the agent's own time, which follows pauses, [member Engine.time_scale] and saves.

## How long the step lasts.
@export_range(0.0, 60.0, 0.01, "or_greater", "suffix:s") var seconds := 1.0


func _execute(run: AppetiteRun, _delta: float) -> void:
	if run.step_elapsed >= seconds:
		run.done()
