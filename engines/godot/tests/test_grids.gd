extends "crowd_case.gd"
## Grids, whose points are positions to scripts.

const HIDER := """
decide.interval = 0
actions.idle.weight = 0.01
[actions.hide]
target = "spot"
when = "target.hidden and not target.flooded"
consider.distance = { invert = true, floor = 0.5 }
[targets.spot]
grid = 2
within = 8
capacity = 1
fields = { hidden = { lazy = true }, flooded = {} }
"""


class FlatHider:
	extends Node2D

	func _sense_hidden(spot: Vector2) -> bool:
		return spot.x == 4.0 and spot.y >= 0.0


class SolidHider:
	extends Node3D

	func _sense_hidden(spot: Vector3) -> bool:
		return spot.z == -6.0


class ShyHider:
	extends Node2D

	func _sense_hidden(spot: Vector2) -> bool:
		var is_far := func(food: Dictionary) -> bool: return food.position.distance_to(spot) >= 5.0
		return $Agent.get_memories("food").all(is_far)


func test_each_level_may_have_its_own_grid_of_one_name() -> void:
	var brain := """
		targets.spot = { grid = %d, within = 9 }
		actions.go = { target = "spot", when = "distance > 0", weight = "1 / distance" }
	"""
	for spacing: int in [2, 5, 2]:
		var agent := spawn(brain % spacing)
		tick()
		assert_equal(agent.get_run().target.length(), spacing)
		agent.get_actor_node().free()


func test_a_sensor_hides_from_what_its_agent_has_just_seen() -> void:
	var agent := spawn(HIDER + "[targets.food]\nsight.range = 9", ShyHider.new())
	add_food(1.0)
	tick()
	assert_equal(agent.get_run().target, Vector2(-4, 0))


func test_the_move_step_walks_to_a_point_at_the_actor_s_height() -> void:
	var actor := SolidHider.new()
	actor.position.y = 7.0
	var agent := spawn(HIDER + 'plane = "xz"', actor)
	var move := AppetiteMoveStep.new()
	move.step = &"hide"
	move.arrive_distance = 0.01
	agent.add_child(move)
	tick()
	var spot := Vector3(0, 7, -6)
	assert_equal([agent.get_run().target, agent.get_run().destination_position], [spot, spot])
	assert_equal(agent.explain().choice.target, spot)
	tick(25)
	assert_true(actor.position.is_equal_approx(spot), str(actor.position))
	assert_contains(take_events(), "end hide done")


func test_claims_fields_and_goals_on_points_outlast_a_save() -> void:
	var ann := _hider("Ann")
	Appetite.set_grid_point("spot", Vector2(4.3, 1.8), {flooded = true})
	ann.set_goal("spot", {target = Vector2(4, 0), payload = "mine"})
	tick()
	var bytes := Appetite.save_state()
	ann.get_actor_node().free()
	Appetite.reset_grid_point("spot", Vector2(4, 2))
	var bob := _hider("Bob")
	ann = _hider("Ann")
	assert_equal(Appetite.load_state(bytes), OK)
	tick()
	assert_equal([ann.get_run().target, ann.get_run().payload], [Vector2(4, 0), "mine"])
	assert_equal(bob.get_run().target, Vector2(4, 4))
	Appetite.reset_grid_point("spot", Vector2(4, 2))
	bob.cancel()
	tick()
	assert_equal(bob.get_run().target, Vector2(4, 2))


func test_a_position_stands_for_the_nearest_point() -> void:
	var agent := _hider("Ann")
	assert_equal(Appetite.get_grid_point("spot", Vector2(3.2, -0.9)), Vector2(4, 0))
	assert_equal(Appetite.get_grid_point("spot", add_food(-2.9)), Vector2(-2, 0))
	assert_equal(agent.get_nearest("spot", 1), [Vector2.ZERO])
	assert_equal(agent.get_targets("spot").size(), 49)
	agent.bar("hide", 10, Vector2(4.1, 0))
	tick()
	assert_equal(agent.get_run().target, Vector2(4, 2))
	agent.order("hide", Vector2(99.5, 0))
	agent.queue_order("hide", Vector2(50, 50.5))
	assert_equal(agent.get_run().target, Vector2(100, 0))
	assert_equal(agent.get_orders()[0].target, Vector2(50, 50))
	assert_equal(agent.claim("spot", Vector2(4, 0)), OK)
	var other := _hider("Bob")
	tick()
	assert_equal(other.get_run().target, Vector2(4, 2))


func test_a_need_picks_points() -> void:
	var agent := spawn(
		"""
		targets.spot = { grid = 2, within = 8 }
		actions.camp = { needs.spot.count = 1, steps = [{ name = "walk", to = "spot" }] }
		"""
	)
	agent.get_actor_node().position.x = 9.5
	tick()
	assert_equal(agent.get_run().needs, {"spot": [Vector2(10, 0)]})
	assert_equal(agent.get_run().destination_position, Vector3(10, 0, 0))


func test_a_grid_that_stands_upright_in_3d_has_one_warning() -> void:
	spawn(HIDER + "meta.upright = true", Node3D.new())
	expect_errors(0)
	var agents := [spawn(HIDER, Node3D.new()), spawn(HIDER, Node3D.new())]
	tick(2)
	expect_errors(1, 'Add `plane = "xz"` to [targets.spot]')
	assert_contains(agents[0].get_warnings()[0], "upright")


func test_a_grid_that_stands_upright_in_2d_has_one_warning() -> void:
	spawn(HIDER + 'plane = "xz"')
	tick(2)
	expect_errors(1, 'Remove `plane = "xz"`')


func test_mistakes_with_grids_say_how_to_mend_them() -> void:
	var agent := _hider("Ann")
	spawn(FORAGER)
	assert_equal(Appetite.get_grid_point("food", Vector2.ZERO), null)
	expect_errors(1, "not a grid")
	for wrong: Variant in ["there", Vector2(1e30, 0), Vector2(NAN, 0)]:
		assert_equal(agent.order("hide", wrong), ERR_INVALID_PARAMETER)
		expect_errors(1, "no point near")
	add_target(Node2D.new(), &"spot")
	tick(2)
	expect_errors(1, "set_grid_point")
	spawn(HIDER.replace("grid = 2", "grid = 3"))
	expect_errors(1, "same `grid`")


func _hider(title: String) -> AppetiteAgent:
	var actor := FlatHider.new()
	actor.name = title
	return spawn(HIDER, actor)
