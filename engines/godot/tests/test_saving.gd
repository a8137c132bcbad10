extends "crowd_case.gd"
## Saves, snapshots and recordings.


func test_a_load_resumes_in_mid_action() -> void:
	var food := add_food(10.0)
	var agent := _chewing()
	var chew := agent.get_run()
	var bytes: PackedByteArray = Appetite.save_state()
	agent.order(&"idle")
	tick()
	take_events()
	assert_equal(Appetite.load_state(bytes), OK)
	tick()
	assert_events(["end idle removed", "resume eat"])
	var run := agent.get_run()
	assert_equal([run.step, run.target, run.resumed], ["chew", food, true])
	assert_near(run.elapsed, 0.6)
	assert_near(run.step_elapsed, 0.6)
	assert_equal(food.get_node("Target").get_claimants(), [agent])
	assert_false(chew.is_current(), "a run from before the load is stale")


func test_a_load_finds_the_nodes_of_a_new_scene_by_path() -> void:
	var scene := _pack_village()
	var village := scene.instantiate()
	add_child(village)
	tick()
	village.get_node("Ann/Agent").order(&"eat", village.get_node("Pear"))
	var bytes: PackedByteArray = Appetite.save_state()
	village.free()

	village = scene.instantiate()
	# In another order, so that each gets another id.
	village.move_child(village.get_node("Bob"), 0)
	village.move_child(village.get_node("Pear"), 0)
	add_child(village)
	assert_equal(Appetite.load_state(bytes), OK)
	tick()
	var ann: AppetiteAgent = village.get_node("Ann/Agent")
	assert_equal([ann.get_run().target, ann.is_ordered()], [village.get_node("Pear"), true])
	assert_false(village.get_node("Bob/Agent").is_ordered())


func test_stable_ids_outlast_new_paths_and_a_new_session() -> void:
	add_food(10.0).get_node("Target").stable_id = "apple"
	_chewing().stable_id = "ann"
	var bytes: PackedByteArray = Appetite.save_state()
	_start_again()
	add_food(1.0)
	var apple := add_food(10.0)
	apple.get_node("Target").stable_id = "apple"
	var stranger := spawn(FORAGER)
	var ann := spawn(FORAGER)
	ann.stable_id = "ann"
	assert_equal(Appetite.load_state(bytes), OK)
	tick()
	assert_equal([ann.get_run().step, ann.get_run().target], ["chew", apple])
	assert_equal(stranger.get_run().step, &"walk", "an agent that the save lacks starts afresh")


func test_a_save_of_the_first_release_resumes() -> void:
	var apple := add_food(10.0)
	apple.get_node("Target").stable_id = "apple"
	var ann := add_agent(Person.new(), "res://tests/fixtures/forager.toml")
	ann.stable_id = "ann"
	var bytes := FileAccess.get_file_as_bytes("res://tests/fixtures/meal-1.save")
	assert_equal(Appetite.load_state(bytes), OK)
	tick()
	assert_events(["resume eat"])
	assert_equal([ann.get_run().step, ann.get_run().target], ["chew", apple])
	assert_equal(ann.get_field(&"food", "pie", &"quality"), 0.25)
	var saved: Dictionary = bytes_to_var(bytes.slice(8))
	assert_true(saved.memories[0].step_elapsed > 0.0)
	assert_near(ann.get_run().step_elapsed, saved.memories[0].step_elapsed + 0.1)


func test_a_run_follows_its_step_through_a_patch_or_is_resumed_and_ended() -> void:
	var path := write_file("cook.toml", "actions.cook.steps = ['chop', 'stir']")
	var agent := add_agent(Person.new(), path)
	tick()
	var bytes: PackedByteArray = Appetite.save_state()
	write_file("cook.toml", "actions.cook.steps = ['wash', 'chop', 'fry']")
	Appetite.reload_brains()
	agent.get_run().done()
	assert_equal([agent.get_run().step, agent.get_run().step_index], ["fry", 2])
	write_file("cook.toml", "[actions.nap]")
	Appetite.reload_brains()
	tick()
	take_events()
	Appetite.load_state(bytes)
	tick()
	assert_events(["end nap removed", "resume cook", "end cook reloaded", "start nap"])


