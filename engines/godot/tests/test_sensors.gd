extends "crowd_case.gd"
## Lazy inputs and fields, and sensors that go wrong.

const WATCHER := """
decide = { interval = 0, commitment = 1 }
inputs = { hunger = [0, 100], danger = { lazy = true } }
actions.flee = { when = "hunger < 50", consider.danger = "rising" }
actions.idle.weight = 0.3
"""

var _picky := FORAGER.replace("{ default = 1 }", "{ lazy = true }")
var _calls := 0


class Wary:
	extends Person
	var danger := 0.5


class Keen:
	extends Wary

	func _sense_danger() -> float:
		return 0.75

	func _sense_quality(food: Node2D) -> bool:
		return food.position.x > 15.0


class Clumsy:
	extends Person

	func _sense_danger() -> float:
		return get_node_or_null("Missing").danger


class Lookout:
	extends Person

	func _sense_danger() -> bool:
		return get_parent().get_node_or_null("Thief").position.x < 100.0


func test_a_sensor_comes_before_a_method_and_that_before_a_property() -> void:
	var agents := [
		spawn(WATCHER, Wary.new()), spawn(WATCHER, Keen.new()), spawn(WATCHER, Keen.new())
	]
	assert_equal(agents[2].set_sensor("danger", _alarm), OK)
	tick()
	var scores := agents.map(func(agent: AppetiteAgent) -> float: return agent.get_run().score)
	assert_equal(scores, [0.5, 0.75, 1.0])


func test_a_sensor_is_asked_only_when_it_matters() -> void:
	var agent := spawn(WATCHER)
	agent.set_sensor("danger", _alarm)
	agent.get_parent().hunger = 80.0
	tick(3)
	assert_equal(_calls, 0)
	agent.get_parent().hunger = 0.0
	tick()
	assert_equal([_calls, Appetite.get_stats().sensed, agent.get_action()], [1, 1, "flee"])


func test_a_lazy_field_is_asked_of_the_actor() -> void:
	add_food(10.0)
	var far := add_food(20.0)
	var agent := spawn(_picky, Keen.new())
	tick()
	assert_equal(agent.get_run().target, far)


func test_a_lazy_field_is_asked_of_a_sensor() -> void:
	var agent := spawn(_picky)
	agent.set_goals(&"food", [2, 9, 4])
	agent.set_sensor(
		"food.quality", func(_agent: AppetiteAgent, goal: int) -> float: return goal / 10.0
	)
	tick()
	assert_equal(agent.get_run().target, 9)


func test_a_lazy_field_falls_back_to_the_given_value_and_then_the_property() -> void:
	var food := add_food(0.0)
	food.quality = 0.5
	var agent := spawn(_picky)
	tick()
	assert_equal(agent.get_run().score, 0.5)
	food.get_node("Target").set_field("quality", 0.25)
	agent.cancel()
	tick()
	assert_equal(agent.get_run().score, 0.25)


func test_a_sensor_can_ask_about_its_agent() -> void:
	var agent := spawn(WATCHER, Wary.new())
	agent.get_parent().hunger = 20.0
	tick()
	var seen := []
	agent.set_sensor(
		"danger",
		func(own: AppetiteAgent, target: Variant) -> float:
			seen.append_array([own.get_id(), own.get_action(), own.get_run().step])
			seen.append_array([own.get_input("hunger"), target])
			return 1.0
	)
	tick()
	assert_equal(seen, [agent.get_id(), "flee", "flee", 20, null])


func test_explaining_asks_the_sensor() -> void:
	var agent := spawn(WATCHER)
	agent.set_sensor("danger", _alarm)
	assert_equal(agent.explain().choice.action, "flee")


func test_a_command_from_a_sensor_is_refused_with_one_message() -> void:
	var agent := spawn(WATCHER)
	var answers := []
	agent.set_sensor(
		"danger",
		func(own: AppetiteAgent, _target: Variant) -> float:
			answers.append(own.order(&"idle"))
			return 1.0
	)
	tick(10)
	expect_errors(1, "sensor")
	assert_false(OK in answers)
	assert_events(["start flee"])


