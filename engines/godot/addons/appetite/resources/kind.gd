@tool
@icon("../icons/target.svg")
class_name AppetiteKind
extends Resource
## Sets up a kind of target for an [AppetiteBrain]: its limits, how it is seen and heard, or a grid.
##
## A property at its default is left to the brain's file, unless it is [member pinned].

const Keys := preload("keys.gd")

## The name that [member AppetiteAction.target_kind] and [AppetiteTarget] use.
@export var kind: StringName:
	set(value):
		kind = value
		resource_name = value
		emit_changed()

## How many agents may claim one target. At -1 there is no limit.
@export_range(-1, 16, 1, "or_greater") var capacity := -1:
	set(value):
		capacity = value
		emit_changed()

## Targets farther than this are not considered. At 0 there is no limit. A grid needs one.
@export_range(0.0, 1000.0, 0.01, "or_greater", "exp") var within := 0.0:
	set(value):
		within = value
		emit_changed()

## Only this many of the nearest targets are considered. At 0 there is no limit.
@export_range(0, 32, 1, "or_greater") var nearest := 0:
	set(value):
		nearest = value
		emit_changed()

@export_group("Sight", "sight_")

## How far an agent sees: a number or an expression.
## With this, it knows only the targets that it has seen or heard.
@export var sight_range: String:
	set(value):
		sight_range = value
		emit_changed()

## The whole cone.
@export_range(0.0, 360.0, 0.1, "degrees") var sight_angle := 360.0:
	set(value):
		sight_angle = value
		emit_changed()

## Within this distance, the cone does not matter.
@export_range(0.0, 1000.0, 0.01, "or_greater", "exp") var sight_near := 0.0:
	set(value):
		sight_near = value
		emit_changed()

## An expression that must hold too, such as [code]target.in_view[/code] for a lazy
## [AppetiteInput] that an [AppetiteSensor] answers.
@export var sight_when: String:
	set(value):
		sight_when = value
		emit_changed()

## How many seconds of sight make an agent fully aware: a number or an expression.
@export var sight_notice: String:
	set(value):
		sight_notice = value
		emit_changed()

@export_group("Memory")

## Makes each goal a memory, which lasts this long after it was last sensed.
## At 0 there are no memories, or with sight they last 5 seconds.
@export_range(0.0, 60.0, 0.01, "or_greater", "suffix:s") var forget := 0.0:
	set(value):
		forget = value
		emit_changed()

## Multiplies the radius of noises and shouts, up to 4 times: a number or an expression.
@export var hearing: String:
	set(value):
		hearing = value
		emit_changed()

@export_group("Grid", "grid_")

## Puts a target at every multiple of this distance on the ground. At 0 there is no grid.
@export_range(0.0, 1000.0, 0.01, "or_greater", "exp") var grid_spacing := 0.0:
	set(value):
		grid_spacing = value
		emit_changed()

## The ground: [code]xy[/code] in 2D, and [code]xz[/code] in 3D.
@export_enum("xy", "xz") var grid_plane := "xy":
	set(value):
		grid_plane = value
		emit_changed()

@export_group("Other")

## Anything of yours. With [code]upright[/code] on, a grid may stand upright in 3D.
@export var meta: Dictionary[String, Variant] = {}:
	set(value):
		meta = value
		emit_changed()

## Properties that override the file even at their default values, such as an empty sight range.
@export var pinned: Array[StringName] = []:
	set(value):
		pinned = value
		emit_changed()


func _validate_property(property: Dictionary) -> void:
	Keys.offer_pins(property, Keys.KIND)
