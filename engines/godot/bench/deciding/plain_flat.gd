extends "plain.gd"
## benchmarks/brains/flat.toml: 16 actions of 4 considerations. It is unrolled, since a loop over
## consideration objects would be slower and flatter Appetite.

static var _p0 := _points(0.3203125)
static var _p1 := _points(0.240625)
static var _p2 := _points(0.1609375)
static var _p3 := _points(0.38125)
static var _p4 := _points(0.3953125)
static var _p5 := _points(0.315625)
static var _p6 := _points(0.2359375)
static var _p7 := _points(0.15625)
static var _p8 := _points(0.1703125)
static var _p9 := _points(0.390625)
static var _p10 := _points(0.3109375)
static var _p11 := _points(0.23125)
static var _p12 := _points(0.2453125)
static var _p13 := _points(0.165625)
static var _p14 := _points(0.3859375)
static var _p15 := _points(0.30625)
static var _s0 := logistic(7.25, 0.3625)
static var _s1 := logistic(13.125, 0.65625)
static var _s2 := logistic(11.0, 0.55)
static var _s3 := logistic(11.375, 0.56875)
static var _s4 := logistic(9.25, 0.4625)
static var _s5 := logistic(7.125, 0.35625)
static var _s6 := logistic(13.0, 0.65)
static var _s7 := logistic(13.375, 0.66875)
static var _s8 := logistic(11.25, 0.5625)
static var _s9 := logistic(9.125, 0.45625)
static var _s10 := logistic(7.0, 0.35)
static var _s11 := logistic(7.375, 0.36875)
static var _s12 := logistic(13.25, 0.6625)
static var _s13 := logistic(11.125, 0.55625)
static var _s14 := logistic(9.0, 0.45)
static var _s15 := logistic(9.375, 0.46875)

var x0 := 0.0
var x1 := 0.0
var x2 := 0.0
var x3 := 0.0
var x4 := 0.0
var x5 := 0.0
var x6 := 0.0
var x7 := 0.0
var x8 := 0.0
var x9 := 0.0
var x10 := 0.0
var x11 := 0.0


static func brain_file() -> String:
	return ProjectSettings.globalize_path("res://").path_join("../../benchmarks/brains/flat.toml")


## Straight lines through five points, as all of this brain's `points` are.
static func _points(second: float) -> Curve:
	var heights: Array[float] = [0.0, second, 0.5, 1.0 - second, 1.0]
	var curve := Curve.new()
	for index in heights.size():
		var point := Vector2(index / 4.0, heights[index])
		curve.add_point(point, 0.0, 0.0, Curve.TANGENT_LINEAR, Curve.TANGENT_LINEAR)
	return curve


func shuffle(random: RandomNumberGenerator) -> void:
	for index in 12:
		set("x%d" % index, random.randf())


func decide() -> void:
	var best := 0.0
	var score: float
	choice = &""
	score = 0.75 * (1.0 - x0) * x3 * x3 * _s0.sample(x6) * (1.0 - _p0.sample(x9))
	if score > best:
		best = score
		choice = &"a0"
	score = 0.875 * x5 * x5 * _s1.sample(x8) * (1.0 - _p1.sample(x11)) * x2
	if score > best:
		best = score
		choice = &"a1"
	score = 1.0 * _s2.sample(x10) * (1.0 - _p2.sample(x1)) * x4 * x7 * x7
	if score > best:
		best = score
		choice = &"a2"
	score = 1.125 * (1.0 - _p3.sample(x3)) * x6 * x9 * x9 * (1.0 - _s3.sample(x0))
	if score > best:
		best = score
		choice = &"a3"
	score = 1.25 * x9 * x0 * x0 * x0 * (1.0 - _s4.sample(x3)) * _p4.sample(x6)
	if score > best:
		best = score
		choice = &"a4"
	score = 0.75 * x2 * x2 * x2 * (1.0 - _s5.sample(x5)) * _p5.sample(x8) * x11
	if score > best:
		best = score
		choice = &"a5"
	score = 0.875 * (1.0 - _s6.sample(x7)) * _p6.sample(x10) * x1 * (1.0 - x4 * x4 * x4)
	if score > best:
		best = score
		choice = &"a6"
	score = 1.0 * _p7.sample(x0) * x3 * (1.0 - x6 * x6 * x6) * _s7.sample(x9)
	if score > best:
		best = score
		choice = &"a7"
	score = 1.125 * x6 * (1.0 - sqrt(x9)) * _s8.sample(x0) * _p8.sample(x3)
	if score > best:
		best = score
		choice = &"a8"
	score = 1.25 * (1.0 - sqrt(x11)) * _s9.sample(x2) * _p9.sample(x5) * (1.0 - x8)
	if score > best:
		best = score
		choice = &"a9"
	score = 0.75 * _s10.sample(x4) * _p10.sample(x7) * (1.0 - x10) * sqrt(x1)
	if score > best:
		best = score
		choice = &"a10"
	score = 0.875 * _p11.sample(x9) * (1.0 - x0) * sqrt(x3) * _s11.sample(x6)
	if score > best:
		best = score
		choice = &"a11"
	score = 1.0 * (1.0 - x3) * x6 * sqrt(x6) * _s12.sample(x9) * (1.0 - _p12.sample(x0))
	if score > best:
		best = score
		choice = &"a12"
	score = 1.125 * x8 * sqrt(x8) * _s13.sample(x11) * (1.0 - _p13.sample(x2)) * x5
	if score > best:
		best = score
		choice = &"a13"
	score = 1.25 * _s14.sample(x1) * (1.0 - _p14.sample(x4)) * x7 * x10 * sqrt(x10)
	if score > best:
		best = score
		choice = &"a14"
	score = 0.75 * (1.0 - _p15.sample(x6)) * x9 * x0 * sqrt(x0) * (1.0 - _s15.sample(x3))
	if score > best:
		best = score
		choice = &"a15"
