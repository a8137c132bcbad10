extends "manual_case.gd"
## Runs the examples of the manual's page on senses, in a yard with a wall across it.

const GUARD := "godot-senses.md#Senses in Godot"
const WALLS := 2
const WITH_THIEF := "extends Node3D\nvar thief: Node3D\n"

var _thief: Node3D


class Hider:
	extends Node3D

	func _sense_hidden(spot: Vector3) -> bool:
		for thief: Dictionary in $Brain.get_memories("intruder"):
			var ray := PhysicsRayQueryParameters3D.create(thief.position, spot, WALLS)
			if get_world_3d().direct_space_state.intersect_ray(ray).is_empty():
				return false
		return true


func before_each() -> void:
	super()
	var shape: Node = make(CollisionShape3D.new(), {shape = BoxShape3D.new()})
	shape.shape.size = Vector3(40, 9, 1)
	var wall: Node = make(
		StaticBody3D.new(), {collision_layer = WALLS, position = Vector3(0, 0, -12)}
	)
	wall.add_child(shape)
	add_child(wall)
	# The mesh ends at the wall.
	var mesh := NavigationMesh.new()
	mesh.vertices = [
		Vector3(-30, 0, -11), Vector3(30, 0, -11), Vector3(30, 0, 40), Vector3(-30, 0, 40)
	]
	mesh.add_polygon([0, 1, 2, 3])
	add_child(make(NavigationRegion3D.new(), {navigation_mesh = mesh}))
	_thief = add_place(&"intruder", Vector3(0, 0, -90))
	_thief.name = "Thief"
	await physics_frames(3)
	Appetite.auto_tick = true


func test_the_guard_chases_shouts_searches_where_it_lost_sight_and_gives_up() -> void:
	_thief.position.z = -9.0
	var guard := _add_guard(Vector3.ZERO)
	var friend := _add_guard(Vector3(0, 0, 25))
	await _wait_for(friend, &"search")
	assert_equal(guard.get_action(), "chase")
	_thief.position = Vector3(3, 0, -15)
	await _wait_for(guard, &"search")
	assert_equal(guard.explain_sight("intruder", _thief).unseen, "when")
	await _wait_for(guard, &"")
	assert_near(guard.get_parent().position.distance_to(Vector3(0, 0, -9)), 1.0, 0.1)
	assert_equal(guard.get_memories("intruder"), [])


func test_the_guard_strikes_a_solid_thief_once_a_second() -> void:
	_thief.position.z = -3.0
	_thief.add_child(_with_capsule(CharacterBody3D.new()))
	var caught := []
	_add_guard(Vector3.ZERO).get_parent().caught.connect(caught.append)
	await wait_until(func() -> bool: return not caught.is_empty())
	await physics_frames(150)
	assert_equal(caught, [_thief, _thief, _thief])
	# Godot leaks a function that still awaits when its node is freed.
	_thief.free()
	await physics_frames(70)


func test_the_guard_patrols_looks_into_a_noise_once_and_goes_on() -> void:
	var posts := [add_place(&"post", Vector3(3, 0, 0)), add_place(&"post", Vector3(-3, 0, 0))]
	var guard := _add_guard(Vector3.ZERO)
	var steps := log_steps(guard)
	await wait_until(func() -> bool: return steps.size() == 5, 1200)
	# Behind the wall, and so off the mesh.
	var crash := Vector3(0, 0, -14)
	Appetite.emit("noise", crash, 30.0)
	await wait_until(func() -> bool: return steps.size() == 11, 1800)
	var expected := []
	for target: Variant in posts + [posts[0], crash] + posts:
		expected.append_array([["walk", target], ["look", target]])
	expected.remove_at(5)
	assert_equal(steps, expected)


func test_a_thief_who_was_out_of_reach_is_chased_as_soon_as_it_is_seen_again() -> void:
	_thief.position = Vector3(0, 0, -9)
	var guard := _add_guard(Vector3.ZERO)
	for _index in 4:
		await wait_until(func() -> bool: return guard.get_action() == &"chase", 1200)
		guard.get_run().fail()
	_thief.position.z = -15.0
	await physics_frames(30)
	_thief.position.z = -9.0
	await wait_until(func() -> bool: return guard.get_action() == &"chase", 60)


