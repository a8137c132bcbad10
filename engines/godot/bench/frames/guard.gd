@abstract
extends Node2D
## What the guards of every mode have. Each patrols to either side of its home.

const SPEED := 80.0
const ARRIVE_DISTANCE := 16.0
const LOOK_SECONDS := 2.0
const BEAT := Vector2(200, 0)

# The hand-written guards' claims. In their own script, these make Godot leak scripts as it quits.
static var covers: PackedVector2Array
static var taken: PackedByteArray
static var attackers := 0

var health := 100.0
var suspicion := 0.0
var sees_player := false
var home: Vector2
## Which side of its home the guard walks to next.
var side := -1.0

@abstract func get_action() -> StringName
