extends "crowd_case.gd"
## What brains share: the kinds and fields that they declare, and their numbers.


class Singer:
	extends Resource

	func to_layer(_file: String) -> String:
		return "[actions.sing]"


func test_a_field_is_read_for_as_long_as_any_brain_declares_it() -> void:
	var food := add_food(0.0)
	var plain := "[targets.food]\n[actions.idle]"
	add_agent(Person.new(), write_file("first.toml", FORAGER))
	var agent := add_agent(Person.new(), write_file("second.toml", FORAGER))
	_edit("first.toml", plain)
	food.quality = 0.5
	tick()
	assert_equal(agent.get_field(&"food", food, &"quality"), 0.5)
	# Writing a field or a kind that no brain declares would be an error.
	_edit("second.toml", plain)
	_edit("first.toml", EATER)
	_edit("second.toml", EATER)
	food.quality = 0.25
	_edit("second.toml", FORAGER)
	assert_equal(agent.get_field(&"food", food, &"quality"), 0.25)


func test_a_resource_with_no_agent_is_let_go_and_its_number_used_again() -> void:
	var agents: Array[AppetiteAgent] = []
	for _index in 3:
		agents.append(add_agent(Node.new(), Singer.new()))
	tick()
	var second: WeakRef = weakref(agents[1].brain)
	agents[1].get_parent().free()
	tick()
	assert_equal(second.get_ref(), null)
	assert_equal(add_agent(Node.new(), Singer.new()).get_brain_name(), "+#2")
	assert_equal(add_agent(Node.new(), Singer.new()).get_brain_name(), "+#4")


func _edit(file_name: String, text: String) -> void:
	write_file(file_name, text)
	Appetite.reload_brains()
	tick()
