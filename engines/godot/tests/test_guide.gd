extends "case.gd"
## The first NPC and the guard of the manual, made of their pages' own brains and scripts.

const GUIDE := "../../docs/godot.md"
const SENSES := "../../docs/godot-senses.md"


func test_the_first_npc_digs_eats_nearby_and_goes_back() -> void:
	var field := _add_place(&"field", Vector2(200, 300))
	_add_place(&"food", Vector2(1000, 300))
	var near_food := _add_place(&"food", Vector2(500, 300))
	var brain := _add_villager()
	assert_equal(brain.get_warnings(), [])

	var steps: Array[Array] = []
	var times: Array[float] = []
	brain.step_started.connect(
		func(run: AppetiteRun) -> void:
			steps.append([run.step, run.target])
			times.append(Appetite.get_stats().time)
	)
	Appetite.auto_tick = true
	await wait_until(func() -> bool: return steps.size() == 6, 1200)
	assert_equal(
		steps,
		[
			["walk", field],
			["dig", field],
			["walk", near_food],
			["eat", near_food],
			["walk", field],
			["dig", field],
		]
	)
	assert_near(times[2], 12.0, 2.0, "it leaves for a meal after ten seconds or so")


func test_each_villager_finds_a_meal_of_its_own() -> void:
	var foods := [_add_place(&"food", Vector2(100, 0)), _add_place(&"food", Vector2(900, 0))]
	var brains: Array[AppetiteAgent] = [_add_villager(), _add_villager()]
	for brain in brains:
		brain.get_actor_node().hunger = 80.0
	tick()
	assert_equal([brains[0].get_run().target, brains[1].get_run().target], foods)


func test_the_guard_chases_shouts_and_searches_where_it_lost_sight() -> void:
	var wall := StaticBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	wall.add_child(shape)
	wall.collision_layer = 2
	wall.transform = Transform3D(Basis.from_scale(Vector3(40, 9, 1)), Vector3(0, 0, -12))
	add_child(wall)
	var thief := Node3D.new()
	thief.position.z = -9.0
	add_target(thief, &"intruder")
	var guard := _add_guard(Vector3.ZERO)
	var friend := _add_guard(Vector3(0, 0, 25))
	var move := AppetiteMoveStep.new()
	move.step = &"search"
	guard.add_child(move)

	Appetite.auto_tick = true
	await wait_until(func() -> bool: return friend.get_action() == &"search")
	assert_equal(guard.get_action(), "chase")
	thief.position = Vector3(3, 0, -15)
	await wait_until(func() -> bool: return guard.get_action() == &"search")
	assert_equal(guard.explain_sight("intruder", thief).unseen, "when")
	await wait_until(func() -> bool: return guard.get_action() == &"")
	assert_near(guard.get_actor_node().position.distance_to(Vector3(0, 0, -9)), 1.0, 0.1)


func _add_guard(at: Vector3) -> AppetiteAgent:
	var brain := _add_actor(SENSES)
	brain.get_actor_node().position = at
	brain.get_actor_node().motion_mode = CharacterBody3D.MOTION_MODE_FLOATING
	return brain


func _add_place(kind: StringName, at: Vector2) -> Node2D:
	var place := Sprite2D.new()
	place.position = at
	add_target(place, kind)
	return place


func _add_villager() -> AppetiteAgent:
	var brain := _add_actor(GUIDE)
	var walk := AppetiteMoveStep.new()
	walk.step = &"walk"
	walk.speed = 300.0
	walk.arrive_distance = 16.0
	brain.add_child(walk)
	return brain


func _add_actor(page: String) -> AppetiteAgent:
	var script := GDScript.new()
	script.source_code = _first_block(page, "gdscript")
	script.reload()
	var actor: Node = script.new()
	var brain := AppetiteAgent.new()
	brain.name = "Brain"
	brain.brain_file = write_file("brain.toml", _first_block(page, "toml"))
	actor.add_child(brain)
	add_child(actor)
	return brain


func _first_block(page: String, language: String) -> String:
	var text := FileAccess.get_file_as_string(ProjectSettings.globalize_path("res://") + page)
	return text.get_slice("```%s\n" % language, 1).get_slice("```", 0)
