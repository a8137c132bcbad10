extends "crowd_case.gd"
## Timed steps, exit steps, needs, partners and orders.

const HAULER := """
decide.interval = 0
targets = { crate.capacity = 1, shelf.capacity = 1 }
[actions.haul]
target = "crate"
needs.shelf.count = 2
steps = ["fetch", { name = "carry", to = "shelf", exit = "put_down" }]
cooldown = 100
"""
const TALKER := """
decide.interval = 0
inputs.hunger = [0, 100]
targets.person.agents = true
[actions.chat]
target = "person"
when = "hunger > 0"
partner = "listen"
[actions.listen]
target = "person"
invited = true
"""
const WORKER := """
decide.interval = 0
inputs.hunger = [0, 100]
targets.tree = {}
actions.idle = {}
actions.chop = { target = "tree", invited = true }
actions.eat = { priority = 2, when = "hunger > 50" }
"""


class Witness:
	extends AppetiteStep

	var ends: Array[StringName] = []

	func _end(_run: AppetiteRun, reason: StringName) -> void:
		ends.append(reason)


var _shelves: Array[Node2D] = []
var _dropped: Array[Array] = []


func test_the_move_step_walks_to_the_first_pick_that_is_held() -> void:
	var agent := _hauler()
	var move := AppetiteMoveStep.new()
	move.speed = 50.0
	_add_step(agent, move, &"carry")
	tick()
	assert_equal(agent.get_run().needs, {"shelf": _shelves})
	assert_equal(agent.get_run().destination, get_node("Crate"))
	agent.get_run().done()
	var carry := agent.get_run()
	assert_equal(carry.destination, _shelves[0])
	assert_equal(carry.release("shelf", _shelves[0]), OK)
	assert_equal([carry.destination, carry.target], [_shelves[1], get_node("Crate")])
	tick(20)
	assert_near(agent.get_actor_node().position.x, -40.0, 1.0)
	assert_events(["start haul", "end haul done"])


func test_a_stale_run_releases_nothing_and_a_used_up_pick_can_be_released() -> void:
	var agent := _hauler()
	tick()
	var fetch := agent.get_run()
	fetch.done()
	fetch.release("shelf", _shelves[1])
	_shelves[0].get_node("Target").enabled = false
	agent.release("shelf", _shelves[0])
	tick()
	assert_equal(agent.get_run().needs, {"shelf": [_shelves[1]]})
	assert_events(["start haul"])


func test_an_exit_step_is_performed_and_the_step_before_it_hears_why() -> void:
	var agent := _hauler()
	var carry: Witness = _add_step(agent, Witness.new(), &"carry")
	var put_down: Witness = _add_step(agent, Witness.new(), &"put_down")
	assert_contains(put_down._get_known_steps(), "put_down")
	_cancel_while_carrying(agent)
	tick(5)
	var run := agent.get_run()
	assert_equal([run.step, run.exit_reason, carry.ends], ["put_down", "cancelled", ["cancelled"]])
	assert_events(["start haul"])
	run.done()
	tick()
	assert_equal(put_down.ends, ["cancelled"])


func test_an_exit_step_that_nothing_performs_is_skipped() -> void:
	var agent := _hauler()
	_add_step(agent, Witness.new(), &"carry")
	_cancel_while_carrying(agent)
	tick()
	assert_events(["start haul", "end haul cancelled"])


func test_an_exit_step_waits_for_a_script_that_listens() -> void:
	var agent := _hauler()
	agent.step_started.connect(func(_run: AppetiteRun) -> void: pass)
	_cancel_while_carrying(agent)
	tick(5)
	assert_equal(agent.get_run().step, &"put_down")
	expect_errors(0)
	tick(15, 1.0)
	expect_errors(1, "exit step `put_down` of `haul`")


func test_an_exit_step_with_nowhere_left_to_walk_ends_quietly() -> void:
	var agent := _hauler()
	_add_step(agent, AppetiteMoveStep.new(), &"put_down")
	tick()
	agent.get_run().done()
	get_node("Crate").free()
	tick(2)
	assert_events(["start haul", "end haul target_lost"])


func test_an_animation_does_not_cut_a_timed_step_short() -> void:
	var sprite := AnimatedSprite2D.new()
	sprite.sprite_frames = SpriteFrames.new()
	sprite.sprite_frames.set_animation_loop(&"default", false)
	var agent := spawn("actions.nap.steps = [{ name = 'default', seconds = 1 }]", sprite)
	_add_step(agent, AppetiteAnimationStep.new(), &"default")
	tick()
	sprite.stop()
	tick(5)
	assert_events(["start nap"])