func test_nothing_that_a_sensor_calls_can_panic() -> void:
	var food := add_food(1.0)
	var calls: Array[Callable] = [
		Appetite.tick.bind(0.1),
		Appetite.save_state,
		Appetite.snapshot,
		Appetite.state_hash,
		Appetite.reload_brains,
		Appetite.get_agents,
		Appetite.get_stats,
		Appetite.reset,
		food.get_node("Target").refresh,
		food.get_node("Target").get_claimants,
		add_food.bind(5.0),
		spawn_eater.bind(0.0),
	]
	var agent := spawn(WATCHER)
	calls.append_array([agent.explain, agent.get_inputs, agent.is_locked, agent.get_warnings])
	for action in calls:
		agent.set_sensor("danger", _do_and_alarm.bind(action))
		tick()
		assert_true(take_errors().size() <= 1, str(action))
		assert_equal(agent.get_action(), &"flee", str(action))
	assert_equal(Appetite.get_agents().size(), 2, "the agent that a sensor added has joined")


func test_a_script_error_is_printed_once_and_the_others_go_on() -> void:
	var agents := [spawn(WATCHER, Clumsy.new()), spawn(WATCHER, Keen.new())]
	tick(10)
	expect_errors(1)
	assert_equal([agents[0].get_action(), agents[1].get_action()], ["idle", "flee"])


func test_a_sensor_that_has_hit_an_error_is_still_asked_and_is_named() -> void:
	var agents := [spawn(WATCHER, Lookout.new()), spawn(WATCHER, Lookout.new())]
	for round_index in 2:
		tick(10)
		var explanation: Dictionary = agents[1].explain()
		assert_contains(explanation.summary, "The sensor for `danger` has hit a script error")
		assert_contains(explanation.sensor_faults.danger, "test_sensors.gd:")
		expect_errors(1 - round_index, "position")
		var thief := Node2D.new()
		thief.name = "Thief"
		add_child(thief)
		tick()
		assert_equal([agents[0].get_action(), agents[1].get_action()], ["flee", "flee"])
		assert_equal(agents[1].explain().sensor_faults, {})
		thief.free()
	push_error("Other errors are printed.")
	expect_errors(1, "Other errors")
	Appetite.reload_brains()
	tick(10)
	expect_errors(1, "position")


func test_a_sensor_that_has_given_no_number_is_still_asked_and_is_named() -> void:
	var answers := [null]
	var agent := spawn(WATCHER)
	agent.set_sensor("danger", func(_agent: Node, _target: Variant) -> Variant: return answers[0])
	tick(3)
	assert_contains(agent.explain().summary, "The sensor for `danger` must")
	expect_errors(1, "danger")
	answers[0] = 0.0
	assert_equal(agent.explain().sensor_faults, {})
	answers[0] = 1.0
	tick()
	assert_equal(agent.get_action(), &"flee")


func test_a_sensor_that_returns_no_number_is_reported_once() -> void:
	var agent := spawn(WATCHER)
	agent.set_sensor("danger", func(_agent: Node, _target: Variant) -> String: return "high")
	tick(10)
	expect_errors(1, "danger")
	assert_equal(agent.get_action(), &"idle")


func test_a_sensor_with_the_wrong_arguments_is_reported_once() -> void:
	spawn(WATCHER).set_sensor("danger", func() -> float: return 1.0)
	tick(10)
	expect_errors(1)


func test_a_sensor_with_more_arguments_needs_defaults_for_them() -> void:
	spawn(WATCHER).set_sensor("danger", func(_a: Node, _b: Variant, _c: int) -> float: return 1.0)
	tick(10)
	expect_errors(1, "argument")
	var agent := spawn(WATCHER)
	agent.set_sensor("danger", func(_a: Node, _b: Variant, c := 0.5) -> float: return c)
	tick()
	assert_equal(agent.get_run().score, 0.5)


func test_a_sensor_whose_owner_is_freed_is_reported_once_at_most() -> void:
	var eyes := Keen.new()
	var agent := spawn(WATCHER)
	agent.set_sensor("danger", eyes._sense_danger.unbind(2))
	tick()
	eyes.free()
	tick(10)
	assert_true(take_errors().size() <= 1)
	assert_equal(agent.get_action(), &"idle")


func test_a_sensor_can_free_a_target_and_another_agent() -> void:
	var food := add_food(1.0)
	var agent := spawn(WATCHER)
	var other := spawn(FORAGER)
	tick()
	take_errors()
	take_events()
	var destroy := func() -> void:
		if is_instance_valid(other):
			other.get_parent().free()
			food.free()
	agent.set_sensor("danger", _do_and_alarm.bind(destroy))
	tick()
	assert_equal(Appetite.get_agents(), [agent])
	assert_contains(take_events(), "end eat removed")


func _alarm(_agent: AppetiteAgent, _target: Variant) -> float:
	_calls += 1
	return 1.0


func _do_and_alarm(_agent: AppetiteAgent, _target: Variant, action: Callable) -> float:
	action.call()
	return 1.0
