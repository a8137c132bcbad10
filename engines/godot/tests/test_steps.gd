# gdlint: disable=max-public-methods
extends "case.gd"
## The ready-made steps, run by real physics frames.

const BRAIN := """
[targets.spot]
[actions.visit]
target = "spot"
steps = ["walk", "wave"]
cooldown = 100
retry = 100
"""
## Strips of ground: a U from (0, 0) round to (10, 0), and an island at (20, 0).
const GROUND: Array[Rect2] = [
	Rect2(-1, -1, 2, 8),
	Rect2(-1, 7, 2, 2),
	Rect2(1, 7, 8, 2),
	Rect2(9, 7, 2, 2),
	Rect2(9, -1, 2, 8),
	Rect2(19, -1, 2, 2)
]
## Pixels to the meter, so that 2D and 3D share their cases.
const PIXELS := 50.0


class Witness:
	extends AppetiteStep

	var calls: Array[String]

	func _start(_started: AppetiteRun) -> void:
		calls.append("start " + step)

	func _execute(run: AppetiteRun, _delta: float) -> void:
		calls.append("execute " + step)
		run.done()

	func _end(_ended: AppetiteRun, reason: StringName) -> void:
		calls.append("end %s %s" % [step, reason])


class Retreat:
	extends AppetiteMoveStep

	func _get_destination(run: AppetiteRun) -> Vector3:
		return -super(run)


class CountedMove:
	extends AppetiteMoveStep

	var frames := 0

	func _execute(run: AppetiteRun, delta: float) -> void:
		frames += 1
		super(run, delta)


class CountedWait:
	extends AppetiteWaitStep

	var frames := 0

	func _start(_started: AppetiteRun) -> void:
		seconds = 0.5

	func _execute(run: AppetiteRun, delta: float) -> void:
		frames += 1
		super(run, delta)


var _agent: AppetiteAgent
var _actor: Node
var _ends: Array[StringName] = []


func before_each() -> void:
	Appetite.auto_tick = true


func test_a_step_ends_before_the_next_starts_whatever_the_order_of_nodes() -> void:
	_set_scene(Node3D.new(), Vector2.ZERO)
	var calls: Array[String] = []
	for step: StringName in [&"wave", &"walk"]:
		_add_step(Witness.new(), step).calls = calls
	await _expect_end(&"done")
	assert_equal(
		calls,
		[
			"start walk",
			"execute walk",
			"end walk done",
			"start wave",
			"execute wave",
			"end wave done"
		]
	)


func test_a_step_that_leaves_the_tree_is_ended_once() -> void:
	_set_scene(Node3D.new(), Vector2.ZERO)
	var calls: Array[String] = []
	_add_step(Witness.new(), &"walk").calls = calls
	_agent.step_started.connect(func(_run: AppetiteRun) -> void: remove_child(_actor))
	await physics_frames(30)
	_actor.free()
	assert_equal(calls, ["start walk", "end walk removed"])


func test_waiting_counts_from_the_start_of_its_step() -> void:
	Appetite.auto_tick = false
	_set_scene(Node3D.new(), Vector2.ZERO)
	_add_step(AppetiteWaitStep.new(), &"walk").seconds = 1.0
	_add_step(AppetiteWaitStep.new(), &"wave").seconds = 2.0
	tick(29)
	assert_equal(_agent.get_run().step, &"wave")
	tick(8)
	assert_equal(_ends, [&"done"])


func test_waiting_goes_on_from_a_save() -> void:
	Appetite.auto_tick = false
	_set_scene(Node3D.new(), Vector2.ZERO)
	_add_step(AppetiteWaitStep.new(), &"walk").seconds = 2.0
	tick(16)
	var saved := Appetite.save_state()
	tick(10)
	Appetite.load_state(saved)
	tick(2)
	assert_equal(_agent.get_run().step, &"walk")
	tick(8)
	assert_equal(_agent.get_run().step, &"wave")


func test_steps_go_on_from_a_snapshot() -> void:
	Appetite.auto_tick = false
	_set_walk(Node3D.new(), Vector2(10, 0))
	tick(3)
	var snapshot := Appetite.snapshot()
	tick(3)
	Appetite.restore(snapshot)
	tick(6)
	assert_equal(_ends, [&"done"])


