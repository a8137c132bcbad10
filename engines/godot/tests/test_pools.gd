extends "crowd_case.gd"
## Agents and targets that leave the tree, stand down or are disabled, and come back.

const SOLDIER := """
decide = { interval = 0, commitment = 1 }
inputs = { courage = [0, 1], sees = { lazy = true } }
groups.loud = true
targets.post = { fields.rank = [0, 1] }
actions.patrol = { target = "post", weight = 0.2 }
actions.grenade.weight = 0.9
actions.shout = { weight = 0.8, groups = ["loud"] }
actions.shoot = { weight = 0.5, consider.sees = "rising", consider.courage = "rising" }
"""
const POST := {target = "gate", position = Vector2(9, 0), fields = {rank = 0.5}, payload = 7}


func test_what_was_set_outlasts_each_way_out_of_the_crowd() -> void:
	var agent := spawn(SOLDIER)
	var actor := agent.get_parent()
	_set_up(agent)
	var cart := Node2D.new()
	add_child(cart)
	for _index in 2:
		remove_child(actor)
		tick()
		_assert_kept(agent)
		add_child(actor)
		_assert_set_up(agent)
		agent.stand_down()
		tick()
		agent.stand_up()
		_assert_set_up(agent)
		actor.reparent(cart)
		actor.reparent(self)
		_assert_set_up(agent)


func test_commands_wait_for_the_tree() -> void:
	var agent := _make_outside(SOLDIER)
	_set_up(agent)
	_assert_kept(agent)
	for command: Callable in [agent.wake, agent.cancel, agent.reset_cooldown.bind("shoot")]:
		assert_equal(command.call(), OK)
	add_child(agent.get_parent())
	_assert_set_up(agent)


func test_commands_wait_for_a_brain_to_be_mended() -> void:
	var agent := add_agent(Person.new(), write_file("soldier.toml", "actions = 3"))
	expect_errors(1)
	_set_up(agent)
	tick()
	write_file("soldier.toml", SOLDIER)
	Appetite.reload_brains()
	_assert_set_up(agent)


func test_what_a_load_has_set_outlasts_a_pool() -> void:
	var saved := spawn(SOLDIER)
	saved.stable_id = "ann"
	_set_up(saved)
	var bytes: PackedByteArray = Appetite.save_state()
	saved.get_parent().free()
	var agent := spawn(SOLDIER)
	agent.stable_id = "ann"
	agent.set_sensor("sees", _see)
	agent.set_enabled("shoot", false)
	Appetite.load_state(bytes)
	agent.stand_down()
	agent.stand_up()
	_assert_set_up(agent)


func test_a_switch_that_was_rolled_back_stays_so() -> void:
	var agent := spawn_eater(80.0)
	var snapshot: AppetiteSnapshot = Appetite.snapshot()
	agent.set_enabled("eat", false)
	Appetite.restore(snapshot)
	agent.stand_down()
	agent.stand_up()
	assert_true(agent.is_enabled("eat"))


func test_waiting_commands_replace_each_other_as_others_do() -> void:
	var agent := _make_outside(FORAGER)
	agent.set_goals("food", [1, 2, 3])
	agent.set_goal("food", {target = 2, position = Vector2(5, 0), fields = {quality = 0.5}})
	agent.set_goals("food", [{target = 2, payload = "pie"}, 3, 4, 5])
	agent.remove_goal("food", 3)
	agent.order("idle")
	agent.order("eat", 2)
	agent.queue_order("eat", 4)
	agent.bar("eat", 9.0, 4)
	agent.bar("eat", 9.0, 5)
	agent.unbar("food", 4)
	add_child(agent.get_parent())
	tick()
	var run := agent.get_run()
	assert_equal([run.target, run.payload, run.target_position.x], [2, "pie", 5])
	assert_equal(agent.get_field("food", 2, "quality"), 0.5)
	assert_equal([agent.get_goals("food"), agent.get_orders().size()], [[2, 4, 5], 1])
	var barred: Array = agent.explain().options.filter(
		func(option: Dictionary) -> bool: return "barred" in option.because
	)
	assert_equal(barred.map(func(option: Dictionary) -> Variant: return option.target), [5])


func test_an_order_may_name_a_target_that_enters_the_tree_later() -> void:
	var agent := _make_outside(FORAGER)
	var food := Food.new()
	agent.order("eat", food)
	add_child(agent.get_parent())
	add_target(food, &"food")
	tick()
	assert_equal([agent.get_run().target, agent.is_ordered()], [food, true])


func test_a_waiting_command_with_a_wrong_name_has_one_error() -> void:
	var agent := _make_outside(EATER)
	agent.set_input("hungr", 1.0)
	agent.set_enabled("eet", false)
	agent.set_goal("fod", 1)
	agent.order("slep")
	assert_true(agent.set_goal("food", {targt = 1}) != OK)
	expect_errors(1, "targt")
	add_child(agent.get_parent())
	tick()
	expect_errors(4)
	agent.stand_down()
	agent.stand_up()
	tick()
	assert_equal(agent.get_action(), &"idle")


func test_a_level_that_leaves_the_tree_keeps_the_goals_on_its_targets() -> void:
	var level := Node.new()
	add_child(level)
	var agent := spawn(FORAGER)
	var food := add_food(10.0)
	agent.get_parent().reparent(level)
	food.reparent(level)
	agent.set_goal("food", {target = food, fields = {quality = 0.5}, follows = true})
	remove_child(level)
	tick()
	food.position.x = 20.0
	add_child(level)
	tick()
	assert_near(agent.get_run().score, 0.4)


