@abstract
extends Node3D
## An actor that decides for itself, as one would write it for speed with no library: the brain is
## typed code over the actor's own variables, and its curves are Godot's native [Curve]s.

signal action_started(action: StringName)
signal action_ended(action: StringName)

const LOGISTIC_SEGMENTS := 64

var action := &""
var target: Node3D
var choice := &""
var chosen_target: Node3D


## The same brain, for Appetite.
static func brain_file() -> String:
	return ""


static func add_targets(_world: Node, _random: RandomNumberGenerator) -> void:
	pass


## Appetite's `logistic`, to about a millionth. Sampling it is quicker than a call to GDScript.
static func logistic(steepness: float, midpoint: float) -> Curve:
	var low := 1.0 / (1.0 + exp(steepness * midpoint))
	var high := 1.0 / (1.0 + exp(steepness * (midpoint - 1.0)))
	var curve := Curve.new()
	for index in LOGISTIC_SEGMENTS + 1:
		var x := float(index) / LOGISTIC_SEGMENTS
		var y := 1.0 / (1.0 + exp(steepness * (midpoint - x)))
		var slope := steepness * y * (1.0 - y) / (high - low)
		curve.add_point(Vector2(x, inverse_lerp(low, high, y)), slope, slope)
	return curve


## Gives every input a new value.
@abstract func shuffle(random: RandomNumberGenerator) -> void

## Sets [member choice] and [member chosen_target].
@abstract func decide() -> void


func switch() -> void:
	if action:
		action_ended.emit(action)
	action = choice
	target = chosen_target
	if action:
		action_started.emit(action)


func give_up() -> void:
	choice = &""
	chosen_target = null
	switch()