func test_a_property_counts_from_the_frame_in_which_it_is_set() -> void:
	Appetite.auto_tick = false
	_set_walk(Node3D.new(), Vector2(10, 0))
	var move: AppetiteMoveStep = _agent.get_child(0)
	var wait: AppetiteWaitStep = _agent.get_child(1)
	wait.seconds = 100.0
	tick(2)
	move.speed = 5.0
	tick(2)
	assert_near(_get_place().x, 3.0)
	move.arrive_distance = 8.0
	tick(5)
	assert_equal([_agent.get_run().step, _ends], ["wave", []])
	wait.seconds = 0.1
	tick()
	assert_equal(_ends, [&"done"])


func test_a_walk_follows_a_goal_that_is_set_again() -> void:
	Appetite.auto_tick = false
	_set_walk(Node3D.new(), Vector2.ZERO).free()
	for x: float in [10.0, -10.0]:
		_agent.set_goal("spot", {target = 1, position = Vector3(x, 0, 0)})
		tick(3)
	assert_near(_get_place().x, 0.0)


func test_a_wait_does_not_count_a_pause() -> void:
	Appetite.auto_tick = false
	_set_scene(Node3D.new(), Vector2.ZERO)
	_add_step(AppetiteWaitStep.new(), &"walk").seconds = 1.0
	tick(6)
	_agent.set_paused(true)
	tick(20)
	_agent.set_paused(false)
	tick(4)
	assert_equal(_agent.get_run().step, &"walk")
	tick()
	assert_equal(_agent.get_run().step, &"wave")


func test_a_script_can_give_the_destination() -> void:
	_set_walk(Node3D.new(), Vector2(5, 0), Retreat.new())
	await _expect_end(&"done")
	assert_near(_get_place().x, -4.5, 0.2)


func test_a_script_can_take_part_in_each_frame() -> void:
	Appetite.auto_tick = false
	_set_scene(Node3D.new(), Vector2(4, 0))
	var move: CountedMove = _add_step(CountedMove.new(), &"walk")
	var wait: CountedWait = _add_step(CountedWait.new(), &"wave")
	tick(3)
	move.speed = 4.0
	tick(20)
	assert_near(_get_place().x, 3.3)
	assert_equal([move.frames, wait.frames, _ends], [10, 5, [&"done"]])


func test_a_move_step_that_is_freed_stops_moving() -> void:
	Appetite.auto_tick = false
	_set_walk(Node3D.new(), Vector2(10, 0))
	tick(2)
	_agent.get_child(0).free()
	tick(2)
	assert_near(_get_place().x, 2.0)


func test_a_paused_body_stands_still_and_then_goes_on() -> void:
	_set_walk(CharacterBody2D.new(), Vector2(10, 0))
	await physics_frames(20)
	_agent.set_paused(true)
	var place := _get_place()
	await physics_frames(5)
	assert_equal([_get_place(), _actor.velocity], [place, Vector2.ZERO])
	_agent.set_paused(false)
	await _expect_end(&"done")


func test_every_kind_of_actor_walks_straight_at_its_speed_and_stops() -> void:
	var floating := CharacterBody3D.new()
	floating.motion_mode = CharacterBody3D.MOTION_MODE_FLOATING
	for actor: Node in [Node2D.new(), CharacterBody2D.new(), Node3D.new(), floating]:
		var spot := _set_walk(actor, Vector2(6, 8))
		await wait_until(func() -> bool: return _agent.get_run() != null)
		await physics_frames(30)
		assert_near(_get_place().length(), 5.0, 0.4, actor.get_class())
		await _expect_end(&"done")
		assert_near(_get_place().distance_to(Vector2(6, 8)), 0.4, 0.11, actor.get_class())
		assert_true("velocity" not in actor or actor.velocity.is_zero_approx())
		actor.free()
		spot.free()


func test_a_body_falls_to_the_floor_as_it_walks() -> void:
	_add_box(Vector3(0, -0.5, 0), Vector3(40, 1, 40))
	_set_walk(_make_body(), Vector2(12, 0))
	_actor.position.y = 1.5
	await _expect_end(&"done")
	assert_near(_actor.position.y, 0.5, 0.05)


func test_walking_into_a_wall_fails() -> void:
	_add_box(Vector3(0, -1, 0), Vector3(40, 1, 40))
	_add_box(Vector3(4, 0, 0), Vector3(1, 4, 40))
	_set_walk(_make_body(), Vector2(8, 0))
	await _expect_end(&"failed")
	assert_near(_actor.position.x, 3.0, 0.05)