func test_a_goal_that_is_a_value_is_saved() -> void:
	var agent := spawn(FORAGER)
	agent.stable_id = "ann"
	agent.set_goal(&"food", {target = "pie", position = Vector3(5, 0, 0), payload = [1, 2]})
	tick()
	var bytes: PackedByteArray = Appetite.save_state()
	_start_again()
	agent = spawn(FORAGER)
	agent.stable_id = "ann"
	Appetite.load_state(bytes)
	tick()
	var run := agent.get_run()
	assert_equal([run.resumed, run.target, run.payload], [true, "pie", [1, 2]])


func test_an_input_that_was_set_survives_a_load() -> void:
	var agent := spawn_eater(0.0)
	agent.stable_id = "ann"
	agent.set_input("hunger", 80.0)
	tick()
	var bytes: PackedByteArray = Appetite.save_state()
	_start_again()
	agent = spawn_eater(0.0)
	agent.stable_id = "ann"
	Appetite.load_state(bytes)
	tick()
	assert_equal([agent.get_input("hunger"), agent.get_action()], [80, "eat"])


func test_what_the_scene_has_lost_is_left_out_of_a_load() -> void:
	var food := add_food(10.0)
	var agent := _chewing()
	var gone := spawn_eater(80.0)
	var path := String(gone.get_parent().get_path())
	tick()
	var bytes: PackedByteArray = Appetite.save_state()
	food.free()
	gone.get_parent().free()
	assert_equal(Appetite.load_state(bytes), ERR_DOES_NOT_EXIST)
	expect_errors(1, "1 of its agents, which match none in the tree: " + path)
	tick()
	assert_equal(agent.get_action(), &"idle")
	assert_equal(Appetite.get_stats().agents, 1)


func test_a_load_before_the_scene_is_there_is_reported() -> void:
	for index in 7:
		spawn_eater(80.0).stable_id = "eater %d" % index
	var bytes: PackedByteArray = Appetite.save_state()
	_start_again()
	assert_equal(Appetite.load_state(bytes), ERR_DOES_NOT_EXIST)
	expect_errors(1, "7 of its agents, which match none in the tree: eater 0, ")


func test_an_agent_that_the_save_lacks_is_left_alone() -> void:
	spawn_eater(80.0)
	tick()
	var bytes: PackedByteArray = Appetite.save_state()
	var food := add_food(10.0)
	var late := spawn(FORAGER)
	late.set_enabled("idle", false)
	late.set_goal("food", {target = "pie", position = Vector2(50, 0), payload = 7})
	tick(6)
	var walk := late.get_run()
	take_events()
	assert_equal(Appetite.load_state(bytes), OK)
	tick()
	assert_events(["end eat removed", "resume eat"])
	assert_equal([walk.is_current(), walk.target, late.is_enabled("idle")], [true, food, false])
	assert_near(walk.elapsed, 0.6)
	walk.done()
	assert_equal(late.get_run().step, &"chew")
	late.order("eat", "pie")
	assert_equal(late.get_run().payload, 7)


func test_a_place_goes_to_a_saved_agent_only_if_that_is_there() -> void:
	var target: AppetiteTarget = add_food(10.0).get_node("Target")
	var saved := _chewing()
	var bytes: PackedByteArray = Appetite.save_state()
	saved.stand_down()
	var late := _chewing()
	Appetite.load_state(bytes)
	expect_errors(1, "match none")
	tick()
	assert_equal(late.get_run().step, &"chew")
	saved.stand_up()
	assert_equal(Appetite.load_state(bytes), OK)
	tick()
	assert_equal([target.get_claimants(), late.get_action()], [[saved], "idle"])


func test_a_load_during_a_pause_does_not_stay_paused() -> void:
	var agent := spawn_eater(80.0)
	tick()
	get_tree().paused = true
	var bytes: PackedByteArray = Appetite.save_state()
	get_tree().paused = false
	Appetite.load_state(bytes)
	tick(2)
	assert_near(agent.get_run().elapsed, 0.2)


