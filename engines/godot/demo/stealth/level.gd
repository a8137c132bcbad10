extends Node3D
## The rules of the game: take every gem, and get back to the gate. Being caught starts it again.

## How far from a guard's middle a click still counts, in pixels.
const REACH := 40.0

var times_caught := 0
var has_won := false

var _starts: Dictionary[Node3D, Transform3D] = {}

@onready var _thief: CharacterBody3D = %Thief
@onready var _gems := %Gems.get_children()


func _ready() -> void:
	get_viewport().msaa_3d = Viewport.MSAA_4X
	# Baking now means that a wall can be moved in the editor with nothing more to do.
	%Grounds.bake_navigation_mesh(false)
	for figure: Node3D in %Guards.get_children() + [_thief]:
		_starts[figure] = figure.transform
	for gem: Area3D in _gems:
		gem.body_entered.connect(_on_gem_touched.bind(gem).unbind(1))
	_show_status()


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		var camera := get_viewport().get_camera_3d()
		for guard: Node3D in %Guards.get_children():
			var middle := camera.unproject_position(guard.global_position + Vector3.UP * 0.7)
			show_thoughts(guard, middle.distance_to(click.position) < REACH)


func show_thoughts(guard: Node, on: bool) -> void:
	var overlay: AppetiteOverlay = guard.get_node(^"Brain/Overlay")
	overlay.show_table = on
	overlay.show_memories = on
	overlay.show_grid = on


func count_gems_taken() -> int:
	return _gems.filter(func(gem: Node3D) -> bool: return not gem.visible).size()


func _on_gem_touched(gem: Area3D) -> void:
	gem.hide()
	has_won = false
	_show_status()


func _on_gate_body_entered(_body: Node3D) -> void:
	if count_gems_taken() == _gems.size():
		has_won = true
		_start_again()


func _on_thief_caught() -> void:
	times_caught += 1
	_start_again()


func _start_again() -> void:
	for figure in _starts:
		figure.transform = _starts[figure]
	for guard in %Guards.get_children():
		guard.get_node(^"Brain").remove_goals("noise")
	Appetite.forget("thief", _thief)
	for gem: Node3D in _gems:
		gem.show()
	_show_status()


func _show_status() -> void:
	var taken := count_gems_taken()
	var words := ["%d of %d gems" % [taken, _gems.size()]]
	if has_won:
		words = ["You got away with the gems! Once more?"]
	elif taken == _gems.size():
		words.append("back to the gate!")
	if times_caught:
		words.append("caught ×%d" % times_caught)
	%Status.text = "  ·  ".join(words)