func test_orders_memories_and_freed_goals_do_not_come_back() -> void:
	var agent := spawn(FORAGER + "[targets.noise]\nforget = 99")
	var food := Food.new()
	agent.set_goal("noise", Vector2.ONE)
	agent.set_goal("food", food)
	agent.order("idle")
	agent.stand_down()
	food.free()
	agent.stand_up()
	tick()
	assert_equal([agent.get_goals("noise"), agent.get_goals("food")], [[], []])
	assert_false(agent.is_ordered())


func test_standing_down_frees_a_claim_for_good() -> void:
	var target: AppetiteTarget = add_food(10.0).get_node("Target")
	var first := spawn(FORAGER)
	var second := spawn(FORAGER)
	tick()
	first.set_locked(true)
	first.get_parent().process_mode = Node.PROCESS_MODE_DISABLED
	take_events()
	assert_equal(first.stand_down(), OK)
	assert_events(["end eat removed"])
	var actor := first.get_parent()
	actor.process_mode = Node.PROCESS_MODE_INHERIT
	remove_child(actor)
	add_child(actor)
	tick(3)
	assert_equal([target.get_claimants(), first.get_action()], [[second], ""])
	assert_true(first.is_stood_down())
	first.stand_up()
	tick()
	assert_equal([first.get_action(), first.is_stood_down()], ["idle", false])


func test_a_handler_can_stand_its_agent_down_or_up_or_free_it() -> void:
	var agent := spawn_eater(80.0)
	agent.action_started.connect(agent.stand_down.unbind(1), CONNECT_ONE_SHOT)
	agent.action_ended.connect(agent.stand_up.unbind(2), CONNECT_ONE_SHOT)
	tick(2)
	assert_events(["start eat", "end eat removed", "start eat"])
	Appetite.action_ended.connect(_take_actor_out, CONNECT_ONE_SHOT)
	agent.stand_down()
	tick()
	assert_equal(Appetite.get_agents(), [])


func test_an_agent_that_stands_up_is_a_target_again() -> void:
	var brain := "targets.friend.agents = true\nactions.greet.target = 'friend'"
	var friend := spawn(brain)
	add_target(friend.get_parent(), &"friend").dynamic = false
	var agent := spawn(brain)
	tick()
	friend.stand_down()
	friend.stand_up()
	tick(3)
	assert_equal(agent.get_run().target, friend.get_parent())


func test_a_disabled_target_is_not_chosen_until_it_is_back() -> void:
	var food := add_food(10.0)
	food.get_node("Target").dynamic = false
	var agent := spawn(FORAGER)
	tick()
	var bytes: PackedByteArray = Appetite.save_state()
	food.process_mode = Node.PROCESS_MODE_DISABLED
	assert_equal([Appetite.get_targets("food"), agent.get_nearest("food", 1)], [[], []])
	food.get_node("Target").set_field("quality", 0.5)
	tick()
	assert_events(["start eat", "end eat target_lost", "start idle"])
	Appetite.load_state(bytes)
	tick()
	assert_equal(agent.get_action(), &"idle", "a load does not bring it back")
	food.process_mode = Node.PROCESS_MODE_INHERIT
	tick()
	assert_near(agent.get_run().score, 0.45)


func test_a_target_that_enters_disabled_is_not_chosen_unless_its_own_mode_differs() -> void:
	var food := Food.new()
	food.process_mode = Node.PROCESS_MODE_DISABLED
	var target := add_target(food, &"food")
	var agent := spawn(FORAGER)
	tick()
	assert_equal(agent.get_action(), &"idle")
	target.process_mode = Node.PROCESS_MODE_PAUSABLE
	agent.process_mode = Node.PROCESS_MODE_ALWAYS
	get_tree().paused = true
	tick()
	assert_equal(agent.get_action(), &"eat", "a target that is only paused stays")


func test_a_level_that_is_disabled_as_a_whole_goes_on_where_it_was() -> void:
	var food := add_food(10.0)
	var agent := spawn(FORAGER)
	agent.set_goal("food", food)
	tick()
	process_mode = Node.PROCESS_MODE_DISABLED
	tick(3)
	agent.explain()
	process_mode = Node.PROCESS_MODE_INHERIT
	tick(3)
	assert_events(["start eat"])
	assert_equal(agent.get_goals("food"), [food])


func _make_outside(toml: String) -> AppetiteAgent:
	var agent := AppetiteAgent.new()
	agent.brain_file = write_file("outside.toml", toml)
	Person.new().add_child(agent)
	return agent


func _set_up(agent: AppetiteAgent) -> void:
	var answers := [
		agent.set_input("courage", 1.0),
		agent.set_sensor("sees", _see),
		agent.set_enabled("grenade", false),
		agent.set_enabled("loud", false),
		agent.set_goal("post", POST),
		agent.set_facing(Vector2.UP),
	]
	assert_true(answers.all(func(answer: Error) -> bool: return answer == OK))


func _assert_kept(agent: AppetiteAgent) -> void:
	assert_equal([agent.get_input("courage"), agent.get_goals("post")], [1, ["gate"]])
	assert_equal([agent.is_enabled("grenade"), agent.is_enabled("shoot")], [false, true])


func _assert_set_up(agent: AppetiteAgent) -> void:
	tick()
	assert_equal(agent.get_action(), &"shoot")
	_assert_kept(agent)
	assert_equal(agent.get_field("post", "gate", "rank"), 0.5)
	agent.order("patrol", "gate")
	assert_equal([agent.get_run().target_position.x, agent.get_run().payload], [9, 7])


func _see(_agent: AppetiteAgent, _target: Variant) -> bool:
	return true


func _take_actor_out(run: AppetiteRun, _reason: StringName) -> void:
	remove_child(run.actor)
	run.actor.queue_free()
