extends "crowd_case.gd"
## Inputs and fields that are read from other properties than their own, and those that have none.


class Meter:
	extends Node
	var current := 80.0
	var reach := Vector2(70, 0)


class Stats:
	extends Resource
	var appetite := 60.0


class Eater:
	extends Node2D
	var famine := 90.0
	var stats := Stats.new()


class Holder:
	extends Node
	var hunger := Stats.new()


class Seer:
	extends Node

	func _sense_hunger() -> float:
		return 80.0


func test_each_form_of_path_is_read() -> void:
	var actor := Eater.new()
	var meter := _add_meter(actor)
	meter.owner = actor
	meter.unique_name_in_owner = true
	var agent := spawn(EATER, actor)
	var expected := {
		"Meter:current": 80,
		"$Meter.current": 80,
		"%Meter:current": 80,
		"../%s/Meter:current" % actor.name: 80,
		"%s:current" % meter.get_path(): 80,
		"Meter:reach:x": 70,
		"famine": 90,
		":famine": 90,
		".:famine": 90,
		"stats:appetite": 60,
	}
	for path: String in expected:
		assert_equal(agent.bind_input("hunger", path), OK)
		agent.cancel()
		tick()
		assert_near(agent.get_run().score, expected[path] / 100.0, 0.001, path)
		assert_equal([agent.get_input("hunger"), agent.get_warnings()], [expected[path], []], path)


func test_a_binding_follows_its_property_and_a_node_that_replaces_its_own() -> void:
	var agent := spawn(EATER)
	var meter := _add_meter(agent.get_parent())
	agent.bind_input("hunger", "Meter:current")
	tick()
	meter.current = 10.0
	tick()
	meter.free()
	_add_meter(agent.get_parent())
	tick()
	assert_equal(take_events().slice(-3), ["start idle", "end idle outscored", "start eat"])


func test_a_path_can_start_from_any_object() -> void:
	var agent := spawn(EATER)
	agent.bind_input("hunger", "appetite", Stats.new())
	assert_equal(agent.get_input("hunger"), 60)
	var meter := _add_meter(self)
	agent.bind_input("hunger", "current", meter)
	tick(3)
	meter.free()
	tick(3)
	expect_errors(1, "`hunger` is bound to `current`")
	assert_equal(agent.get_input("hunger"), 80, "it keeps the last value")


func test_the_later_of_setting_and_binding_wins() -> void:
	var agent := spawn_eater(20.0)
	_add_meter(agent.get_parent())
	var values := []
	for command: Callable in [
		agent.bind_input.bind("hunger", "Meter:current"),
		agent.set_input.bind("hunger", 5.0),
		agent.bind_input.bind("hunger", ""),
	]:
		command.call()
		values.append(agent.get_input("hunger"))
	assert_equal(values, [80, 5, 20])


func test_fields_and_lazy_values_are_bound_too() -> void:
	var brain := FORAGER.replace("{ default = 1 }", "{ range = [0, 100], lazy = %s }")
	for is_lazy: bool in [false, true]:
		var food := add_food(0.0)
		_add_meter(food)
		var agent := spawn(brain % is_lazy)
		assert_equal(food.get_node("Target").bind_field("quality", "Meter:current"), OK)
		tick()
		assert_near(agent.get_run().score, 0.8)
		food.free()
		agent.free()
	var lazy := spawn(EATER.replace("[0, 100]", "{ range = [0, 100], lazy = true }"), Eater.new())
	lazy.bind_input("hunger", "famine")
	tick()
	assert_near(lazy.get_run().score, 0.9)


func test_a_scene_and_a_duplicate_keep_bindings() -> void:
	var actor := Node2D.new()
	actor.name = "Actor"
	var agent := spawn(EATER, actor)
	var target := add_target(actor, &"food")
	agent.set("bindings/hunger", "position:x")
	target.set("bindings/quality", "position:y")
	actor.position = Vector2(40, 0.5)
	agent.owner = actor
	target.owner = actor
	var scene := PackedScene.new()
	scene.pack(actor)
	var path := write_file("actor.tscn", "")
	ResourceSaver.save(scene, path)
	assert_contains(FileAccess.get_file_as_string(path), 'bindings/hunger = "position:x"')
	var forager := spawn(FORAGER)
	for copy: Node in [load(path).instantiate(), actor.duplicate()]:
		add_child(copy)
		tick()
		assert_equal(copy.get_node("Agent").get_input("hunger"), 40)
		assert_equal(forager.get_field("food", copy, "quality"), 0.5)


