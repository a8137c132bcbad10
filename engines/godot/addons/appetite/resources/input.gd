@tool
@icon("../icons/consideration.svg")
class_name AppetiteInput
extends Resource
## Declares an input or a field of an [AppetiteBrain] as a flag, a whole number or a named value.
##
## A plain number needs no declaration. One that the brain's file has stays as it is there.

enum Type { FLAG, WHOLE, NAMED }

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
@export var type := Type.FLAG:
	set(value):
		type = value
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
