extends "case.gd"
## The stealth level, played with the keys and the mouse.

const Player := preload("player.gd")

var _level: Node3D
var _thief: Node3D
var _player: Player
## Each start so far, such as "Aldo patrol", and each failure or timeout, such as "Aldo failed".
var _events: Array[String] = []


func before_each() -> void:
	time_limit = 120.0
	Appetite.auto_tick = true
	_level = preload("res://demo/stealth.tscn").instantiate()
	add_child(_level)
	_thief = _level.get_node(^"%Thief")
	_player = Player.new(_thief)
	for guard in _level.get_node(^"%Guards").get_children():
		guard.get_node(^"Brain").action_started.connect(_note)
		guard.get_node(^"Brain").action_ended.connect(_note)


func _exit_tree() -> void:
	Player.let_go()


func test_guards_walk_to_every_post_and_leave_the_gate_alone() -> void:
	var visited := {}
	for brain in _level.find_children("Brain"):
		brain.get_node(^"Overlay").enabled = false
		brain.step_started.connect(
			func(run: AppetiteRun) -> void:
				if run.step == &"look":
					visited[run.target] = true
		)
	await physics_frames(3600)
	assert_equal(visited.size(), _level.get_node(^"Posts").get_child_count())
	assert_equal(_events.filter(func(it: String) -> bool: return not "patrol" in it), [])


func test_a_guard_who_sees_the_thief_suspects_shouts_and_catches_it() -> void:
	await _player.go([Vector2(-12, 5), Vector2(-12, 2.5), Vector2(-8, 2.5)])
	await wait_until(func() -> bool: return _level.times_caught == 1)
	assert_equal(_actions_of("Aldo").slice(0, 4), ["patrol", "suspect", "shout", "chase"])
	assert_contains(_actions_of("Berta"), "search")
	assert_false("search" in _actions_of("Dagny"), "she is out of earshot")
	await physics_frames(30)
	for brain in _level.find_children("Brain"):
		assert_equal(brain.get_action(), "patrol")


func test_a_thief_who_is_caught_at_the_gate_is_caught_only_once() -> void:
	for guard: Node3D in _level.get_node(^"%Guards").get_children().slice(0, 2):
		guard.position = (
			_thief.position + Vector3(0.85, 0, 0).rotated(Vector3.UP, guard.get_index())
		)
	await physics_frames(300)
	assert_equal(_level.times_caught, 1)
	assert_true(_actions_of("Aldo").size() < 10, str(_events))


func test_behind_a_wall_only_running_is_noticed_and_the_place_is_searched() -> void:
	var brain := _keep_only("Aldo", Vector3(-8, 0, -2), PI / 2.0)
	_thief.position = Vector3(-11, 0, -3)
	await _player.go([Vector2(-11, -1), Vector2(-11, -3)])
	assert_equal(brain.explain_sight("thief", _thief).unseen, "when")
	assert_equal(brain.get_memories(), [])
	await _player.go([Vector2(-11, -1), Vector2(-11, -3), Vector2(-11, -1), Vector2(-11, -3)], true)
	assert_equal(brain.get_action(), "search")
	var heard_at: Vector3 = brain.get_memory("thief", _thief).position
	_thief.position = Vector3(14, 0, 7)
	await wait_until(func() -> bool: return brain.get_run().step == &"look")
	assert_near(brain.get_actor_node().position.distance_to(heard_at), 0.0, 0.8)
	brain.set_enabled("patrol", true)
	await wait_until(func() -> bool: return brain.get_action() == &"patrol", 1800)
	assert_equal(_actions_of("Aldo").slice(0, 4), ["stand", "search", "comb", "comb"])
	assert_false("Aldo failed" in _events or "Aldo timeout" in _events, str(_events))


func test_a_pebble_draws_a_guard_to_where_it_lands() -> void:
	var brain := _keep_only("Aldo", Vector3(-12, 0, -3), 0.0)
	await physics_frames(2)
	Player.set_key(KEY_SPACE, true)
	await physics_frames(2)
	assert_equal(brain.get_action(), "investigate")
	_thief.position = Vector3(14, 0, 7)
	await wait_until(func() -> bool: return brain.get_action() == &"stand")
	assert_near(brain.get_actor_node().position.distance_to(Vector3(-14, 0, -0.2)), 0.0, 1.5)


func test_the_gems_can_be_taken_to_the_gate() -> void:
	_level.get_node(^"%Guards").process_mode = PROCESS_MODE_DISABLED
	var west: Array[Vector2] = [Vector2(-12, 5), Vector2(-12, -3), Vector2(-14.5, -3)]
	await _player.go(west, true)
	await _player.go([Vector2(-14.5, -6.5), Vector2(0, -6.5), Vector2(0, -1.5)], true)
	await _player.go([Vector2(14.8, -1.5), Vector2(14.8, -6.5)], true)
	assert_contains(_level.get_node(^"%Status").text, "3 of 3 gems")
	await _player.go([Vector2(14.8, 3), Vector2(-12, 3), Vector2(-12, 6), Vector2(-14, 6.8)], true)
	assert_contains(_level.get_node(^"%Status").text, "You got away")


func test_a_click_shows_one_guards_thoughts() -> void:
	var berta: Node3D = _level.get_node(^"%Guards/Berta")
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.position = get_viewport().get_camera_3d().unproject_position(berta.position)
	click.pressed = true
	get_viewport().push_input(click, true)
	for overlay in _level.find_children("Overlay"):
		assert_equal(overlay.show_table, overlay.owner == berta)


func test_no_node_has_a_warning() -> void:
	for type: String in ["AppetiteAgent", "AppetiteTarget", "AppetiteSensor"]:
		var nodes := _level.find_children("*", type)
		assert_true(nodes.size() >= 4, type)
		for node in nodes:
			assert_equal(node.get_warnings(), [], str(node.get_path()))


## The guard stands still until it senses something.
func _keep_only(guard_name: String, at: Vector3, heading: float) -> AppetiteAgent:
	for other in _level.get_node(^"%Guards").get_children():
		if other.name != guard_name:
			other.process_mode = PROCESS_MODE_DISABLED
	var guard: Node3D = _level.get_node("%Guards/" + guard_name)
	guard.position = at
	guard.rotation.y = heading
	guard.get_node(^"Brain").set_enabled("patrol", false)
	return guard.get_node(^"Brain")


func _actions_of(guard_name: String) -> Array:
	var own := _events.filter(func(it: String) -> bool: return it.begins_with(guard_name))
	return own.map(func(it: String) -> String: return it.get_slice(" ", 1))


func _note(run: AppetiteRun, reason := &"") -> void:
	if reason in [&"", &"failed", &"timeout"]:
		_events.append("%s %s" % [run.actor.name, reason if reason else run.action])