func test_the_three_sensors_find_cover_that_can_be_reached() -> void:
	_thief.position.z = -11.0
	var actor: Node3D = example("godot-senses.md#Sensors with no script", "extends Node3D")
	var brain := add_brain(actor, _cover() + "\n[targets.spot.fields.walkable]\nlazy = true")
	await _wait_for(brain, &"take_cover")
	await physics_frames(60)
	assert_true(brain.get_run().target.z < -12.5, "behind the wall")
	var text := FileAccess.get_file_as_string(brain.brain_file)
	text = text.replace('target = "spot"', 'target = "spot"\nrequire = "target.walkable"')
	brain.brain_file = write_file("walker.toml", text)
	await _wait_for(brain, &"")


func test_a_sensor_in_code_finds_cover_from_what_is_remembered() -> void:
	var actor := Hider.new()
	actor.position.z = -5.0
	_thief.position.z = -10.0
	var brain := add_brain(actor, _cover(), [_make_eyes()])
	await _wait_for(brain, &"take_cover")
	assert_equal(brain.get_run().target, Vector3(0, 0, -12))


func test_a_footstep_a_crash_and_a_shout_are_heard() -> void:
	var actor: Node3D = example("godot-senses.md#Noises", "extends Node3D")
	_thief.position.z = -9.0
	var brain := add_brain(actor, toml(GUARD), [_make_eyes()])
	var hearers: Array[AppetiteAgent] = []
	for z: float in [5.0, 25.0, 35.0]:
		var hearer: Node = make(Node3D.new(), {position = Vector3(0, 0, z)})
		hearers.append(add_brain(hearer, toml(GUARD), [_make_eyes()]))
		hearers[-1].set_facing(Vector3.BACK)
	await _wait_for(brain, &"chase")
	actor.run()
	brain.tell("intruder", _thief, 30.0)
	var heard := hearers.map(
		func(it: AppetiteAgent) -> Array: return it.get_goals("intruder") + it.get_goals("noise")
	)
	assert_equal(heard, [[_thief, actor, Vector3.ZERO], [_thief, Vector3.ZERO], []])
	assert_equal(hearers[0].get_memory("intruder", actor).awareness, 0.25)


func test_a_meter_shows_awareness_and_the_reason_for_not_seeing_is_as_shown() -> void:
	var actor: Node3D = example("godot-senses.md#Memories", WITH_THIEF)
	actor.thief = _thief
	_thief.position.z = -24.0
	var meter: ProgressBar = make(ProgressBar.new(), {name = "Meter", value = 5})
	actor.add_child(meter)
	var brain := add_brain(actor, toml(GUARD), [_make_eyes()])
	actor.run()
	assert_equal(meter.value, 0)
	var summary: String = brain.explain_sight("intruder", _thief).summary
	assert_contains(actor.get_script().source_code, "# %s\n" % summary)
	_thief.position.z = -9.0
	await _wait_for(brain, &"chase")
	actor.run()
	assert_equal(meter.value, 1)


func _add_guard(at: Vector3) -> AppetiteAgent:
	var actor: CharacterBody3D = example("godot-senses.md#Senses in Godot")
	make(actor, {position = at, motion_mode = CharacterBody3D.MOTION_MODE_FLOATING})
	_with_capsule(actor).add_child(NavigationAgent3D.new())
	var walk := {step = &"walk", turn_speed = TAU, allow_partial_path = true}
	return add_brain(actor, toml(GUARD), [_make_eyes(), make(AppetiteMoveStep.new(), walk)])


func _with_capsule(body: CharacterBody3D) -> CharacterBody3D:
	body.add_child(make(CollisionShape3D.new(), {shape = CapsuleShape3D.new()}))
	return body


func _make_eyes() -> AppetiteSensor:
	return AppetiteSensor.line_of_sight("intruder.in_view", WALLS)


## The page's grid, for a guard that sees as the page's first does and hides from what it has seen.
func _cover() -> String:
	var sight := toml(GUARD).get_slice("[actions", 0)
	var grid := toml("godot-senses.md#Grids").replace("within = 12", "within = 16")
	return "inputs.foes.over = 'intruder'\n" + sight + grid + "when = 'foes > 0'"


func _wait_for(brain: AppetiteAgent, action: StringName) -> void:
	await wait_until(func() -> bool: return brain.get_action() == action)
