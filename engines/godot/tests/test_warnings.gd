extends "crowd_case.gd"
## Configuration warnings say what is missing.


class Seer:
	extends Node

	func _sense_danger() -> float:
		return 0.0


func test_a_complete_agent_and_target_have_none() -> void:
	assert_equal(spawn_eater(0.0).get_warnings(), [])
	assert_equal(spawn(FORAGER).get_warnings(), [])
	assert_equal(add_food(0.0).get_node("Target").get_warnings(), [])


func test_an_agent_needs_a_brain() -> void:
	var agent := AppetiteAgent.new()
	_assert_warning(agent, "brain")
	agent.free()


func test_a_broken_brain_shows_its_mistake() -> void:
	_assert_warning(spawn("actions.eat.when = 'helth > 1'"), "helth")
	expect_errors(1)


func test_an_input_needs_a_property() -> void:
	_assert_warning(spawn(EATER + "inputs.thirst = [0, 1]"), "thirst")


func test_a_shared_input_or_a_sense_needs_none() -> void:
	var brain := "inputs = { hour = { shared = true }, danger = { lazy = true } }\n[actions.idle]"
	assert_equal(spawn(brain, Seer.new()).get_warnings(), [])
	_assert_warning(spawn(brain), "danger")


func test_a_target_needs_a_kind() -> void:
	_assert_warning(add_target(Food.new(), &""), "kind")


func test_a_kind_must_be_in_some_brain() -> void:
	spawn(FORAGER)
	_assert_warning(add_target(Food.new(), &"fod"), "fod")
	assert_equal(add_target(Food.new(), &"trestle").get_warnings(), [], "fixtures/need.tres has it")


func _assert_warning(node: Node, text: String) -> void:
	var warnings: PackedStringArray = node.get_warnings()
	assert_equal(warnings.size(), 1, str(warnings))
	assert_contains("".join(warnings), text)
