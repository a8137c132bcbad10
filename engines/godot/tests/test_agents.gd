extends "crowd_case.gd"
## Agents: joining, leaving, and how their inputs are read.


class Counted:
	extends Node
	var reads := 0
	var hunger: float:
		get:
			reads += 1
			return 80.0


class Typed:
	extends Node
	var coins := 3
	var armed := true


class Eager:
	extends Person

	func _ready() -> void:
		$Agent.order(&"eat")


func test_it_follows_the_property_of_its_parent() -> void:
	var agent := spawn_eater(10.0)
	assert_equal(agent.get_run(), null)
	assert_equal(agent.get_action(), &"")
	tick()
	agent.get_parent().hunger = 80.0
	tick()
	assert_events(["start idle", "end idle outscored", "start eat"])
	assert_equal(agent.get_inputs(), {"hunger": 80.0})
	assert_equal(agent.get_actor_node(), agent.get_parent())


func test_another_node_can_be_the_actor() -> void:
	var person := Person.new()
	person.hunger = 80.0
	add_child(person)
	var agent := AppetiteAgent.new()
	agent.brain_file = write_file("eater.toml", EATER)
	agent.actor = person
	add_child(agent)
	tick()
	assert_equal(agent.get_action(), &"eat")
	assert_equal(agent.get_run().actor, person)


func test_integers_and_booleans_are_inputs() -> void:
	var agent := spawn("inputs = { coins = [0, 9], armed = [0, 1] }\n[actions.idle]", Typed.new())
	tick()
	assert_equal(agent.get_input("coins"), 3)
	assert_equal(agent.get_input("armed"), 1)


func test_an_input_that_was_set_is_no_longer_read() -> void:
	var agent := spawn_eater(80.0)
	assert_equal(agent.set_input("hunger", 5.0), OK)
	tick(3)
	assert_events(["start idle"])
	assert_equal(agent.get_input("hunger"), 5)


func test_a_shared_input_is_set_once_for_all() -> void:
	var brain := EATER.replace("[0, 100]", "{ range = [0, 100], shared = true }")
	spawn(brain)
	spawn(brain)
	Appetite.set_shared("hunger", 80.0)
	tick()
	assert_events(["start eat", "start eat"])
	assert_equal(Appetite.get_shared("hunger"), 80)


func test_only_agents_that_are_due_are_read() -> void:
	var counted := Counted.new()
	var agent := spawn(EATER.replace("interval = 0", "interval = 1"), counted)
	tick()
	counted.reads = 0
	tick(50)
	assert_equal(counted.reads, 5, "five seconds hold five turns")
	agent.wake()
	tick(1, 0.0)
	assert_equal(counted.reads, 6)


func test_a_budget_limits_the_turns_of_a_tick() -> void:
	for _index in 5:
		spawn_eater(80.0)
	Appetite.budget = 2
	tick()
	assert_events(["start eat", "start eat"])
	assert_equal(Appetite.get_stats().turns, 2)
	tick(2)
	assert_equal(take_events().size(), 3)


func test_commands_work_in_ready() -> void:
	var agent := spawn(EATER, Eager.new())
	tick()
	assert_events(["start eat"])
	assert_true(agent.is_ordered())


func test_it_leaves_with_the_tree_and_comes_back() -> void:
	var agent := spawn_eater(80.0)
	var person := agent.get_parent()
	tick()
	assert_equal(Appetite.get_agent(agent.get_id()), agent)
	remove_child(person)
	assert_events(["start eat", "end eat removed"])
	assert_equal(agent.get_id(), -1)
	assert_equal(agent.explain(), {})
	assert_equal(Appetite.get_agents(), [])
	add_child(person)
	tick()
	assert_events(["start eat"])


func test_agents_are_listed_in_order_of_creation() -> void:
	var agents := [spawn_eater(1.0), spawn_eater(2.0), spawn_eater(3.0)]
	assert_equal(Appetite.get_agents(), agents)
	assert_true(agents[0].get_id() < agents[1].get_id())
	assert_equal(Appetite.get_agent(12345), null)


func test_the_seed_decides_the_draws() -> void:
	var first := _draws(1)
	assert_equal(_draws(1), first)
	assert_true(_draws(2) != first)


func test_a_handler_sees_the_time_of_its_own_tick() -> void:
	var times := []
	spawn_eater(80.0).action_started.connect(
		func(_run: AppetiteRun) -> void: times.append(Appetite.get_stats().time)
	)
	tick(1, 0.5)
	assert_equal(times, [0.5])


func test_the_monitors_count_agents_and_turns() -> void:
	spawn_eater(80.0)
	spawn_eater(80.0).set_paused(true)
	tick(2)
	assert_equal(Performance.get_custom_monitor(&"appetite/agents"), 2)
	assert_equal(Performance.get_custom_monitor(&"appetite/turns"), 1)
	assert_true(Performance.get_custom_monitor(&"appetite/tick_ms") > 0.0)
	assert_equal(Appetite.get_stats().agents, 2)
	assert_near(Appetite.get_stats().time, 0.2)


func _draws(crowd_seed: int) -> Array[StringName]:
	Appetite.reset()
	Appetite.auto_tick = false
	Appetite.seed = crowd_seed
	var agent := spawn("decide.variety = 1\n[actions.sing]\n[actions.dance]")
	var actions: Array[StringName] = []
	for _index in 20:
		tick()
		actions.append(agent.get_action())
		agent.cancel()
	agent.get_parent().free()
	return actions
