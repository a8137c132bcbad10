@tool
@icon("../icons/step.svg")
class_name AppetiteWaitStep
extends AppetiteStep
## A step that is done after a set time.
##
## It counts the agent's own time, which follows pauses, [member Engine.time_scale] and saves.

## How long the step lasts.
@export_range(0.0, 60.0, 0.01, "or_greater", "suffix:s") var seconds := 1.0:
	set(value):
		seconds = value
		if _performed:
			_schedule_frames(_performed)


# Only a script that overrides this calls it. Otherwise the native library waits.
func _execute(run: AppetiteRun, _delta: float) -> void:
	if run.step_elapsed >= seconds:
		run.done()


func _schedule_frames(run: AppetiteRun) -> void:
	if _overrides(AppetiteWaitStep, &"_execute"):
		run._execute_each_frame(self)
	else:
		run._wait(self, seconds)