func test_a_wrong_name_or_start_is_refused() -> void:
	var target: AppetiteTarget = add_food(0.0).get_node("Target")
	spawn(FORAGER)
	var agent := spawn_eater(0.0)
	assert_true(agent.bind_input("hungr", "famine") != OK)
	assert_true(target.bind_field("qualty", "famine") != OK)
	assert_true(agent.bind_input("hunger", "famine", 3) != OK)
	expect_errors(3)


func test_a_path_that_leads_nowhere_has_one_warning() -> void:
	for path: String in ["Metr:current", "Meter:curent", "Meter", "::", "a//b:", "/root:"]:
		for _index in 2:
			var agent := spawn(EATER)
			_add_meter(agent.get_parent())
			agent.bind_input("hunger", path)
			assert_contains("".join(agent.get_warnings()), "`%s`" % path)
		tick(5)
		expect_errors(1, "`%s`" % path)
	var target: AppetiteTarget = add_food(0.0).get_node("Target")
	target.bind_field("quality", "Meter:current")
	spawn(FORAGER)
	assert_contains("".join(target.get_warnings()), "`Meter:current`")
	tick(5)
	expect_errors(1, "`quality` is bound")


func test_a_binding_of_no_input_has_a_warning_in_the_editor() -> void:
	var agent := spawn_eater(0.0)
	agent.set("bindings/thirst", "hunger")
	assert_contains("".join(agent.get_warnings()), "`thirst` is bound")


func test_an_input_with_no_property_has_one_warning_in_the_game() -> void:
	for _index in 3:
		spawn(EATER, Eater.new())
	tick(10)
	expect_errors(1, "Add `var hunger: float`")
	spawn(EATER, Seer.new())
	tick(10)
	expect_errors(1, "make the input lazy")
	spawn(EATER, Holder.new())
	tick(10)
	expect_errors(1, "bind `hunger`")


func test_a_lazy_value_that_nothing_answers_has_one_warning() -> void:
	spawn(EATER.replace("[0, 100]", "{ lazy = true }"), Eater.new())
	tick(10)
	expect_errors(1, "func _sense_hunger()")
	add_target(Node2D.new(), &"food")
	spawn(FORAGER.replace("{ default = 1 }", "{ lazy = true }"))
	tick(10)
	expect_errors(1, "func _sense_quality(target)")


func test_an_input_that_is_set_in_the_first_frame_has_none() -> void:
	var agent := spawn(EATER, Eater.new())
	tick(1, 1.0 / 60.0)
	agent.set_input("hunger", 80.0)
	tick(10)
	assert_equal(agent.get_action(), &"eat")


func test_a_path_as_the_input_of_a_curve_says_where_it_belongs() -> void:
	for path: String in ["Health:current", "$Health.current", "Health.current", "%Health:current"]:
		assert_contains("".join(_brain_with_curve(path).get_mistakes()), "Bindings")
	var actor := Eater.new()
	_add_meter(actor)
	var brain := _brain_with_curve("health")
	brain.actions[0].considerations[0].input_range = Vector2(0, 100)
	var agent := add_agent(actor, brain)
	agent.bind_input("health", "Meter:current")
	tick()
	assert_near(agent.get_run().score, 0.8)


func test_a_value_far_past_a_new_curve_has_one_warning() -> void:
	for _index in 2:
		add_agent(Eater.new(), _brain_with_curve("famine"))
	tick(10)
	expect_errors(1, "Max Domain")


func _brain_with_curve(input: String) -> AppetiteBrain:
	var part := AppetiteCurveConsideration.new()
	part.input = input
	part.curve = Curve.new()
	part.curve.add_point(Vector2.ZERO, 0.0, 1.0)
	part.curve.add_point(Vector2.ONE, 1.0)
	var brain := AppetiteBrain.new()
	brain.actions = [AppetiteAction.new()]
	brain.actions[0].name = &"eat"
	brain.actions[0].considerations = [part]
	return brain


func _add_meter(parent: Node) -> Meter:
	var meter := Meter.new()
	meter.name = "Meter"
	parent.add_child(meter)
	return meter
