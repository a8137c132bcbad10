extends "crowd_case.gd"
## Copies of a brain resource share a compiled layer, and each still behaves as its own parts say.

const Compiler := preload("res://addons/appetite/resources/compiler.gd")


class Fixed:
	extends AppetiteConsideration
	@export var score := 0.0

	func _score(_agent: AppetiteAgent, _target: Variant) -> float:
		return score


func test_a_change_to_any_property_of_a_copy_reaches_its_layer() -> void:
	var original := _make_brain()
	var changed := 0
	for index in _parts(original).size():
		for property: Dictionary in _parts(original)[index].get_script().get_script_property_list():
			var copy: AppetiteBrain = original.duplicate(true)
			if property.usage & PROPERTY_USAGE_STORAGE and property.name != "file":
				original.to_layer()
				_change(_parts(copy)[index], property.name)
				var compiled := Compiler.new(copy, "").get_text()
				assert_equal(copy.to_layer(), compiled, property.name)
				changed += int(compiled != original.to_layer())
	assert_true(changed > 30, "only %d changes made a difference" % changed)


func test_a_curve_or_a_table_that_is_edited_in_place_reaches_the_layer() -> void:
	var brain := _make_brain()
	var layers := {brain.to_layer(): true}
	var curve: Curve = brain.actions[0].considerations[0].curve
	for edit: Callable in [
		curve.set_point_value.bind(0, 0.5),
		curve.set_point_right_tangent.bind(0, 2.0),
		curve.set.bind("max_domain", 200.0),
		func() -> void: brain.actions[0].meta["sound"] = "crunch",
		func() -> void: brain.actions[0].meta["sound"] = "slurp",
	]:
		edit.call()
		assert_false(brain.to_layer() in layers, str(edit))
		layers[brain.to_layer()] = true


func test_each_copy_is_asked_by_its_own_script() -> void:
	var scores := []
	for score: float in [0.25, 0.75]:
		var brain := _make_brain()
		var fixed := Fixed.new()
		fixed.score = score
		brain.actions[0].considerations = [fixed]
		var agent := add_agent(Person.new(), brain)
		tick()
		scores.append(agent.get_run().score)
	assert_equal(scores, [0.25, 0.75])


func test_a_copy_follows_a_file_that_has_changed() -> void:
	var brain := _make_brain()
	brain.file = write_file("base.toml", "inputs.hunger = [0, 100]\nactions.nap.weight = 2")
	var first := add_agent(Person.new(), brain)
	write_file("base.toml", "actions.run.weight = 2")
	var second := add_agent(Person.new(), brain.duplicate(true))
	tick()
	assert_equal([first.get_action(), second.get_action()], ["nap", "run"])


func test_each_copy_reports_a_mistake() -> void:
	var brain := _make_brain()
	brain.actions[0].considerations[0].curve = null
	for _index in 2:
		add_agent(Person.new(), brain.duplicate(true))
		expect_errors(1, "no Curve")


func test_an_action_offers_its_properties_as_pins_and_a_copy_keeps_them() -> void:
	var action := AppetiteAction.new()
	action.pinned = [&"weight"]
	assert_equal(action.duplicate(true).pinned, ["weight"])
	var rows := action.get_property_list().filter(
		func(it: Dictionary) -> bool: return it.name == "pinned"
	)
	assert_equal([rows.size(), rows[0].usage & PROPERTY_USAGE_DEFAULT], [1, PROPERTY_USAGE_DEFAULT])
	for pin: String in rows[0].hint_string.get_slice(":", 1).split(","):
		assert_contains(action, pin)


func _make_brain() -> AppetiteBrain:
	var hunger := AppetiteCurveConsideration.new()
	hunger.input = "hunger"
	hunger.curve = Curve.new()
	hunger.curve.max_domain = 100.0
	hunger.curve.add_point(Vector2(0, 0.1))
	hunger.curve.add_point(Vector2(100, 1))
	var eat := AppetiteAction.new()
	eat.name = &"eat"
	eat.considerations = [hunger]
	var brain := AppetiteBrain.new()
	brain.actions = [eat]
	return brain


func _parts(brain: AppetiteBrain) -> Array[Resource]:
	return [brain, brain.actions[0], brain.actions[0].considerations[0]]


func _change(part: Resource, property: StringName) -> void:
	var value: Variant = part.get(property)
	match typeof(value):
		TYPE_BOOL:
			part.set(property, not value)
		TYPE_INT, TYPE_FLOAT:
			part.set(property, value + 1)
		TYPE_STRING, TYPE_STRING_NAME:
			part.set(property, "other")
		TYPE_VECTOR2:
			part.set(property, Vector2(1, 2))
		TYPE_ARRAY when value.get_typed_builtin() == TYPE_STRING_NAME:
			value.append(&"other")
