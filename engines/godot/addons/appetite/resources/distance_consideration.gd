@tool
@icon("../icons/consideration.svg")
class_name AppetiteDistanceConsideration
extends AppetiteConsideration
## Scores the distance to the action's target by a [Curve].

const Relay := preload("relay.gd")

## The distances at the curve's left and right edges, which stretch the curve to fit.
## Left at zero, the curve's own domain is used, just as [method Curve.sample] does.
@export var distance_range := Vector2.ZERO:
	set(value):
		distance_range = value
		emit_changed()

## The score for each distance, in meters or pixels. Scores are clamped to 0 and 1.
@export_custom(PROPERTY_HINT_RESOURCE_TYPE, "Curve", CURVE_USAGE) var curve: Curve:
	set(value):
		curve = value
		Relay.follow(self, [value])
		emit_changed()


func _init() -> void:
	_show_name()


func _show_name() -> void:
	resource_name = label if label else "distance"
