extends "case.gd"

const BRAIN := """
inputs.sees = { lazy = true, default = 0.5 }
actions.work.weight = 0.3
actions.hide.consider.sees = "rising"
actions.rest.weight = 0.1
"""

const GUARD := """
decide.interval = 0
targets.thief = { sight = { range = 5, angle = 90 }, forget = 10 }
targets.spot = { grid = 2, plane = "%s", within = 2.5 }
actions.stroll = { target = "spot", weight = 0.1 }
[actions.hide]
target = "spot"
consider.distance = { range = [0, 4], floor = 0.5 }
when = "distance > 0"
"""

var _overlay := AppetiteOverlay.new()
var _sensed := 0


func test_it_stands_over_a_2d_actor_under_a_zoomed_camera() -> void:
	var actor := Node2D.new()
	actor.position = Vector2(520, 300)
	_add_over(actor)
	var camera := Camera2D.new()
	camera.position = Vector2(500, 300)
	camera.zoom = Vector2(2, 2)
	add_child(camera)
	_overlay.height_2d = 10.0
	await physics_frames(2)
	_assert_stands_on(get_viewport().get_visible_rect().get_center() + Vector2(40, -20))


func test_it_stands_over_a_3d_actor_under_either_projection() -> void:
	var actor := Node3D.new()
	actor.position = Vector3(1, -1, -10)
	_add_over(actor)
	var camera := Camera3D.new()
	camera.size = 10.0
	add_child(camera)
	for projection: int in [Camera3D.PROJECTION_PERSPECTIVE, Camera3D.PROJECTION_ORTHOGONAL]:
		camera.projection = projection as Camera3D.ProjectionType
		actor.position.z = -10.0
		await physics_frames(2)
		_assert_stands_on(camera.unproject_position(Vector3(1, _overlay.height_3d - 1.0, -10)))
		actor.position.z = 10.0
		await physics_frames(2)
		assert_false(_overlay.get_rect().has_area(), "behind the camera")


func test_it_lists_the_best_actions_first() -> void:
	_overlay.max_rows = 2
	_add_over(Node2D.new())
	await physics_frames(2)
	assert_equal(_lines(), ["hide 0.90", "work 0.30"])
	_overlay.detailed = true
	_overlay.agent = _overlay.agent
	await physics_frames(2)
	assert_equal(_lines(), ["hide 0.90", "sees at 0.90 0.90", "work 0.30"])


func test_it_asks_nothing_while_it_is_out_of_sight() -> void:
	var actor := Node2D.new()
	_add_over(actor)
	var changes: Array[Array] = [
		[_overlay, "enabled", false],
		[actor, "visible", false],
		[actor, "position", Vector2(9e3, 0)]
	]
	for change in changes:
		var before: Variant = change[0].get(change[1])
		change[0].set(change[1], change[2])
		await physics_frames(2)
		assert_false(_overlay.get_rect().has_area(), change[1])
		change[0].set(change[1], before)
	assert_equal(_sensed, 0)
	await physics_frames(2)
	assert_true(_sensed > 0)


func test_it_hides_when_its_agent_is_freed() -> void:
	_overlay.agent = add_agent(Node2D.new(), write_file("guard.toml", "actions.rest = {}"))
	add_child(_overlay)
	await physics_frames(2)
	assert_true(_overlay.get_rect().has_area())
	_overlay.agent.get_parent().free()
	await physics_frames(2)
	assert_false(_overlay.get_rect().has_area())


func test_it_warns_of_no_agent_and_of_no_position() -> void:
	add_child(_overlay)
	assert_contains(_overlay._get_configuration_warnings()[0], "no agent")
	var brain := write_file("guard.toml", "actions.rest = {}")
	_overlay.agent = add_agent(Node.new(), brain)
	assert_contains(_overlay._get_configuration_warnings()[0], "no position")
	_overlay.agent = add_agent(Node3D.new(), brain)
	assert_equal(_overlay._get_configuration_warnings(), [])


func test_it_draws_cones_memories_and_a_grid_in_2d() -> void:
	await _check_senses(Node2D.new(), Node2D.new(), Vector2(3, 0), "xy")


func test_it_draws_cones_memories_and_a_grid_in_3d() -> void:
	var camera := Camera3D.new()
	camera.position = Vector3(0, 2, 10)
	add_child(camera)
	await _check_senses(Node3D.new(), Node3D.new(), Vector3(0, 0, -3), "xz")
	var mesh: Mesh = _overlay._senses._cone_fans.mesh
	assert_equal(mesh.get_surface_count(), 0)
	_overlay.show_cones = true
	await physics_frames(2)
	assert_near(mesh.get_aabb().position.z, -5.0, 0.01, "the cone's tip")
	assert_near(mesh.get_aabb().size.x, 5.0 * sqrt(2.0), 0.01, "the cone's width")
	_overlay.enabled = false
	await physics_frames(2)
	assert_equal(mesh.get_surface_count(), 0)


func test_a_cone_that_reaches_the_screen_follows_an_actor_that_is_off_it() -> void:
	var actor := Node2D.new()
	actor.position = Vector2(-1000, 300)
	var brain := "targets.thief.sight = { range = 1500, angle = 20 }\n[actions.idle]"
	add_agent(actor, write_file("guard.toml", brain)).add_child(_overlay)
	for _frame in 3:
		actor.position.x += 1.0
		await physics_frames(2)
		assert_equal(_overlay._senses.cones[0].position, actor.position)
	assert_false(_overlay.get_rect().has_area())


func _check_senses(actor: Node, thief: Node, ahead: Variant, plane: String) -> void:
	add_agent(actor, write_file("guard.toml", GUARD % plane)).add_child(_overlay)
	add_target(thief, &"thief")
	thief.position = ahead
	tick()
	thief.position = -ahead
	tick()
	await physics_frames(2)
	var senses := _overlay._senses
	assert_equal([senses.cones.size(), senses.cones[0].range], [1, 5])
	assert_equal([senses.memories[0].position, senses.memories[0].seen], [ahead, false])
	assert_equal(senses.heat_map.action, "hide")
	assert_equal(senses.heat_map.scores.values(), [0.75, 0.75, 0, 0.75, 0.75])
	assert_equal(senses.heat_map.choice, _overlay.get_parent().get_run().target)
	for part: String in ["table", "cones", "memories", "grid"]:
		_overlay.set("show_" + part, false)
	await physics_frames(2)
	assert_false(_overlay.get_rect().has_area())
	assert_equal([senses.cones, senses.memories, senses.heat_map.scores], [[], [], {}])


func _add_over(actor: Node) -> void:
	var agent := add_agent(actor, write_file("guard.toml", BRAIN))
	agent.set_sensor("sees", _sense)
	agent.add_child(_overlay)


func _sense(_agent: AppetiteAgent, _target: Variant) -> float:
	_sensed += 1
	return 0.9


func _lines() -> PackedStringArray:
	return _overlay._table.get_lines()


func _assert_stands_on(point: Vector2) -> void:
	var rect := _overlay.get_rect()
	assert_true(rect.has_area())
	assert_near(rect.get_center().x, point.x, 1.0)
	assert_near(rect.end.y, point.y, 1.0)
