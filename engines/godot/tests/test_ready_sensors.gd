extends "crowd_case.gd"
## AppetiteSensor and the cones that it cuts, each in 2D and in 3D.
##
## The suite runs this file again with physics on its own thread. Most ticks here come outside of a
## physics frame, where Godot then refuses a script's ray.

const WALLS := 2
const WATCHER := """
decide.interval = 0
actions.watch = { target = "thief", require = "seen" }
[targets.thief]
fields.in_view = { lazy = true }
sight = { range = 20, angle = 90, when = "target.in_view" }
forget = 60
"""
const HIDER := """
decide = { interval = 0, commitment = 1 }
inputs.unseen = { lazy = true }
targets.guard = { %s }
targets.spot = { grid = 2, plane = "%s", within = 9, fields.good = { lazy = true } }
actions.rest = { when = "unseen", weight = 0.001 }
[actions.hide]
target = "spot"
require = "target.good"
consider.distance = { invert = true, floor = 0.5 }
"""

var _is_flat: bool
var _level: Node


func test_a_wall_on_the_mask_blocks_a_line_of_sight() -> void:
	await _in_2d_and_3d(
		func() -> void:
			var guard := _add_watcher()
			var thief := _add_body(Vector2(10, 0), &"thief")
			var wall := _add_wall(Rect2(4, -2, 1, 4))
			assert_false(await _sees(guard, thief))
			thief.position = _at(Vector2(10, 7))
			assert_true(await _sees(guard, thief), "past the wall")
			thief.position = _at(Vector2(10, 0))
			wall.collision_layer = 4
			assert_true(await _sees(guard, thief), "off the mask")
			guard.get_child(0).collision_mask = 4
			assert_false(await _sees(guard, thief), "a new mask")
	)


func test_only_the_bodies_at_its_two_ends_are_ignored() -> void:
	await _in_2d_and_3d(
		func() -> void:
			var guard := _add_watcher()
			guard.get_child(0).collision_mask = 1 | WALLS
			var thief := _add_body(Vector2(10, 0), &"thief")
			_add_wall(Rect2(1, -1, 0.2, 2)).reparent(guard.get_actor_node())
			_add_wall(Rect2(7, -1, 0.2, 2)).reparent(thief)
			assert_true(await _sees(guard, thief), "through both shields")
			var wall := _add_wall(Rect2(8, -1, 0.2, 2))
			assert_false(await _sees(guard, thief), "a wall behind a shield")
			wall.free()
			var bystander := _add_body(Vector2(5, 0))
			assert_false(await _sees(guard, thief), "somebody in the way")
			var head: Node = Node2D.new() if _is_flat else Node3D.new()
			bystander.add_child(head)
			add_target(head, &"thief")
			assert_true(await _sees(guard, head), "a part of a character")
	)


func test_the_ray_runs_from_eye_height_to_target_height() -> void:
	_level = self
	var guard := _add_watcher()
	var thief := _add_body(Vector2(10, 0), &"thief")
	_add_wall(Rect2(8, -2, 0.2, 4), 0.9)
	assert_true(await _sees(guard, thief))
	guard.get_child(0).target_height = 0.5
	assert_false(await _sees(guard, thief))
	guard.get_child(0).eye_height = 6.0
	assert_true(await _sees(guard, thief))


func test_it_answers_in_the_physics_frame_too_and_follows_its_node() -> void:
	_level = self
	var guard := _add_watcher()
	var sensor := guard.get_child(0)
	var thief := _add_body(Vector2(10, 0), &"thief")
	Appetite.auto_tick = true
	await physics_frames(2)
	assert_equal(guard.get_action(), "watch")
	guard.set_sensor("thief.in_view", func(_agent: Node, _thief: Node) -> bool: return false)
	assert_false(await _sees(guard, thief), "`set_sensor` wins")
	guard.set_sensor("thief.in_view", Callable())
	assert_true(await _sees(guard, thief))
	guard.remove_child(sensor)
	assert_false(await _sees(guard, thief), "the field's default")
	expect_errors(1, "Nothing answers")
	guard.add_child(sensor)
	var actor := guard.get_actor_node()
	remove_child(actor)
	add_child(actor)
	assert_true(await _sees(guard, thief), "back from a pool")