func test_a_solid_target_is_reached_by_touch_in_2d() -> void:
	var spot := _set_walk(CharacterBody2D.new(), Vector2(9, 0))
	_actor.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	var solid := StaticBody2D.new()
	spot.add_child(solid)
	for body: Node in [_actor, solid]:
		var collider := CollisionShape2D.new()
		collider.shape = CircleShape2D.new()
		collider.shape.radius = 2.0 * _get_scale()
		body.add_child(collider)
	await _expect_end(&"done")
	assert_near(_get_place().x, 5.0, 0.2)


func test_a_target_on_another_floor_is_not_reached() -> void:
	_set_walk(Node3D.new(), Vector2(2, 0)).position.y = 5.0
	await _expect_end(&"failed")


func test_the_actor_turns_to_face_its_way() -> void:
	for actor: Node in [Node2D.new(), Node3D.new()]:
		var spot := _set_walk(actor, Vector2(-6, 8))
		_agent.get_child(0).turn_speed = TAU
		await _expect_end(&"done")
		var front: Vector2 = (
			actor.transform.x if actor is Node2D else -Vector2(actor.basis.z.x, actor.basis.z.z)
		)
		assert_near(front.distance_to(Vector2(-0.6, 0.8)), 0.0, 0.01)
		actor.free()
		spot.free()


func test_a_path_is_followed_in_2d() -> void:
	await _check_path(CharacterBody2D.new(), false)


func test_a_path_is_followed_in_3d() -> void:
	await _check_path(Node3D.new(), false)


func test_a_path_is_followed_with_avoidance_in_2d() -> void:
	await _check_path(Node2D.new(), true)


func test_a_path_is_followed_with_avoidance_in_3d() -> void:
	await _check_path(Node3D.new(), true)


func test_avoidance_steers_round_an_obstacle() -> void:
	_set_walk(Node3D.new(), Vector2(0, 7))
	_add_navigation().avoidance_enabled = true
	var obstacle := NavigationObstacle3D.new()
	obstacle.radius = 0.4
	obstacle.position = Vector3(0.2, 0, 3)
	add_child(obstacle)
	await wait_until(func() -> bool: return _get_place().y > 3.0)
	assert_true(_get_place().x < -0.5, str(_get_place()))
	await _expect_end(&"done")


func test_no_path_fails_before_setting_out_in_2d() -> void:
	await _check_no_path(Node2D.new())


func test_no_path_fails_before_setting_out_in_3d() -> void:
	await _check_no_path(Node3D.new())


func test_a_partial_path_is_walked_to_its_end_in_2d() -> void:
	await _check_partial_path(CharacterBody2D.new())


func test_a_partial_path_is_walked_to_its_end_in_3d() -> void:
	await _check_partial_path(Node3D.new())


func test_the_first_walk_on_a_new_mesh_waits_for_the_map() -> void:
	for offset: Vector2 in [Vector2.ZERO, Vector2(100, 0), Vector2(110, 0)]:
		for node in get_children():
			node.free()
		_set_walk(Node3D.new(), offset + Vector2(10, 0))
		_actor.position.x = offset.x
		_add_navigation()
		get_child(-1).position.x = offset.x
		await _expect_end(&"done")


func test_a_handler_of_the_navigation_agent_may_end_the_walk() -> void:
	_set_walk(Node3D.new(), Vector2(10, 0))
	var cancel := func(_waypoint: Dictionary) -> void: _agent.get_run().fail()
	_add_navigation().waypoint_reached.connect(cancel, CONNECT_ONE_SHOT)
	await _expect_end(&"failed")
	assert_equal(_get_place(), Vector2.ZERO)


func test_navigating_with_no_mesh_fails() -> void:
	_set_walk(Node3D.new(), Vector2(10, 0))
	_actor.add_child(NavigationAgent3D.new())
	await _expect_end(&"failed")
	assert_equal(_get_place(), Vector2.ZERO)


func test_a_path_follows_a_target_that_moves() -> void:
	var spot := _set_walk(Node3D.new(), Vector2(10, 0))
	spot.get_node("Target").dynamic = true
	_add_navigation()
	await wait_until(func() -> bool: return _get_place().x > 4.0)
	spot.position = Vector3.ZERO
	await _expect_end(&"done")
	assert_near(_get_place().length(), 0.0, 0.51)


func test_moving_with_no_target_complains_once() -> void:
	_agent = add_agent(Node3D.new(), write_file("lost.toml", "actions.walk.retry = 0.1"))
	_agent.action_ended.connect(_on_action_ended)
	_add_step(AppetiteMoveStep.new(), &"walk")
	await wait_until(func() -> bool: return _ends.size() >= 3)
	expect_errors(1, "has no target with a position")


