@tool
@icon("../icons/target.svg")
class_name AppetiteNeed
extends Resource
## Further targets that an [AppetiteAction] reserves as it starts, or else does not start.
##
## A property at its default is left to the file's need of this label, unless it is [member pinned].

const Keys := preload("keys.gd")

## The key in [code]run.needs[/code].
@export var label: StringName:
	set(value):
		label = value
		resource_name = value
		emit_changed()

## The kind of target. If empty, the label.
@export var kind: StringName:
	set(value):
		kind = value
		emit_changed()

## How many targets to pick.
@export_range(1, 64) var count := 1:
	set(value):
		count = value
		emit_changed()

## Where nearness is measured from.
@export_enum("target", "agent") var from := "target":
	set(value):
		from = value
		emit_changed()

## Targets farther than this are not picked. At 0 the kind's own limit applies.
@export_range(0.0, 1000.0, 0.01, "or_greater", "exp") var within := 0.0:
	set(value):
		within = value
		emit_changed()

## An expression that must hold of each pick, whose fields it reads as [code]LABEL.FIELD[/code].
@export var pick_when: String:
	set(value):
		pick_when = value
		emit_changed()

## An action that each pick has to accept an invitation to.
## The kind must be one of [member AppetiteBrain.agent_kinds].
@export var action: StringName:
	set(value):
		action = value
		emit_changed()

## If off, this need is left out, and so is the file's need of the same label.
@export var enabled := true:
	set(value):
		enabled = value
		emit_changed()

## Properties that override the file even at their default values, such as a count of 1.
@export var pinned: Array[StringName] = []:
	set(value):
		pinned = value
		emit_changed()


func _validate_property(property: Dictionary) -> void:
	Keys.offer_pins(property, Keys.NEED)
