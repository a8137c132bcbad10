extends "crowd_case.gd"
## An agent's commands, and the questions that it and the singleton answer.


func test_an_order_overrides_the_choice_until_it_is_done() -> void:
	add_food(1.0)
	var far := add_food(90.0)
	var agent := spawn(FORAGER)
	tick()
	assert_equal(agent.order(&"eat", far), OK)
	tick(3)
	assert_events(["start eat", "end eat overridden", "start eat"])
	assert_equal(agent.get_run().target, far)
	assert_true(agent.is_ordered() and is_nan(agent.get_run().score))
	assert_equal(agent.cancel(), OK)
	tick()
	assert_events(["end eat cancelled", "start eat"])
	assert_false(agent.is_ordered())


func test_an_order_can_name_a_target_that_was_just_added() -> void:
	var agent := spawn(FORAGER)
	var food := add_food(1.0)
	assert_equal(agent.order(&"eat", food), OK)
	assert_equal(agent.get_action(), &"eat")


func test_the_game_sets_and_lifts_bars() -> void:
	var near := add_food(1.0)
	var far := add_food(90.0)
	var agent := spawn(FORAGER)
	assert_equal(agent.bar(&"eat", 60.0, near), OK)
	tick()
	assert_equal(agent.get_run().target, far)
	assert_near(agent.explain().options[1].seconds_left, 59.9)
	assert_equal(Appetite.unbar(&"food", near), OK)
	tick()
	assert_equal(agent.get_run().target, near)
	agent.bar(&"eat", 60.0)
	agent.cancel()
	tick()
	assert_equal(agent.get_action(), &"idle")
	assert_equal(agent.unbar(), OK)
	tick()
	assert_equal(agent.get_action(), &"eat")


func test_a_cooldown_can_be_reset() -> void:
	var agent := spawn("actions.shout.cooldown = 60")
	tick()
	agent.get_run().done()
	tick()
	assert_events(["start shout", "end shout done"])
	assert_equal(agent.reset_cooldown(&"shout"), OK)
	tick()
	assert_events(["start shout"])


func test_a_goal_outlasts_its_target_only_within_a_frame() -> void:
	var food := add_food(1.0)
	var agent := spawn(FORAGER)
	agent.set_goal(&"food", {target = food, payload = "mine"})
	remove_child(food)
	add_child(food)
	tick()
	assert_equal(agent.get_run().payload, "mine")
	remove_child(food)
	tick()
	add_child(food)
	tick()
	assert_equal(agent.get_run().payload, food)


func test_a_lock_keeps_the_action() -> void:
	var agent := spawn_eater(0.0)
	tick()
	agent.set_locked(true)
	agent.get_parent().hunger = 80.0
	tick()
	assert_equal([agent.is_locked(), agent.get_action()], [true, "idle"])
	agent.set_locked(false)
	tick()
	assert_equal([agent.is_locked(), agent.get_action()], [false, "eat"])


func test_actions_and_groups_have_switches() -> void:
	var agent := spawn(EATER + "groups.fun = false\nactions.dance.groups = ['fun']")
	tick()
	assert_false(agent.is_enabled(&"fun"))
	agent.set_enabled(&"fun", true)
	tick()
	agent.set_enabled(&"dance", false)
	tick()
	assert_equal([agent.is_enabled(&"fun"), agent.is_enabled(&"dance")], [true, false])
	assert_events(
		["start idle", "end idle outscored", "start dance", "end dance disabled", "start idle"]
	)


func test_a_refusal_is_one_error_that_names_the_mistake() -> void:
	var agent := spawn(FORAGER)
	tick()
	var food := add_target(Food.new(), &"stone").get_parent()
	var commands: Array[Callable] = [
		agent.order.bind(&"typo"),
		agent.set_input.bind("typo", 1.0),
		agent.set_enabled.bind(&"typo", true),
		agent.set_goal.bind(&"typo", 1),
		agent.set_goals.bind(&"typo", [1, 2]),
		agent.remove_goals.bind(&"typo"),
		agent.claim.bind(&"typo", food),
		agent.set_sensor.bind("typo", print),
		Appetite.set_shared.bind("typo", 1.0),
	]
	for command in commands:
		assert_true(command.call() != OK, str(command))
		expect_errors(1, "typo")
	tick()
	assert_events(["start idle"])


