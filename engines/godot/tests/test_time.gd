extends "crowd_case.gd"
## The crowd's clock follows the engine's, and stops with it.

const FRAME := 1.0 / 60.0

var _agent: AppetiteAgent
var _processed := 0.0


func before_each() -> void:
	super()
	Appetite.auto_tick = true
	_agent = spawn_eater(80.0)
	await physics_frames()
	_agent.action_process.connect(_add_time)


func test_it_ticks_once_in_each_physics_frame() -> void:
	await _assert_pace(1.0)


func test_it_stops_without_auto_tick() -> void:
	Appetite.auto_tick = false
	await _assert_pace(0.0)


func test_it_follows_the_time_scale() -> void:
	for time_scale: float in [4.0, 0.25, 0.0]:
		Engine.time_scale = time_scale
		await physics_frames()
		await _assert_pace(time_scale)


func test_pausing_the_tree_pauses_it() -> void:
	get_tree().paused = true
	_agent.get_parent().hunger = 0.0
	await _assert_pace(0.0)
	assert_events(["start eat"])
	get_tree().paused = false
	await physics_frames()
	assert_events(["end eat lapsed", "start idle"])


func test_an_agent_that_always_processes_ignores_the_pause() -> void:
	_agent.get_parent().process_mode = Node.PROCESS_MODE_ALWAYS
	get_tree().paused = true
	await _assert_pace(1.0)


func test_a_disabled_parent_pauses_it() -> void:
	_agent.get_parent().process_mode = Node.PROCESS_MODE_DISABLED
	await _assert_pace(0.0)
	_agent.get_parent().process_mode = Node.PROCESS_MODE_INHERIT
	await _assert_pace(1.0)


func test_an_agent_added_during_a_pause_waits() -> void:
	get_tree().paused = true
	var late := spawn_eater(80.0)
	await physics_frames(3)
	assert_equal(late.get_action(), &"")
	get_tree().paused = false
	await physics_frames()
	assert_equal(late.get_action(), &"eat")


func test_its_own_pause_outlasts_that_of_the_tree() -> void:
	_agent.set_paused(true)
	get_tree().paused = true
	get_tree().paused = false
	assert_true(_agent.is_paused())
	await _assert_pace(0.0)
	_agent.set_paused(false)
	await _assert_pace(1.0)


func test_a_tick_of_impossible_length_is_refused() -> void:
	for delta: float in [-1.0, NAN, INF, 1e30]:
		Appetite.tick(delta)
		expect_errors(1)
	assert_equal(_processed, 0)


## Both the action's clock and the deltas of `action_process` go at this many times real time.
func _assert_pace(pace: float) -> void:
	var start := _agent.get_run().elapsed
	_processed = 0.0
	var first_frame := Engine.get_physics_frames()
	await physics_frames(12)
	var expected := (Engine.get_physics_frames() - first_frame) * FRAME * pace
	assert_near(_agent.get_run().elapsed - start, expected)
	assert_near(_processed, expected)


func _add_time(_run: AppetiteRun, delta: float) -> void:
	_processed += delta