func test_timed_steps_take_their_time_with_no_handler() -> void:
	var agent := spawn(
		"""
		[actions.nap]
		steps = [{ name = "doze", seconds = 1 }]
		exit = { name = "stretch", seconds = 2 }
		"""
	)
	tick(9)
	var run := agent.get_run()
	assert_equal([run.step, run.step_seconds, run.finishes_by_itself], ["doze", 1, true])
	tick(20)
	assert_equal([agent.get_run().step, agent.get_run().step_seconds], ["stretch", 2])
	tick(2)
	assert_events(["start nap", "end nap done"])


func test_a_party_outlasts_a_save_and_is_abandoned_with_its_leader() -> void:
	var ann := _talker("Ann", 1.0)
	var bob := _talker("Bob", 0.0)
	tick()
	assert_equal([ann.get_run().leader, bob.get_run().leader], [null, ann])
	var bytes := _save_and_clear()
	bob = _talker("Bob", 0.0)
	ann = _talker("Ann", 1.0)
	Appetite.load_state(bytes)
	tick()
	assert_equal([bob.get_run().leader, ann.get_party()], [ann, [bob, ann]])
	take_events()
	ann.get_actor_node().hunger = 0.0
	ann.cancel()
	tick()
	assert_events(["end chat cancelled", "end listen abandoned"])


func test_a_save_keeps_picks_and_orders_under_new_ids() -> void:
	var agent := _hauler()
	tick()
	agent.get_run().done()
	agent.queue_order("haul", _add_place("Spare", &"crate", 90.0), 3)
	var bytes := _save_and_clear()
	var spare := _add_place("Spare", &"crate", 90.0)
	agent = _hauler()
	Appetite.load_state(bytes)
	assert_equal(agent.get_run().needs, {"shelf": _shelves})
	assert_equal(agent.get_run().destination, _shelves[0])
	assert_equal(agent.get_orders(), [{"action": &"haul", "target": spare, "priority": 3.0}])


func test_a_dropped_order_is_signalled_and_leaves_the_run_alone() -> void:
	var agent := spawn(WORKER)
	var tree := _add_place("Oak", &"tree", 1.0)
	agent.order_dropped.connect(_on_order_dropped)
	Appetite.order_dropped.connect(_on_order_dropped)
	tick()
	var idle := agent.get_run()
	agent.queue_order("chop", tree)
	tree.get_node("Target").enabled = false
	tick(2)
	assert_equal(_dropped, [[agent, "chop", tree], ["chop", tree]])
	assert_true(idle.is_current())
	assert_events(["start idle"])


func test_orders_queue_give_way_to_a_higher_priority_and_are_cancelled() -> void:
	var agent := spawn(WORKER)
	var oak := _add_place("Oak", &"tree", 1.0)
	var elm := _add_place("Elm", &"tree", 2.0)
	agent.order("chop", oak, 1)
	agent.queue_order("chop", elm)
	tick()
	assert_equal(agent.get_run().target, oak)
	assert_equal(agent.get_orders(), [{"action": &"chop", "target": elm, "priority": null}])
	agent.get_actor_node().hunger = 80.0
	tick()
	assert_equal([agent.get_action(), agent.get_orders().size()], ["eat", 2])
	assert_equal(agent.order("chop", oak, "high"), ERR_INVALID_PARAMETER)
	expect_errors(1, "priority")
	agent.cancel_all()
	assert_equal([agent.get_action(), agent.get_orders()], ["", []])


func test_a_consumed_goal_takes_its_payload_with_it() -> void:
	var agent := spawn("targets.noise = {}\nactions.look = { target = 'noise', consumes = true }")
	agent.set_goal("noise", {target = "bang", payload = 7})
	tick()
	var look := agent.get_run()
	look.done()
	agent.set_goal("noise", "bang")
	tick()
	assert_equal([look.payload, agent.get_run().payload], [7, "bang"])


func _on_order_dropped(...arguments: Array) -> void:
	_dropped.append(arguments)


func _hauler() -> AppetiteAgent:
	_add_place("Crate", &"crate", 5.0)
	_shelves = [_add_place("Near", &"shelf", 20.0), _add_place("Far", &"shelf", -40.0)]
	var person := Person.new()
	person.name = "Hauler"
	return spawn(HAULER, person)


func _talker(title: String, hunger: float) -> AppetiteAgent:
	var person := Person.new()
	person.name = title
	person.hunger = hunger
	add_target(person, &"person")
	return spawn(TALKER, person)


func _cancel_while_carrying(agent: AppetiteAgent) -> void:
	tick()
	agent.get_run().done()
	tick()
	agent.cancel()


func _add_place(title: String, kind: StringName, x: float) -> Node2D:
	var place := Node2D.new()
	place.name = title
	place.position.x = x
	add_target(place, kind)
	return place


func _add_step(agent: AppetiteAgent, node: AppetiteStep, step: StringName) -> AppetiteStep:
	node.step = step
	agent.add_child(node)
	return node


func _save_and_clear() -> PackedByteArray:
	var bytes: PackedByteArray = Appetite.save_state()
	for child in get_children():
		child.free()
	return bytes