func test_a_damaged_save_is_one_error_and_changes_nothing() -> void:
	add_food(10.0)
	var run := _chewing().get_run()
	var bytes: PackedByteArray = Appetite.save_state()
	var before: int = Appetite.state_hash()
	var damaged: Array[PackedByteArray] = [PackedByteArray(), "no save".to_utf8_buffer()]
	for index in range(0, bytes.size(), 7):
		damaged.append(bytes.slice(0, index))
		var flipped := bytes.duplicate()
		flipped[index] ^= 0x55
		damaged.append(flipped)
	for save in damaged:
		assert_true(Appetite.load_state(save) != OK)
		expect_errors(1)
	assert_equal(Appetite.state_hash(), before)
	assert_true(run.is_current())


func test_a_snapshot_rolls_back_silently_and_repeats() -> void:
	add_food(10.0)
	var agent := _chewing()
	var snapshot: AppetiteSnapshot = Appetite.snapshot()
	var hashes: Array[int] = []
	for _index in 2:
		hashes.append(Appetite.state_hash())
		agent.get_run().done()
		tick(5)
		hashes.append(Appetite.state_hash())
		take_events()
		assert_equal(Appetite.restore(snapshot), OK)
		assert_equal(agent.get_run().step, &"chew")
		assert_near(agent.get_run().step_elapsed, 0.5)
	tick()
	assert_events([])
	assert_equal(hashes.slice(2), hashes.slice(0, 2))
	assert_true(hashes[0] != hashes[1])


func test_a_snapshot_meets_nodes_that_came_and_went() -> void:
	var gone := spawn_eater(80.0)
	tick()
	var snapshot: AppetiteSnapshot = Appetite.snapshot()
	gone.get_parent().free()
	var late := spawn(FORAGER)
	add_food(10.0)
	assert_equal(Appetite.restore(snapshot), OK)
	tick()
	assert_equal([Appetite.get_stats().agents, late.get_action()], [1, "eat"])


## Needs the `appetite` command, on the PATH or in $APPETITE.
func test_a_recording_replays_in_the_command() -> void:
	var food := add_food(10.0)
	var agent := _chewing()
	var path := write_file("session.jsonl", "")
	assert_equal(Appetite.start_recording(path), OK)
	assert_true(Appetite.is_recording())
	var eater := spawn_eater(0.0)
	for index in 20:
		eater.get_parent().hunger = index * 5.0
		agent.get_run().done()
		tick()
	food.free()
	tick()
	assert_equal(Appetite.stop_recording(), OK)
	assert_false(Appetite.is_recording())

	var command := OS.get_environment("APPETITE") if OS.has_environment("APPETITE") else "appetite"
	var output := []
	OS.execute(command, ["replay", ProjectSettings.globalize_path(path)], output, true)
	assert_contains(output[0], "No differences in 21 ticks")


func test_a_recording_does_not_replace_a_brain() -> void:
	var path := write_file("kept.toml", "[actions.idle]")
	assert_true(Appetite.start_recording(path) != OK)
	expect_errors(1, "not an Appetite recording")
	assert_false(Appetite.is_recording())
	assert_equal(FileAccess.get_file_as_string(path), "[actions.idle]")


func test_a_recording_that_cannot_be_written_is_one_error() -> void:
	assert_true(Appetite.start_recording(write_file("file", "") + "/session.jsonl") != OK)
	expect_errors(1, "session.jsonl")
	assert_false(Appetite.is_recording())


## A forager, half a second into its action and at its second step.
func _chewing() -> AppetiteAgent:
	var agent := spawn(FORAGER)
	tick()
	agent.get_run().done()
	tick(5)
	return agent


func _start_again() -> void:
	for child in get_children():
		child.free()
	Appetite.reset()
	Appetite.auto_tick = false


func _pack_village() -> PackedScene:
	var village := Node.new()
	village.name = "Village"
	add_child(village)
	for node_name: String in ["Ann", "Bob", "Apple", "Pear"]:
		var node := Node2D.new()
		node.name = node_name
		village.add_child(node)
		node.owner = village
		var is_food := node_name in ["Apple", "Pear"]
		var child: Node = add_target(node, &"food") if is_food else spawn(FORAGER, node)
		child.owner = village
	var scene := PackedScene.new()
	scene.pack(village)
	village.free()
	return scene