func test_an_animation_player_ends_the_step_and_goes_on_to_idle() -> void:
	var player := _set_animation(_make_player(Animation.LOOP_NONE))
	_agent.get_child(0).afterwards = &"idle"
	await _check_animation(player)
	assert_equal(player.current_animation, "idle")


func test_a_2d_sprite_ends_the_step() -> void:
	await _check_animation(_set_animation(_give_frames(AnimatedSprite2D.new())))


func test_a_3d_sprite_ends_the_step() -> void:
	await _check_animation(_set_animation(_give_frames(AnimatedSprite3D.new())))


func test_an_animation_goes_on_from_a_save() -> void:
	var player := _set_animation(_make_player(Animation.LOOP_NONE))
	await wait_until(player.is_playing)
	await physics_frames(15)
	Appetite.load_state(Appetite.save_state())
	await physics_frames(2)
	assert_true(_agent.get_run().resumed)
	assert_near(player.current_animation_position, 0.3, 0.06)


func test_pausing_the_agent_pauses_its_animation() -> void:
	for player: Node in [_make_player(Animation.LOOP_NONE), _give_frames(AnimatedSprite2D.new())]:
		_set_animation(player)
		await wait_until(player.is_playing)
		await physics_frames(15)
		_agent.set_paused(true)
		assert_false(player.is_playing())
		await physics_frames(40)
		_agent.set_paused(false)
		await physics_frames(10)
		assert_equal(_ends, [], "half of it was left")
		await physics_frames(12)
		assert_equal(_ends, [&"done"])
		_ends.clear()
		_actor.free()


func test_a_looping_animation_plays_until_the_step_is_ended() -> void:
	var player := _set_animation(_make_player(Animation.LOOP_LINEAR))
	await physics_frames(90)
	assert_true(player.is_playing())
	assert_equal(_ends, [])
	_agent.get_run().done()
	await _expect_end(&"done")
	assert_false(player.is_playing())


func test_a_missing_animation_fails_the_step_and_is_named() -> void:
	_set_animation(_make_player(Animation.LOOP_NONE))
	_agent.get_child(0).animation = &"bow"
	await _expect_end(&"failed")
	expect_errors(1, 'has no animation "bow"')


func test_warnings_say_what_is_missing() -> void:
	var step := AppetiteAnimationStep.new()
	assert_contains(step._get_configuration_warnings()[0], "child of an AppetiteAgent")
	_set_scene(Node.new(), Vector2.ZERO)
	_add_step(step, &"")
	assert_contains(step._get_configuration_warnings()[0], "Set Step")
	step.step = &"wav"
	assert_contains(step._get_configuration_warnings()[0], "It has: walk, wave")
	step.step = &"wave"
	assert_contains(step._get_configuration_warnings()[0], "Set Player")
	_actor.add_child(_make_player(Animation.LOOP_NONE))
	assert_equal(step._get_configuration_warnings(), [])
	var move := _add_step(AppetiteMoveStep.new(), &"walk")
	assert_contains(move._get_configuration_warnings()[0], "Node2D or a Node3D")
	_actor.free()


func _check_path(actor: Node, avoids: bool) -> void:
	_set_walk(actor, Vector2(10, 0))
	var navigation := _add_navigation()
	navigation.avoidance_enabled = avoids
	navigation.max_speed = 10.0 * _get_scale()
	await wait_until(func() -> bool: return _get_place().x > 5.0)
	assert_near(_get_place().y, 7.0, 0.5, "it goes round the bend")
	await _expect_end(&"done")
	assert_near(_get_place().distance_to(Vector2(10, 0)), 0.0, 0.51)


func _check_no_path(actor: Node) -> void:
	_set_walk(actor, Vector2(20, 0))
	_agent.get_child(0).stuck_seconds = 1000.0
	_add_navigation()
	await _expect_end(&"failed")
	assert_equal(_get_place(), Vector2.ZERO)


func _check_partial_path(actor: Node) -> void:
	_set_walk(actor, Vector2(12, 0))
	_agent.get_child(0).allow_partial_path = true
	_add_navigation()
	await _expect_end(&"done")
	assert_near(_get_place().distance_to(Vector2(11, 0)), 0.0, 0.01)


