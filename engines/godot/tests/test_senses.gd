# gdlint: disable=max-public-methods
extends "crowd_case.gd"
## Facing, sight, memories, hearing and measures.

const GUARD := """
decide = { interval = 0, commitment = 1 }
actions.idle.weight = 0.1
actions.attack = { target = "intruder", require = "seen" }
actions.search = { target = "intruder", weight = 0.5, when = "not seen", consumes = true }
[targets.intruder]
fields = { loud = {}, in_view = { lazy = true, default = 1 } }
sight = { range = 20, angle = 90, when = "target.in_view" }
forget = 3
"""


class Watchman:
	extends Node2D
	var is_blind := false

	func _sense_in_view(_intruder: Node2D) -> bool:
		return not is_blind


class Tracker:
	extends Node2D
	var asked := []

	func _sense_reachable(noise: Variant, where: Vector2) -> bool:
		asked = [noise, where]
		return true


class Captain:
	extends Node2D
	var reads := 0
	var threat: float:
		get:
			reads += 1
			return 99.0


class Soldier:
	extends Captain
	var strength := 2.0
	var company: float:
		get:
			reads += 1
			return 99.0


class Elder:
	extends Node2D
	var age := 70.0
	var seen := 1.0
	var ahead := 2.0
	var awareness := 3.0


func test_a_2d_actor_faces_along_x_as_it_is_turned_or_flipped() -> void:
	var guard := _guard()
	var thief := _thief(Vector2(0, 10))
	assert_false(_sees(guard, thief))
	guard.get_actor_node().rotation = PI / 2.0
	assert_true(_sees(guard, thief))
	guard.get_actor_node().scale.x = -1.0
	assert_false(_sees(guard, thief))
	guard.front = Vector3.LEFT
	assert_true(_sees(guard, thief))
	guard.get_actor_node().scale = Vector2.ZERO
	tick()


func test_a_3d_actor_faces_forward_unless_its_front_says_otherwise() -> void:
	var guard := spawn(GUARD, Node3D.new())
	var thief := Node3D.new()
	thief.position.z = -10.0
	add_target(thief, &"intruder").set_field("in_view", true)
	assert_true(_sees(guard, thief))
	guard.front = Vector3.MODEL_FRONT
	assert_false(_sees(guard, thief))
	guard.get_actor_node().look_at(thief.position, Vector3.UP, true)
	assert_true(_sees(guard, thief))


func test_a_facing_that_is_set_wins_and_outlasts_a_save_and_a_snapshot() -> void:
	var guard := _guard()
	var thief := _thief(Vector2(-10, 0))
	assert_equal(guard.set_facing(Vector2.LEFT), OK)
	assert_true(_sees(guard, thief))
	var bytes := Appetite.save_state()
	var snapshot := Appetite.snapshot()
	for go_back: Callable in [Appetite.load_state.bind(bytes), Appetite.restore.bind(snapshot)]:
		guard.set_facing(null)
		assert_false(_sees(guard, thief))
		go_back.call()
		assert_true(_sees(guard, thief))
	for wrong: Variant in [Vector2.ZERO, Vector3(NAN, 0, 0), "left"]:
		assert_equal(guard.set_facing(wrong), ERR_INVALID_PARAMETER)
		expect_errors(1, "facing")
	assert_true(_sees(guard, thief))


func test_the_move_step_walks_to_the_last_known_position_and_turns_its_front() -> void:
	var guard := _guard()
	var thief := _thief(Vector2(10, 0))
	var move := AppetiteMoveStep.new()
	move.step = &"search"
	move.speed = 10.0
	move.turn_speed = TAU
	guard.add_child(move)
	tick()
	thief.position = Vector2(-50, 50)
	guard.front = Vector3.DOWN
	tick()
	var run := guard.get_run()
	assert_equal([run.action, run.target], ["search", thief])
	assert_equal(run.target_position, Vector3(10, 0, 0))
	assert_equal([run.memory.position, run.memory.seen], [Vector2(10, 0), false])
	assert_near(run.memory.age, 0.1)
	tick(12)
	assert_near(guard.get_actor_node().position.distance_to(Vector2(10, 0)), 0.0, 1.01)
	assert_near(guard.get_actor_node().rotation, PI / 2.0)
	assert_contains(take_events(), "end search done")
	assert_equal(guard.get_memories("intruder"), [])


