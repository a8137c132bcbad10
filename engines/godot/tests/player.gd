extends RefCounted
## Plays the stealth level as a person does, by pressing and letting go of keys.

const ARROWS: Dictionary[Key, Vector3] = {
	KEY_LEFT: Vector3.LEFT,
	KEY_RIGHT: Vector3.RIGHT,
	KEY_UP: Vector3.FORWARD,
	KEY_DOWN: Vector3.BACK
}

var _thief: Node3D


func _init(thief: Node3D) -> void:
	_thief = thief


static func set_key(key: Key, is_down: bool) -> void:
	if Input.is_physical_key_pressed(key) != is_down:
		var event := InputEventKey.new()
		event.physical_keycode = key
		event.pressed = is_down
		Input.parse_input_event(event)
		Input.flush_buffered_events()


static func let_go() -> void:
	for key: Key in ARROWS.keys() + [KEY_SHIFT, KEY_SPACE]:
		set_key(key, false)


## Steers through each of `places`, in x and z. Gives up on one that takes ten seconds.
func go(places: Array[Vector2], runs := false) -> void:
	set_key(KEY_SHIFT, runs)
	for place in places:
		for _frame in 600:
			var way := Vector3(place.x, 0, place.y) - _thief.position
			if way.length() < 0.2:
				break
			for key in ARROWS:
				set_key(key, way.dot(ARROWS[key]) > 0.1)
			await _thief.get_tree().physics_frame
	let_go()