func _check_animation(player: Node) -> void:
	await wait_until(player.is_playing)
	await physics_frames(25)
	assert_equal(_ends, [])
	await physics_frames(12)
	assert_equal(_ends, [&"done"])


func _expect_end(reason: StringName) -> void:
	await wait_until(func() -> bool: return not _ends.is_empty())
	assert_equal(_ends, [reason])
	_ends.clear()


## Returns the target's object.
func _set_scene(actor: Node, place: Vector2) -> Node:
	_actor = actor
	_agent = add_agent(actor, write_file("visitor.toml", BRAIN))
	_agent.action_ended.connect(_on_action_ended)
	var spot: Node = Node2D.new() if actor is Node2D else Node3D.new()
	spot.set("position", place * PIXELS if actor is Node2D else Vector3(place.x, 0, place.y))
	add_target(spot, &"spot")
	return spot


func _set_walk(actor: Node, place: Vector2, move := AppetiteMoveStep.new()) -> Node:
	var spot := _set_scene(actor, place)
	_add_step(move, &"walk")
	move.speed = 10.0 * _get_scale()
	move.arrive_distance = 0.5 * _get_scale()
	_add_step(AppetiteWaitStep.new(), &"wave").seconds = 0.0
	return spot


func _set_animation(player: Node) -> Node:
	_set_scene(Node3D.new(), Vector2.ZERO)
	_actor.add_child(player)
	_add_step(AppetiteAnimationStep.new(), &"wave")
	_add_step(AppetiteWaitStep.new(), &"walk").seconds = 0.0
	return player


func _add_step(node: AppetiteStep, step: StringName) -> AppetiteStep:
	node.step = step
	_agent.add_child(node)
	return node


func _add_navigation() -> Node:
	var is_2d := _actor is Node2D
	var mesh: Resource = NavigationPolygon.new() if is_2d else NavigationMesh.new()
	var corners := []
	for strip: Rect2 in GROUND:
		mesh.add_polygon(PackedInt32Array(range(corners.size(), corners.size() + 4)))
		for share: Vector2 in [Vector2.ZERO, Vector2.RIGHT, Vector2.ONE, Vector2.DOWN]:
			var corner := strip.position + strip.size * share
			corners.append(corner * PIXELS if is_2d else Vector3(corner.x, 0, corner.y))
	mesh.set("vertices", PackedVector2Array(corners) if is_2d else PackedVector3Array(corners))
	var region: Node = NavigationRegion2D.new() if is_2d else NavigationRegion3D.new()
	region.set("navigation_polygon" if is_2d else "navigation_mesh", mesh)
	add_child(region)
	var navigation: Node = NavigationAgent2D.new() if is_2d else NavigationAgent3D.new()
	navigation.path_desired_distance = 0.3 * _get_scale()
	navigation.target_desired_distance = _get_scale()
	_actor.add_child(navigation)
	return navigation


func _make_body() -> CharacterBody3D:
	var body := CharacterBody3D.new()
	body.add_child(_make_shape(Vector3.ONE))
	return body


func _add_box(place: Vector3, size: Vector3) -> void:
	var box := StaticBody3D.new()
	box.position = place
	box.add_child(_make_shape(size))
	add_child(box)


func _make_shape(size: Vector3) -> CollisionShape3D:
	var collision := CollisionShape3D.new()
	collision.shape = BoxShape3D.new()
	collision.shape.size = size
	return collision


func _make_player(loop_mode: Animation.LoopMode) -> AnimationPlayer:
	var library := AnimationLibrary.new()
	for title: StringName in [&"wave", &"idle"]:
		var animation := Animation.new()
		animation.length = 0.5
		animation.loop_mode = loop_mode
		library.add_animation(title, animation)
	var player := AnimationPlayer.new()
	player.add_animation_library(&"", library)
	return player


func _give_frames(sprite: Node) -> Node:
	var frames := SpriteFrames.new()
	frames.add_animation(&"wave")
	frames.set_animation_loop(&"wave", false)
	frames.set_animation_speed(&"wave", 4.0)
	for _frame: int in 2:
		frames.add_frame(&"wave", PlaceholderTexture2D.new())
	sprite.sprite_frames = frames
	return sprite


func _get_scale() -> float:
	return PIXELS if _actor is Node2D else 1.0


func _get_place() -> Vector2:
	return (
		_actor.position / PIXELS
		if _actor is Node2D
		else Vector2(_actor.position.x, _actor.position.z)
	)


func _on_action_ended(_run: AppetiteRun, reason: StringName) -> void:
	_ends.append(reason)