func test_a_locked_walk_to_a_memory_that_fades_fails_quietly() -> void:
	var guard := spawn(GUARD.replace(", consumes = true", ", locked = true"))
	var move := AppetiteMoveStep.new()
	move.step = &"search"
	guard.add_child(move)
	Appetite.emit("intruder", Vector2(-100, 0), 200)
	tick(35)
	assert_contains(take_events(), "end search failed")


func test_a_search_goes_on_when_the_node_is_freed_and_through_a_save() -> void:
	var guard := _guard()
	var thief := _lose_sight_of_a_thief(guard)
	thief.free()
	tick(3)
	assert_events([])
	var bytes := Appetite.save_state()
	guard.get_actor_node().free()
	guard = _guard()
	_thief(Vector2(-15, 0))
	assert_equal(Appetite.load_state(bytes), OK)
	tick()
	assert_events(["end search removed", "resume search"])
	var memory: Dictionary = guard.get_memories("intruder")[0]
	assert_equal([memory.target, memory.position], [null, Vector2(10, 0)])
	assert_equal(guard.get_run().destination_position, Vector3(10, 0, 0))
	assert_equal(guard.explain().choice.action, "search")


func test_a_node_that_is_freed_in_sight_is_lost() -> void:
	var guard := _guard()
	var thief := _thief(Vector2(10, 0))
	tick()
	thief.free()
	tick()
	assert_events(["start attack", "end attack target_lost", "start idle"])
	assert_equal(guard.get_memories("intruder"), [])


func test_a_target_that_was_switched_off_is_still_the_one_that_is_remembered() -> void:
	var guard := _guard()
	var thief := _lose_sight_of_a_thief(guard)
	thief.get_node("Target").enabled = false
	tick(15)
	assert_equal(guard.get_goals("intruder"), [thief])
	thief.get_node("Target").enabled = true
	thief.position.x = 5.0
	assert_true(_sees(guard, thief))
	assert_equal(guard.get_memories("intruder").size(), 1)


func test_a_node_from_a_pool_is_not_the_one_that_is_remembered() -> void:
	var guard := _guard()
	var thief := _lose_sight_of_a_thief(guard)
	Appetite.emit("intruder", thief, 100)
	remove_child(thief)
	add_child(thief)
	tick()
	assert_equal([guard.get_memory("intruder", thief), guard.get_goals("intruder")], [{}, [null]])


func test_a_footstep_adds_to_a_memory_of_those_in_earshot() -> void:
	var near := _guard(Vector2(100, 0))
	var far := _guard()
	var thief := _thief(Vector2(-5, 0))
	thief.position.x = 95.0
	for _step in 2:
		assert_equal(Appetite.emit("intruder", thief, 8, 0.25), OK)
	var memory := near.get_memory("intruder", thief)
	assert_equal([memory.awareness, memory.position, memory.age], [0.5, Vector2(95, 0), 0])
	assert_equal(far.get_memories("intruder"), [])
	assert_equal(Appetite.forget("intruder", thief), OK)
	assert_equal(near.get_memories("intruder"), [])


func test_a_noise_is_any_value_and_comes_back_with_a_save_and_a_snapshot() -> void:
	var guard := _guard()
	var bang := {target = "bang", position = Vector2(-5, 0), fields = {loud = 0.5}}
	Appetite.emit("intruder", bang, 10)
	tick()
	assert_equal([guard.get_run().target, guard.get_run().payload], ["bang", "bang"])
	var bytes := Appetite.save_state()
	var snapshot := Appetite.snapshot()
	for go_back: Callable in [Appetite.restore.bind(snapshot), Appetite.load_state.bind(bytes)]:
		guard.remove_goals("intruder")
		tick(15)
		go_back.call()
		tick(15)
		assert_equal(guard.get_goals("intruder"), ["bang"])
		assert_equal(guard.get_field("intruder", "bang", "loud"), 0.5)


