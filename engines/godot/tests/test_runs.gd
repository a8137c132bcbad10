extends "crowd_case.gd"
## Runs, steps, and the order of an agent's signals.

var _signals: Array[String] = []


func test_signals_come_in_order() -> void:
	add_food(10.0)
	var agent := _watch(spawn(FORAGER))
	assert_equal(_signals, [], "nothing is emitted before the tick")
	tick()
	agent.get_run().done()
	tick()
	agent.get_run().done()
	agent.set_enabled(&"eat", false)
	tick()
	var eating := ["start eat", "step walk", "process walk", "step chew", "process chew"]
	assert_equal(_signals, eating + ["end chew done", "start idle", "step idle", "process idle"])


func test_in_one_tick_all_ends_come_before_all_starts() -> void:
	var agents := [spawn_eater(0.0), spawn_eater(0.0)]
	tick()
	take_events()
	for agent: AppetiteAgent in agents:
		agent.get_parent().hunger = 80.0
	tick()
	assert_events(["end idle outscored", "end idle outscored", "start eat", "start eat"])


func test_a_run_describes_its_step() -> void:
	var food := add_food(25.0)
	var agent := spawn(FORAGER)
	tick(3)
	var walk := agent.get_run()
	assert_equal([walk.agent, walk.actor], [agent, agent.get_parent()])
	assert_equal([walk.action, walk.step, walk.step_index], ["eat", "walk", 0])
	assert_equal([walk.kind, walk.target, walk.payload], ["food", food, food])
	assert_equal(walk.target_position, Vector3(25, 0, 0))
	assert_equal([walk.meta, walk.step_meta], [{"color": "teal"}, {}])
	assert_near(walk.score, 0.75)
	assert_false(walk.resumed)
	walk.done()
	tick(4)
	var chew := agent.get_run()
	assert_equal([chew.step, chew.step_index, chew.step_meta], ["chew", 1, {"sound": "crunch"}])
	assert_near(chew.elapsed, 0.6)
	assert_near(chew.step_elapsed, 0.4)


func test_a_run_keeps_its_time_after_any_end() -> void:
	var agent := spawn_eater(80.0)
	tick(3)
	var cancelled := agent.get_run()
	agent.cancel()
	tick(2)
	var replaced := agent.get_run()
	var bytes: PackedByteArray = Appetite.save_state()
	tick(4)
	Appetite.load_state(bytes)
	tick(2)
	var removed := agent.get_run()
	agent.get_parent().free()
	tick()
	assert_near(cancelled.elapsed, 0.2)
	assert_near(replaced.elapsed, 0.5)
	assert_near(removed.step_elapsed, 0.3)


func test_a_sensor_can_read_the_time_of_any_run() -> void:
	var other := spawn("decide.interval = 100\n[actions.idle]")
	other.order(&"idle")
	var agent := spawn(EATER.replace("[0, 100]", "{ lazy = true }"))
	var seen := []
	agent.set_sensor(
		"hunger",
		func(_agent: AppetiteAgent, _target: Variant) -> float:
			seen.append(other.get_run().step_elapsed)
			return 1.0
	)
	tick(3)
	assert_near(seen.back(), 0.3)


func test_a_sensor_that_is_the_first_to_read_a_run_gets_its_time_without_pauses() -> void:
	var other := spawn("decide.interval = 100\n[actions.idle]")
	tick(3)
	other.set_paused(true)
	tick(5)
	other.set_paused(false)
	tick(2)
	var agent := spawn(EATER.replace("[0, 100]", "{ lazy = true }"))
	var seen := []
	agent.set_sensor(
		"hunger",
		func(_agent: AppetiteAgent, _target: Variant) -> float:
			seen.append(other.get_run().step_elapsed)
			return 1.0
	)
	tick()
	assert_near(seen.back(), 0.5)


func test_a_run_with_no_target_or_steps() -> void:
	var agent := spawn_eater(0.0)
	tick()
	var run := agent.get_run()
	assert_equal([run.step, run.kind, run.target, run.payload], ["idle", "", null, null])
	assert_equal(run.target_position, Vector3.INF)


func test_a_stale_run_is_harmless() -> void:
	add_food(10.0)
	var agent := spawn(FORAGER)
	tick()
	var walk := agent.get_run()
	assert_true(walk.is_current())
	walk.done()
	assert_false(walk.is_current())
	walk.done()
	walk.fail()
	tick()
	assert_equal([walk.step, agent.get_run().step], ["walk", "chew"])
	assert_events(["start eat"])


func test_a_run_outlives_its_agent() -> void:
	var agent := spawn_eater(80.0)
	tick()
	var run := agent.get_run()
	agent.get_parent().free()
	var heir := spawn_eater(80.0)
	tick()
	run.done()
	assert_equal([run.agent, run.actor, run.action, run.is_current()], [null, null, "eat", false])
	assert_true(heir.get_run().is_current())


