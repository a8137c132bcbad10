@tool
@icon("../icons/step.svg")
@abstract class_name AppetiteTimedStep
extends Resource
## The times that an [AppetiteStepSettings] and an [AppetiteExit] both have.

## The step finishes by itself after this many seconds. A number or an expression.
@export var seconds: String:
	set(value):
		seconds = value
		emit_changed()

## The action ends if the step lasts this many seconds. A number or an expression.
@export var timeout: String:
	set(value):
		timeout = value
		emit_changed()
