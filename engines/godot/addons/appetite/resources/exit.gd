@tool
@icon("../icons/step.svg")
class_name AppetiteExit
extends AppetiteTimedStep
## A step that is performed before an [AppetiteAction] ends, for any reason.

## What [code]run.step[/code] calls the step.
@export var name: StringName:
	set(value):
		name = value
		resource_name = value
		emit_changed()