func test_cover_is_behind_a_wall_from_every_watcher_and_not_in_it() -> void:
	await _in_2d_and_3d(
		func() -> void:
			var hider := _add_hider(AppetiteSensor.hidden_from("spot.good", &"guard", 1 | WALLS))
			hider.add_child(AppetiteSensor.hidden_from("unseen", &"guard", 1 | WALLS))
			_add_wall(Rect2(-1, 3, 2.5, 2))
			assert_equal(await _choice(hider), _at(Vector2.ZERO), "with nobody to hide from")
			assert_equal(_option(hider, "rest").blocked, "")
			_add_body(Vector2(0, -8), &"guard")
			assert_equal(await _choice(hider), _at(Vector2(0, 6)))
			assert_equal(_option(hider, "rest").blocked, "when")
			_add_body(Vector2(0, 20), &"guard")
			assert_equal(await _choice(hider), null, "with one on each side")
	)


func test_cover_goes_by_memories() -> void:
	await _in_2d_and_3d(
		func() -> void:
			var sensor := AppetiteSensor.hidden_from("spot.good", &"guard", WALLS)
			var hider := _add_hider(sensor, "sight.range = 10, forget = 60")
			_add_wall(Rect2(-1, 3, 2.5, 2))
			var guard := _add_body(Vector2(0, -8), &"guard")
			assert_equal(await _choice(hider), _at(Vector2(0, 6)))
			guard.position = _at(Vector2(0, 20))
			assert_equal(await _choice(hider), _at(Vector2(0, 6)), "it has not seen the move")
	)


func test_a_point_must_be_on_the_navigation_mesh_and_have_a_path() -> void:
	await _in_2d_and_3d(
		func() -> void:
			var sensor := AppetiteSensor.on_navigation("spot.good")
			var hider := _add_hider(sensor)
			assert_equal(await _open_points(hider), [], "with no mesh")
			_add_mesh(Rect2(-1, -1, 2, 4))
			_add_mesh(Rect2(5, -1, 2, 2))
			var mainland := [_at(Vector2.ZERO), _at(Vector2(0, 2))]
			assert_equal(await _open_points(hider), mainland)
			sensor.needs_path = false
			assert_equal(await _open_points(hider), mainland + [_at(Vector2(6, 0))])
			sensor.needs_path = true
			sensor.tolerance = 1.1
			assert_contains(await _open_points(hider), _at(Vector2(0, 4)))
			var navigation: Node = NavigationAgent2D.new() if _is_flat else NavigationAgent3D.new()
			navigation.navigation_layers = 2
			hider.get_actor_node().add_child(navigation)
			assert_equal(await _open_points(hider), [], "on another layer")
	)


func test_a_point_over_a_slope_is_on_the_mesh_but_not_one_over_a_pit() -> void:
	_level = self
	var hider := _add_hider(AppetiteSensor.on_navigation("spot.good"))
	_add_mesh(Rect2(-1, -1, 10, 2)).rotation.z = -atan(0.4)
	assert_equal(await _open_points(hider), [Vector3.ZERO, Vector3(2, 0, 0), Vector3(4, 0, 0)])


func test_a_cone_stops_at_walls_and_not_at_its_targets() -> void:
	await _in_2d_and_3d(
		func() -> void:
			var guard := _add_watcher()
			guard.get_child(0).collision_mask = 1 | WALLS
			_add_wall(Rect2(5, 1, 1, 30))
			_add_body(Vector2(5, -2), &"thief")
			await physics_frames(2)
			var cone: Dictionary = guard.get_cones()[0]
			assert_equal([cone.kind, cone.range, cone.angle], ["thief", 20, 90])
			assert_true(cone.facing.is_equal_approx(_at(Vector2.RIGHT)))
			var ground := PackedVector2Array()
			for point: Variant in cone.outline:
				ground.append(point if _is_flat else Vector2(point.x, point.z))
			for inside: Vector2 in [Vector2(19, 3.1), Vector2(4.9, 4), Vector2(15, -6)]:
				assert_true(Geometry2D.is_point_in_polygon(inside, ground), str(inside))
			for outside: Vector2 in [Vector2(19, 3.25), Vector2(5.1, 4), Vector2(5, -5.2)]:
				assert_false(Geometry2D.is_point_in_polygon(outside, ground), str(outside))
	)