func test_a_failure_moves_on_to_the_next_target() -> void:
	add_food(10.0)
	var far := add_food(50.0)
	var agent := spawn(FORAGER)
	tick()
	agent.get_run().fail()
	tick()
	assert_events(["start eat", "end eat failed", "start eat"])
	assert_equal(agent.get_run().target, far)


func test_a_handler_can_await() -> void:
	add_food(10.0)
	spawn(FORAGER).step_started.connect(_finish_later)
	Appetite.auto_tick = true
	await physics_frames(4)
	assert_events(["start eat"])
	await physics_frames(14)
	assert_events(["end eat done", "start eat"])
	# A coroutine that is still waiting at the end would leak.
	Appetite.auto_tick = false
	await physics_frames(7)


func test_steps_that_finish_at_once_do_not_hang_the_tick() -> void:
	add_food(10.0)
	spawn(FORAGER).step_started.connect(func(run: AppetiteRun) -> void: run.done())
	tick()
	assert_events(["start eat", "end eat done"])


func test_a_run_that_a_handler_ended_is_not_processed() -> void:
	var agent := _watch(spawn_eater(80.0))
	agent.action_started.connect(func(run: AppetiteRun) -> void: run.fail())
	tick()
	assert_contains(_signals, "end eat failed")
	assert_false("process eat" in _signals)


func test_a_handler_that_is_connected_during_a_step_hears_the_next_frame() -> void:
	var agent := spawn("decide.interval = 100\n[actions.idle]")
	tick(3)
	_watch(agent)
	tick(2)
	assert_equal(_signals, ["process idle", "process idle"])


func test_a_handler_that_is_connected_by_name_hears_from_the_next_turn_on() -> void:
	var agent := spawn("decide.interval = 100\n[actions.idle]")
	tick(3)
	agent.connect(
		"action_process", func(run: AppetiteRun, _delta: float) -> void: _signals.append(run.step)
	)
	agent.wake()
	tick(2)
	assert_equal(_signals, ["idle", "idle"])


func test_each_property_of_a_run_is_what_its_getter_gives() -> void:
	add_food(10.0)
	var agent := spawn(FORAGER)
	tick(2)
	agent.get_run().done()
	tick(3)
	var run := agent.get_run()
	var properties := ClassDB.class_get_property_list(&"AppetiteRun", true)
	assert_true(properties.size() > 20)
	for property in properties:
		var given: Variant = run.call("get_" + property.name)
		assert_equal(var_to_str(run.get(property.name)), var_to_str(given), property.name)


func test_a_run_s_time_stops_for_a_pause() -> void:
	var agent := spawn_eater(80.0)
	tick(3)
	var run := agent.get_run()
	agent.set_paused(true)
	tick(5)
	assert_near(run.step_elapsed, 0.2)
	agent.set_paused(false)
	tick(2)
	assert_near(run.step_elapsed, 0.4)
	assert_near(run.elapsed, 0.4)


func test_a_position_that_has_been_read_follows_its_target_at_once() -> void:
	var food := add_food(10.0)
	var target: AppetiteTarget = food.get_node("Target")
	target.dynamic = false
	var agent := spawn(FORAGER)
	tick()
	var run := agent.get_run()
	var move_food := func() -> void: food.position.x += 10.0
	for change: Array in [
		[move_food, 10.0],
		[target.refresh, 20.0],
		[agent.set_goal.bind("food", {target = food, position = Vector2(5, 0)}), 5.0],
		[agent.set_goal.bind("food", {target = food, position = Vector2(6, 0)}), 6.0],
		[agent.remove_goal.bind("food", food), 20.0],
		[target.set_dynamic.bind(true), 20.0],
		[move_food, 30.0],
		[target.set_dynamic.bind(false), 30.0],
		[target.set_enabled.bind(false), INF],
	]:
		assert_equal(run.destination_position, run.target_position)
		change[0].call()
		assert_equal(run.target_position.x, change[1], str(change[0]))


func _finish_later(run: AppetiteRun) -> void:
	await physics_frames(6)
	run.done()


func _watch(agent: AppetiteAgent) -> AppetiteAgent:
	agent.action_started.connect(
		func(run: AppetiteRun) -> void: _signals.append("start %s" % run.action)
	)
	agent.step_started.connect(
		func(run: AppetiteRun) -> void: _signals.append("step %s" % run.step)
	)
	agent.action_process.connect(
		func(run: AppetiteRun, _delta: float) -> void: _signals.append("process %s" % run.step)
	)
	agent.action_ended.connect(
		func(run: AppetiteRun, reason: StringName) -> void:
			_signals.append("end %s %s" % [run.step, reason])
	)
	return agent
