extends "case.gd"
## The village, played as a user would play it.

var _village: Node3D


func before_each() -> void:
	Appetite.auto_tick = true
	_village = preload("res://demo/village.tscn").instantiate()
	add_child(_village)


func test_the_village_thrives_for_ten_minutes() -> void:
	time_limit = 120.0
	var villagers := get_tree().get_nodes_in_group(&"villagers")
	var finished: Dictionary[String, bool] = {}
	for villager in villagers:
		villager.get_node(^"Brain").action_ended.connect(
			func(run: AppetiteRun, reason: StringName) -> void:
				if reason == &"done":
					finished["%s %s" % [villager.name, run.action]] = true
		)

	var most_hunger := 0.0
	var least_energy := 100.0
	var stock_at_first := _stock()
	_press(KEY_3)
	while Appetite.get_stats().time < 600.0:
		await physics_frames()
		for villager: Villager in villagers:
			most_hunger = maxf(most_hunger, villager.hunger)
			least_energy = minf(least_energy, villager.energy)

	assert_equal(villagers.size(), 6)
	for villager in villagers:
		for action: String in ["gather", "deposit", "eat", "sleep"]:
			assert_contains(finished, "%s %s" % [villager.name, action])
	assert_true(_stock() - stock_at_first > 700.0, "the store has %d wood" % _stock())
	assert_true(most_hunger < 90.0, "hunger reached %d" % most_hunger)
	assert_true(least_energy > 10.0, "energy fell to %d" % least_energy)


func test_space_pauses_and_resumes() -> void:
	var ada: Villager = _village.get_node(^"Villagers/Ada")
	await physics_frames(5)
	_press(KEY_SPACE)
	var before := [ada.position, ada.hunger]
	await physics_frames(5)
	assert_equal([ada.position, ada.hunger], before)
	_press(KEY_SPACE)
	await physics_frames(5)
	assert_true(ada.position != before[0], "she walks on")


func test_a_click_shows_one_villagers_scores() -> void:
	var overlay: AppetiteOverlay = _village.get_node(^"%Overlay")
	var bram: Villager = _village.get_node(^"Villagers/Bram")
	_click(get_viewport().get_camera_3d().unproject_position(bram.position + Vector3.UP * 0.7))
	assert_true(overlay.enabled)
	assert_equal(overlay.agent.get_actor_node(), bram)
	_click(Vector2(-500.0, -500.0))
	assert_false(overlay.enabled)


func test_no_agent_or_target_has_a_warning() -> void:
	var agents := _village.find_children("*", "AppetiteAgent")
	var targets := _village.find_children("*", "AppetiteTarget")
	assert_true(agents and targets)
	for node in agents + targets:
		assert_equal(node.get_warnings(), [], str(node.get_path()))


func _stock() -> float:
	var stock := 0.0
	for woodpile: Woodpile in get_tree().get_nodes_in_group(&"woodpiles"):
		stock += woodpile.stock
	return stock


func _press(keycode: Key) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = keycode
	event.pressed = true
	get_viewport().push_input(event)


func _click(point: Vector2) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.position = point
	event.pressed = true
	get_viewport().push_input(event, true)
