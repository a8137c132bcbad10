@tool
@icon("../icons/consideration.svg")
class_name AppetiteCurveConsideration
extends AppetiteConsideration
## Scores an input by a [Curve].

const Relay := preload("relay.gd")

## A property of the actor, such as [code]hunger[/code], one of the target, such as
## [code]target.quality[/code], or an expression, such as [code]clip + spare[/code].
@export var input: String:
	set(value):
		input = value
		_show_name()
		emit_changed()

## The input's values at the curve's left and right edges, which stretch the curve to fit.
## Left at zero, the curve's own domain is used, just as [method Curve.sample] does.
@export var input_range := Vector2.ZERO:
	set(value):
		input_range = value
		emit_changed()

## The score for each value of the input, clamped to 0 and 1.
@export_custom(PROPERTY_HINT_RESOURCE_TYPE, "Curve", CURVE_USAGE) var curve: Curve:
	set(value):
		curve = value
		Relay.follow(self, [value])
		emit_changed()


func _show_name() -> void:
	resource_name = label if label else input
