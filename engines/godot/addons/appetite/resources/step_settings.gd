@tool
@icon("../icons/step.svg")
class_name AppetiteStepSettings
extends AppetiteTimedStep
## The times, place and exit of one of the [member AppetiteAction.steps].

const Relay := preload("relay.gd")

## The step that these settings are for.
@export var step: StringName:
	set(value):
		step = value
		resource_name = value
		emit_changed()

## The label of an [AppetiteNeed]. The step takes place at its first pick.
@export var to: StringName:
	set(value):
		to = value
		emit_changed()

## Whether the step finishes by itself once the whole party has come to such a step.
@export var meet := false:
	set(value):
		meet = value
		emit_changed()

## Performed first, if the action would end during this step. If empty, the action's own.
@export var exit: AppetiteExit:
	set(value):
		exit = value
		Relay.follow(self, [value])
		emit_changed()

## Whether the step has no exit at all, in place of [member exit] or the action's.
@export var skips_exit := false:
	set(value):
		skips_exit = value
		emit_changed()

## Anything of yours, for [code]run.step_meta[/code].
@export var meta: Dictionary[String, Variant] = {}:
	set(value):
		meta = value
		emit_changed()