func test_a_mistake_has_a_warning_that_says_how_to_mend_it() -> void:
	_level = self
	var mistakes := {
		AppetiteSensor.line_of_sight("good"): "lazy values: spot.good, unseen.",
		AppetiteSensor.line_of_sight("unseen"): "needs a target",
		AppetiteSensor.hidden_from("unseen", &"spot"): "not a grid: guard.",
	}
	for sensor: AppetiteSensor in mistakes:
		_add_hider(sensor)
		assert_contains(sensor.get_warnings()[0], mistakes[sensor])
		await physics_frames()
		expect_errors(1, mistakes[sensor])
	var stray := AppetiteSensor.new()
	add_child(stray)
	await physics_frames()
	expect_errors(1, "child of an AppetiteAgent")
	var hider := _add_hider(AppetiteSensor.hidden_from("unseen", &"guard"))
	assert_equal(hider.get_warnings() + hider.get_child(0).get_warnings(), [])


func _in_2d_and_3d(test: Callable) -> void:
	for is_flat: bool in [true, false]:
		_is_flat = is_flat
		_level = Node.new()
		add_child(_level)
		var earlier := failures.size()
		await test.call()
		if failures.size() > earlier:
			fail("in 2D" if is_flat else "in 3D")
		_level.free()


func _at(ground: Vector2) -> Variant:
	return ground if _is_flat else Vector3(ground.x, 0, ground.y)


func _sees(guard: AppetiteAgent, thief: Node) -> bool:
	await physics_frames(2)
	tick()
	return guard.get_memory("thief", thief).get("seen", false)


func _choice(hider: AppetiteAgent) -> Variant:
	await physics_frames(2)
	tick()
	return hider.get_run().target if hider.get_run() else null


func _option(agent: AppetiteAgent, action: String) -> Dictionary:
	return agent.explain().options.filter(func(it: Dictionary) -> bool: return it.action == action)[0]


func _open_points(hider: AppetiteAgent) -> Array:
	await physics_frames(3)
	var points := []
	for option: Dictionary in hider.explain().options:
		if option.action == "hide" and not option.blocked:
			points.append(option.target)
	return points


## At the origin, facing +X.
func _add_watcher() -> AppetiteAgent:
	var guard := spawn(WATCHER, _add_body(Vector2.ZERO))
	guard.front = Vector3.RIGHT
	guard.add_child(AppetiteSensor.line_of_sight("thief.in_view", WALLS))
	return guard


func _add_hider(sensor: AppetiteSensor, guard_keys := "") -> AppetiteAgent:
	var hider := spawn(HIDER % [guard_keys, "xy" if _is_flat else "xz"], _add_body(Vector2.ZERO))
	hider.set_input("unseen", false)
	hider.add_child(sensor)
	return hider


func _add_body(at: Vector2, kind := &"") -> Node:
	var body: Node = CharacterBody2D.new() if _is_flat else CharacterBody3D.new()
	_add_box(body, Rect2(at, Vector2.ZERO).grow(0.4), 1.8)
	if kind:
		add_target(body, kind)
	return body


func _add_wall(ground: Rect2, height := 3.0) -> Node:
	var wall: Node = StaticBody2D.new() if _is_flat else StaticBody3D.new()
	wall.collision_layer = WALLS
	_add_box(wall, ground, height)
	return wall


func _add_box(body: Node, ground: Rect2, height: float) -> void:
	var box: Node = CollisionShape2D.new() if _is_flat else CollisionShape3D.new()
	if _is_flat:
		box.shape = RectangleShape2D.new()
		box.shape.size = ground.size
	else:
		box.shape = BoxShape3D.new()
		box.shape.size = Vector3(ground.size.x, height, ground.size.y)
		box.position.y = height / 2.0
	body.add_child(box)
	body.position = _at(ground.get_center())
	_level.add_child(body)


func _add_mesh(ground: Rect2) -> Node:
	var start := ground.position
	var corners := [
		start, Vector2(ground.end.x, start.y), ground.end, Vector2(start.x, ground.end.y)
	]
	var mesh: Resource = NavigationPolygon.new() if _is_flat else NavigationMesh.new()
	mesh.vertices = corners.map(_at)
	mesh.add_polygon([0, 1, 2, 3])
	var region: Node = NavigationRegion2D.new() if _is_flat else NavigationRegion3D.new()
	region.set("navigation_polygon" if _is_flat else "navigation_mesh", mesh)
	_level.add_child(region)
	return region
