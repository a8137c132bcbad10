@tool
@icon("../icons/step.svg")
class_name AppetiteExit
extends Resource
## A step that is performed before an [AppetiteAction] ends, for any reason.

## What [code]run.step[/code] calls the step.
@export var name: StringName:
	set(value):
		name = value
		resource_name = value
		emit_changed()

## The step is over after this many seconds. A number or an expression.
@export var seconds: String:
	set(value):
		seconds = value
		emit_changed()

## The step is over after this many seconds, if the game has not finished it.
## A number or an expression.
@export var timeout: String:
	set(value):
		timeout = value
		emit_changed()