func test_what_has_faded_is_let_go() -> void:
	var guard := spawn("decide.interval = 0\ntargets.noise.forget = 1\nactions.idle = {}")
	var things := [RefCounted.new(), RefCounted.new()]
	var held := things.map(weakref)
	Appetite.emit("noise", {target = things[0], position = Vector2.ONE}, 10)
	guard.set_goal("noise", {target = 1, payload = things[1]})
	things.clear()
	tick(5)
	assert_true(held[0].get_ref() != null and held[1].get_ref() != null)
	tick(20)
	assert_equal([held[0].get_ref(), held[1].get_ref()], [null, null])


func test_a_shout_passes_a_memory_on_even_of_what_is_gone() -> void:
	var guard := _guard()
	var near := _guard(Vector2(0, 50))
	var far := _guard(Vector2(0, 90))
	var thief := _lose_sight_of_a_thief(guard)
	assert_equal(far.tell("intruder", thief, 100), OK)
	assert_equal(guard.tell("intruder", thief, 60), OK)
	assert_equal(near.get_memory("intruder", thief).position, Vector2(10, 0))
	assert_equal(far.get_memories("intruder"), [])
	thief.free()
	assert_equal(guard.get_run().tell(100), OK)
	assert_equal(far.get_memories("intruder")[0].position, Vector2(10, 0))


func test_set_goals_removes_only_the_memories_that_it_made() -> void:
	var guard := _guard()
	var thief := _thief(Vector2(10, 0))
	guard.set_goal("intruder", thief)
	Appetite.emit("intruder", Vector2(1, 1), 10)
	Appetite.emit("intruder", Vector2(2, 2), 10)
	guard.set_goals("intruder", [thief, Vector2(2, 2), "tip"])
	tick()
	guard.set_goals("intruder", [], false)
	assert_equal(guard.get_goals("intruder"), [thief, Vector2(1, 1), Vector2(2, 2)])
	guard.remove_goal("intruder", Vector2(1, 1))
	assert_equal(guard.get_goals("intruder"), [thief, Vector2(2, 2)])
	guard.remove_goals("intruder")
	assert_equal(guard.get_goals("intruder"), [])


func test_a_goal_that_is_a_memory_outlasts_its_node_with_its_payload() -> void:
	var guard := _guard()
	var thief := _thief(Vector2(-10, 0))
	guard.set_goal("intruder", {target = thief, payload = "tip"})
	thief.free()
	tick(3)
	Appetite.load_state(Appetite.save_state())
	tick()
	assert_events(["start search", "end search removed", "resume search"])
	assert_equal(guard.get_run().payload, "tip")


func test_a_memory_that_is_seen_is_not_consumed_and_keeps_its_payload() -> void:
	var guard := spawn(GUARD.replace('require = "seen"', 'require = "seen", consumes = true'))
	guard.set_goal("intruder", {target = _thief(Vector2(10, 0)), payload = "tip"})
	tick()
	guard.get_run().done()
	tick()
	assert_events(["start attack", "end attack done", "start attack"])
	assert_equal(guard.get_run().payload, "tip")


func test_a_sensor_that_takes_a_position_answers_for_what_is_gone() -> void:
	var tracker := Tracker.new()
	var agent := spawn(
		"""
		decide.interval = 0
		targets.noise = { forget = 5, fields.reachable.lazy = true }
		actions.look = { target = "noise", when = "target.reachable" }
		""",
		tracker
	)
	var crate := Node2D.new()
	crate.position = Vector2(3, 4)
	add_child(crate)
	Appetite.emit("noise", crate, 10)
	tick()
	assert_equal(tracker.asked, [crate, Vector2(3, 4)])
	crate.free()
	tick(2)
	assert_equal([tracker.asked, agent.get_action()], [[null, Vector2(3, 4)], "look"])


func test_an_explanation_says_why_a_target_is_not_seen() -> void:
	var guard := spawn(GUARD, Watchman.new())
	guard.get_actor_node().is_blind = true
	var thief := _thief(Vector2.ZERO)
	var reasons := {"too_far": 30.0, "outside_cone": -5.0, "when": 5.0}
	for reason: String in reasons:
		thief.position.x = reasons[reason]
		assert_equal(guard.explain_sight("intruder", thief).unseen, reason)
	var sight: Dictionary = guard.explain().sights[0]
	assert_equal([sight.target, sight.distance], [thief, 5])
	assert_true(sight.summary.begins_with("Thief is not in sight"), sight.summary)
	assert_contains(sight.because, "in_view")
	guard.get_actor_node().is_blind = false
	assert_equal(guard.explain_sight("intruder", thief).unseen, "")