func test_an_order_needs_a_target_that_the_agent_knows() -> void:
	var agent := spawn(FORAGER)
	for target: Variant in [null, self, 7]:
		assert_true(agent.order(&"eat", target) != OK)
		expect_errors(1)


func test_an_agent_outside_the_tree_is_idle_and_can_claim_nothing() -> void:
	var agent := AppetiteAgent.new()
	assert_true(agent.claim(&"food", 1) != OK)
	expect_errors(1)
	assert_equal([agent.get_run(), agent.get_action(), agent.get_id()], [null, "", -1])
	agent.free()


func test_an_explanation_has_every_option_and_its_reasons() -> void:
	var food := add_food(25.0)
	food.name = "Apple"
	var agent := spawn(FORAGER + "[actions.sleep]\nenabled = false")
	tick()
	var explanation := agent.explain()
	assert_contains(explanation.summary, "eat")
	assert_equal([explanation.choice.action, explanation.choice.target], ["eat", food])
	var options := {}
	for option: Dictionary in explanation.options:
		options[String(option.action)] = option
	var eat: Dictionary = options.eat
	assert_equal([eat.kind, eat.target, eat.target_name], ["food", food, "Apple"])
	assert_equal([eat.score, eat.chosen, eat.running, eat.blocked], [0.75, true, true, ""])
	assert_equal(eat.color, "teal")
	var distance: Dictionary = eat.considerations[0]
	assert_equal([distance.label, distance.value], ["distance", 25])
	assert_equal([distance.x, distance.score], [0.25, 0.75])
	assert_equal([options.sleep.blocked, options.sleep.chosen], ["disabled", false])
	assert_true(options.sleep.because != "")


func test_an_invalid_option_is_listed_and_not_chosen() -> void:
	spawn_eater(NAN)
	tick(10)
	assert_true(take_errors().size() <= 1)
	assert_events(["start idle"])
	var invalid: Array[Dictionary] = Appetite.get_invalid()
	assert_equal([invalid.size(), invalid[0].action], [1, "eat"])


func test_a_brain_decides_without_an_agent() -> void:
	var path := write_file("eater.toml", EATER)
	assert_equal(Appetite.decide(path, {"hunger": 80}).choice.action, "eat")
	assert_equal(Appetite.decide(path, {"hunger": 20}).choice.action, "idle")
	var lazy := "actions.idle.weight = 0.9"
	assert_equal(Appetite.decide(path, {"hunger": 80}, lazy).choice.action, "idle")


func test_a_brain_is_described() -> void:
	var base := write_file("base.toml", FORAGER)
	var path := write_file("top.toml", "include = 'base.toml'\ninputs.hunger = [5, 50]")
	var brain: Dictionary = Appetite.describe(path, "groups.fun = true\nconstants.k = 2.5")
	assert_equal(brain.error, "")
	assert_true(brain.files.size() == 2 and base in brain.files and path in brain.files)
	assert_equal([brain.inputs.hunger.min, brain.inputs.hunger.max], [5, 50])
	assert_equal(brain.kinds.food.fields.quality.default, 1)
	assert_equal([brain.actions.eat.kind, brain.actions.eat.steps], ["food", ["walk", "chew"]])
	assert_equal([brain.groups.fun, brain.constants], [true, {"k": 2.5}])
	assert_equal(Appetite.describe("", brain.toml).actions, brain.actions)


func test_describing_a_broken_brain_prints_nothing() -> void:
	var path := write_file("broken.toml", "[actions.eat]\nwhen = 'helth > 1'")
	assert_contains(Appetite.describe(path).error, "broken.toml:2")
	assert_contains(Appetite.describe("res://missing.toml").error, "missing.toml")
