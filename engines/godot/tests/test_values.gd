extends "crowd_case.gd"
## Flags and named values.

const GUARD := """
decide = { interval = 0, commitment = 1 }
inputs.stance.values = ["flee", "hold", "fight"]
inputs.armed = "flag"
inputs.weather = { values = ["sun", "rain"], shared = true }
actions.charge.when = "stance.fight and armed and weather.sun"
actions.idle.weight = 0.1
"""
const BUILDER := """
decide.interval = 0
inputs.mood = { values = ["lazy", "keen"], lazy = true }
targets.pile.fields.type.values = ["stone", "wood"]
actions.build = { target = "pile", when = "target.type.wood and mood.keen" }
"""


class Guard:
	extends Node2D
	var stance: Variant = &"hold"
	var armed := true

	func _sense_mood() -> StringName:
		return &"keen"


class Pile:
	extends Node2D
	var type := "wood"


func test_a_property_gives_a_name_or_an_index() -> void:
	for stance: Variant in ["fight", &"fight", 2]:
		var guard := Guard.new()
		var agent := spawn(GUARD, guard)
		tick()
		assert_equal(agent.get_action(), &"idle")
		guard.stance = stance
		tick()
		assert_equal([agent.get_action(), agent.get_input("stance")], ["charge", 2])
		assert_equal(agent.get_inputs(), {"stance": "fight", "armed": 1.0, "weather": "sun"})


func test_a_shared_name_waits_for_its_brain() -> void:
	Appetite.set_shared("weather", &"rain")
	assert_equal(spawn(GUARD).get_input_name("weather"), &"rain")


func test_an_unknown_name_is_refused_or_reported_once() -> void:
	var guard := Guard.new()
	var agent := spawn(GUARD, guard)
	assert_equal(agent.set_input("stance", "fihgt"), ERR_INVALID_PARAMETER)
	guard.stance = "fihgt"
	tick(3)
	expect_errors(2, "did you mean `fight`")


func test_a_given_index_is_saved_by_its_name() -> void:
	var agent := spawn(GUARD, Guard.new())
	agent.set_input("stance", 2)
	var bytes: PackedByteArray = Appetite.save_state()
	write_file(agent.brain_file.get_file(), GUARD.replace('"hold", "fight"', '"fight", "hold"'))
	Appetite.reload_brains()
	agent.set_input("stance", "flee")
	Appetite.load_state(bytes)
	assert_equal([agent.get_input_name("stance"), agent.get_input("stance")], ["fight", 1])


func test_fields_goals_and_sensors_take_names() -> void:
	var agent := spawn(BUILDER, Guard.new())
	var given := Pile.new()
	assert_equal(add_target(given, &"pile").set_field("type", "stone"), OK)
	var read := Pile.new()
	add_target(read, &"pile")
	tick()
	assert_equal(agent.get_run().target, read)
	assert_equal(agent.get_field_name("pile", given, "type"), &"stone")
	agent.set_goal("pile", {target = "rumour", fields = {type = &"wood"}})
	assert_equal(agent.get_field_name("pile", "rumour", "type"), &"wood")


func test_decide_takes_names() -> void:
	var decision := Appetite.decide("", {"stance": "fight", "armed": true}, GUARD)
	assert_equal(decision.choice.action, "charge")