func test_measures_are_explained_and_not_read_from_properties() -> void:
	var soldiers := [Soldier.new(), Soldier.new()]
	for soldier: Soldier in soldiers:
		add_target(soldier, &"enemy")
	soldiers[1].strength = 3.0
	var captain := Captain.new()
	var agent := spawn(
		"""
		inputs.threat = { range = [0, 10], over = "enemy", sum = "target.strength" }
		targets.enemy.fields = { strength = [0, 5], company = { range = [0, 5], over = "enemy" } }
		actions.flee.consider.threat = "rising"
		actions.hit = { target = "enemy", consider.company.input = "target.company" }
		""",
		captain
	)
	tick()
	assert_equal([agent.get_run().score, agent.get_inputs()], [0.5, {"threat": 5.0}])
	var explanation := agent.explain()
	var measure: Dictionary = explanation.measures[0]
	assert_equal([measure.name, measure.value, measure.count], ["threat", 5, 2])
	assert_equal(measure.contributors[0].target, soldiers[1])
	assert_equal(explanation.options[1].measures[0].contributors[0].target, soldiers[1])
	assert_equal([captain.reads, soldiers[0].reads], [0, 0])
	assert_equal(agent.set_input("threat", 1), ERR_INVALID_PARAMETER)
	expect_errors(1, "measured")
	agent.actor = add_food(0.0)
	assert_equal(agent.get_warnings(), [])


func test_a_resource_reads_its_own_inputs_that_are_named_as_a_memory_s_values() -> void:
	var action := AppetiteAction.new()
	action.name = &"reminisce"
	action.target_kind = &"food"
	action.start_when = "age == 70 and seen == 1 and ahead == 2 and awareness == 3"
	var brain := AppetiteBrain.new()
	brain.actions = [action]
	add_food(1.0)
	var agent := add_agent(Elder.new(), brain)
	tick()
	assert_equal([agent.get_action(), agent.get_inputs().size()], ["reminisce", 4])


func test_a_bad_noise_is_refused_and_a_level_with_no_agents_is_quiet() -> void:
	assert_equal(Appetite.emit("intruder", Vector2.ONE, 10), OK)
	var guard := _guard()
	spawn(FORAGER)
	var mistakes := {
		"intruder": ["intrudr", Vector2.ONE, 10],
		"forget": ["food", Vector2.ONE, 10],
		"no position": ["intruder", "bang", 10],
		"`target`": ["intruder", null, 10],
		"payload": ["intruder", {target = Vector2.ONE, payload = 1}, 10],
		"loud": ["intruder", {target = Vector2.ONE, fields = {lod = 1}}, 10],
		"radius": ["intruder", Vector2.ONE, NAN],
		"awareness": ["intruder", Vector2.ONE, 10, 2],
	}
	for word: String in mistakes:
		assert_equal(Appetite.callv("emit", mistakes[word]), ERR_INVALID_PARAMETER, word)
		expect_errors(1, word)
	assert_equal(guard.get_memories("intruder"), [])


func _guard(at := Vector2.ZERO) -> AppetiteAgent:
	var actor := Node2D.new()
	actor.name = "Guard%d" % at.length()
	actor.position = at
	return spawn(GUARD, actor)


func _thief(at: Vector2) -> Node2D:
	var thief := Node2D.new()
	thief.name = "Thief"
	thief.position = at
	add_target(thief, &"intruder").set_field("in_view", true)
	return thief


func _sees(guard: AppetiteAgent, thief: Node) -> bool:
	tick()
	return guard.get_memory("intruder", thief).get("seen", false)


## The guard then searches at (10, 0).
func _lose_sight_of_a_thief(guard: AppetiteAgent) -> Node2D:
	var thief := _thief(Vector2(10, 0))
	tick()
	thief.position.x = -10.0
	tick()
	assert_equal(guard.get_action(), "search")
	take_events()
	return thief
