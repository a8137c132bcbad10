extends "crowd_case.gd"
## Goals: targets that one agent alone knows, made of any value.

var _agent: AppetiteAgent


func before_each() -> void:
	super()
	_agent = spawn(FORAGER)


func test_a_place_is_a_goal_for_one_agent() -> void:
	var other := spawn(FORAGER)
	assert_equal(_agent.set_goal(&"food", Vector3(0, 0, 40)), OK)
	tick()
	assert_equal(_agent.get_run().target, Vector3(0, 0, 40))
	assert_near(_agent.get_run().score, 0.6)
	assert_equal(other.get_action(), &"idle")


func test_any_value_is_a_goal() -> void:
	var node := Food.new()
	add_child(node)
	for goal: Variant in [7, "pie", Vector2(3, 4), RefCounted.new(), node]:
		_agent.set_goal(&"food", goal)
		tick()
		assert_equal(_agent.get_run().target, goal)
		assert_equal(_agent.remove_goal(&"food", goal), OK)
		tick()
		assert_equal(_agent.get_action(), &"idle")


func test_a_dictionary_gives_position_fields_and_payload() -> void:
	var goal := {target = "pie", position = Vector2(50, 0), fields = {quality = 0.5}, payload = [1]}
	_agent.set_goal(&"food", goal)
	tick()
	var run := _agent.get_run()
	assert_equal([run.target, run.payload, run.target_position], ["pie", [1], Vector3(50, 0, 0)])
	assert_near(run.score, 0.25)


func test_the_payload_is_readable_in_the_end_after_removal() -> void:
	var recipe := Resource.new()
	recipe.resource_name = "stew"
	var held: WeakRef = weakref(recipe)
	_agent.set_goal(&"food", {target = 1, payload = recipe})
	recipe = null
	var seen := []
	_agent.action_ended.connect(
		func(run: AppetiteRun, _reason: StringName) -> void: seen.append(run.payload.resource_name),
		CONNECT_ONE_SHOT
	)
	tick()
	assert_equal(_agent.remove_goals(&"food"), OK)
	tick()
	assert_equal(seen, ["stew"])
	assert_equal(held.get_ref(), null, "nothing keeps the payload afterwards")


func test_set_goals_replaces_all_but_the_running_one() -> void:
	_agent.set_goals(&"food", [Vector3(10, 0, 0), Vector3(20, 0, 0)])
	tick()
	_agent.set_goals(&"food", [Vector3(30, 0, 0)])
	tick()
	assert_events(["start eat"])
	assert_equal(_agent.get_nearest(&"food", 9), [Vector3(10, 0, 0), Vector3(30, 0, 0)])


func test_set_goals_can_drop_the_running_one() -> void:
	_agent.set_goals(&"food", [Vector3(10, 0, 0)])
	tick()
	_agent.set_goals(&"food", [Vector3(30, 0, 0)], false)
	tick()
	assert_events(["start eat", "end eat target_lost", "start eat"])
	assert_equal(_agent.get_goals(&"food"), [Vector3(30, 0, 0)])


func test_goals_and_targets_are_listed() -> void:
	var food := add_food(10.0)
	food.get_node("Target").capacity = 0
	_agent.set_goal(&"food", "pie")
	assert_equal(_agent.get_goals(&"food"), ["pie"])
	assert_equal(_agent.get_targets(&"food"), [food, "pie"])
	assert_equal(Appetite.get_targets(&"food"), [food])
	assert_equal([_agent.get_goals(&"fod"), Appetite.get_targets(&"fod")], [[], []])
	expect_errors(2, "fod")


func test_typed_arrays_and_dictionaries_are_taken() -> void:
	var fields: Dictionary[StringName, float] = {quality = 0.5}
	var goal: Dictionary[String, Variant] = {"target": 7, "fields": fields}
	var goals: Array[Dictionary] = [goal]
	assert_equal(_agent.set_goals(&"food", goals), OK)
	assert_equal(_agent.get_field(&"food", 7, "quality"), 0.5)


func test_agents_with_the_same_goal_share_its_capacity() -> void:
	var pie := RefCounted.new()
	_agent.set_goal(&"food", pie)
	spawn(FORAGER).set_goal(&"food", pie)
	tick()
	assert_events(["start eat", "start idle"])


func test_a_goal_lies_over_the_target_of_the_same_node() -> void:
	var food := add_food(0.0)
	var other := spawn(FORAGER)
	_agent.set_goal(&"food", {target = food, fields = {quality = 0.0}})
	tick()
	assert_equal([_agent.get_action(), other.get_action()], ["idle", "eat"])


func test_a_goal_on_a_target_is_read_once_unless_it_follows() -> void:
	var food := add_food(10.0)
	food.get_node("Target").set_field("quality", 0.5)
	for goal: Variant in [food, {target = food, follows = true}, {target = food}]:
		food.position.x = 10.0
		food.get_node("Target").set_field("quality", 0.5)
		_agent.set_goal(&"food", goal)
		food.position.x = 90.0
		food.get_node("Target").set_field("quality", 1.0)
		tick()
		var known := [
			_agent.get_run().target_position.x, _agent.get_field(&"food", food, "quality")
		]
		assert_equal(known, [90, 1] if goal is Dictionary and "follows" in goal else [10, 0.5])
	assert_events(["start eat"])


func test_set_goals_takes_a_packed_array_and_nothing_that_is_no_array() -> void:
	assert_equal(_agent.set_goals(&"food", PackedVector2Array([Vector2.ONE])), OK)
	assert_true(_agent.set_goals(&"food", "pie") != OK)
	expect_errors(1, "array")
	assert_equal(_agent.get_goals(&"food"), [Vector2.ONE])


func test_a_goal_whose_node_is_freed_is_lost() -> void:
	var food := Food.new()
	add_child(food)
	_agent.set_goal(&"food", food)
	tick()
	food.free()
	tick(2)
	assert_events(["start eat", "end eat target_lost", "start idle"])


func test_a_bad_goal_is_refused_and_changes_nothing() -> void:
	var goals := [
		{target = 1, position = Vector3(NAN, 0, 0)},
		{target = 1, position = "here"},
		{target = 1, fields = {qualty = 1.0}},
		{target = 1, fields = {quality = "good"}},
		{target = 1, postion = Vector3.ONE},
		null,
	]
	for goal: Variant in goals:
		assert_true(_agent.set_goal(&"food", goal) != OK, str(goal))
		expect_errors(1)
	tick()
	assert_events(["start idle"])
