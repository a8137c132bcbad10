extends "crowd_case.gd"
## The warnings for a step that is unlikely ever to finish.

const PATROL := "actions.patrol.steps = ['walk', 'look']"


func test_a_step_that_nothing_performs_is_named_once_beside_the_nodes_that_there_are() -> void:
	for _index in 2:
		var agent := spawn(PATROL)
		_add_step(agent, AppetiteWaitStep.new(), &"walk")
		_add_step(agent, AppetiteWaitStep.new(), &"lok")
	tick(9, 1.0)
	expect_errors(0)
	tick(30, 1.0)
	var errors := take_errors()
	assert_equal(errors.size(), 1)
	assert_contains(errors[0], "step `look` of `patrol`")
	assert_contains(errors[0], "nodes for `lok`, `walk`")


func test_an_action_on_a_target_needs_a_performer_too() -> void:
	add_food(1.0)
	spawn("targets.food = {}\nactions.eat.target = 'food'")
	tick(12, 1.0)
	expect_errors(1, "step `eat` of `eat`")


func test_a_step_that_needs_no_performer_has_no_warning() -> void:
	spawn("actions.idle = {}")
	spawn("actions.nap.steps = [{ name = 'doze', seconds = 100 }]")
	spawn("actions.nap.steps = [{ name = 'doze', timeout = 100 }]")
	spawn("actions.nap = { steps = ['doze'], timeout = 100 }")
	tick(12, 1.0)
	assert_events(["start idle", "start nap", "start nap", "start nap"])
	expect_errors(0)


func test_a_step_that_something_may_perform_has_no_warning() -> void:
	_add_step(spawn(PATROL), AppetiteStep.new(), &"walk")
	for title: String in ["action_started", "step_started", "action_process"]:
		spawn(PATROL).connect(title, func(_run: AppetiteRun, _delta := 0.0) -> void: pass)
	tick(12, 1.0)
	assert_equal(take_events().size(), 4)
	expect_errors(0)


func test_an_exit_step_with_a_timeout_may_last_long() -> void:
	var agent := spawn("actions.sleep = { exit = { name = 'rise', timeout = 30 }, cooldown = 99 }")
	_add_step(agent, AppetiteStep.new(), &"rise")
	tick()
	agent.get_run().done()
	tick(25, 1.0)
	assert_equal(agent.get_run().step, &"rise")
	expect_errors(0)


func _add_step(agent: AppetiteAgent, node: AppetiteStep, step: StringName) -> void:
	node.step = step
	agent.add_child(node)
