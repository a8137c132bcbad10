extends Node
## Guards of one mode, among 200 places of cover and a player. Every mode gets the same level.

const Guard := preload("guard.gd")
const HandGuard := preload("hand_guard.gd")
const COVERS := 200

var guards: Array[Guard] = []


## With `is_dynamic`, the places of cover are read again on each tick, though they never move.
func _init(script: GDScript, size: int, is_dynamic := false) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 3
	var somewhere := func() -> Vector2:
		return Vector2(random.randf(), random.randf()) * sqrt(size) * 100.0
	var covers := PackedVector2Array()
	for _index in COVERS:
		covers.append(somewhere.call())
	if script == HandGuard:
		HandGuard.covers = covers
		HandGuard.taken.resize(COVERS)
		HandGuard.taken.fill(0)
		HandGuard.attackers = 0
	else:
		for cover in covers:
			_add_target(&"cover", cover, is_dynamic)
		_add_target(&"player", covers[0], true)
	for _index in size:
		var guard: Guard = script.new()
		guard.position = somewhere.call()
		guard.home = guard.position
		guard.health = 30.0 if random.randf() < 0.1 else 100.0
		guard.suspicion = random.randf()
		guard.sees_player = random.randf() < 0.05
		guards.append(guard)
		add_child(guard)


func _add_target(kind: StringName, place: Vector2, is_dynamic: bool) -> void:
	var object := Node2D.new()
	object.position = place
	var target := AppetiteTarget.new()
	target.kind = kind
	target.dynamic = is_dynamic
	object.add_child(target)
	add_child(object)
