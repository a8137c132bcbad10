@tool
@icon("../icons/consideration.svg")
class_name AppetiteInput
extends Resource
## Declares an input or a field of an [AppetiteBrain]: its type, and where its value comes from.
##
## A plain number needs no declaration. One that the brain's file has stays as it is there.

enum Type { NUMBER, FLAG, WHOLE, NAMED }

## The name that expressions use, and of the property that is read.
@export var name: StringName:
	set(value):
		name = value
		resource_name = value
		emit_changed()

## For a field, the kind of target that has it. Empty for an input.
@export var target_kind: StringName:
	set(value):
		target_kind = value
		emit_changed()

## What the value can be.
@export var type := Type.NUMBER:
	set(value):
		type = value
		emit_changed()

## A number's usual values, from low to high. Left at zero, those of the curves that read it.
@export var number_range := Vector2.ZERO:
	set(value):
		number_range = value
		emit_changed()

## A whole number's usual values, from low to high.
@export var whole_range := Vector2i(0, 1):
	set(value):
		whole_range = value
		emit_changed()

## A named value's names, for tests such as [code]stance.fight[/code]. The first is the default.
@export var values: Array[StringName] = []:
	set(value):
		values = value
		emit_changed()

## The value until the game gives one, or a measure's if no target counts: a number,
## [code]true[/code], [code]false[/code] or one of the [member values].
@export var default: String:
	set(value):
		default = value
		emit_changed()

## Whether the value is asked for only when it could change the choice, as of an [AppetiteSensor].
@export var lazy := false:
	set(value):
		lazy = value
		emit_changed()

@export_group("Measure", "measure_")

## A kind. The value is then worked out from those of its targets that the agent knows.
@export var measure_over: StringName:
	set(value):
		measure_over = value
		emit_changed()

## Targets farther than this do not count. At 0 the kind's own limit applies.
@export_range(0.0, 1000.0, 0.01, "or_greater", "exp") var measure_within := 0.0:
	set(value):
		measure_within = value
		emit_changed()

## An expression that must hold of a target for it to count.
@export var measure_where: String:
	set(value):
		measure_where = value
		emit_changed()

## How the targets' terms become one value.
@export_enum("sum", "min", "max") var measure_by := "sum":
	set(value):
		measure_by = value
		emit_changed()

## An expression for each target, such as [code]distance[/code]. If empty it is 1, so a sum counts.
@export var measure_term: String:
	set(value):
		measure_term = value
		emit_changed()
