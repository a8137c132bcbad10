extends "case.gd"
## The first NPC of docs/godot.md, made of the page's own brain and script.

const GUIDE := "../../docs/godot.md"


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


func _add_place(kind: StringName, at: Vector2) -> Node2D:
	var place := Sprite2D.new()
	place.position = at
	add_target(place, kind)
	return place


func _add_villager() -> AppetiteAgent:
	var script := GDScript.new()
	script.source_code = _first_block("gdscript")
	script.reload()
	var villager: Sprite2D = script.new()
	var brain := AppetiteAgent.new()
	brain.name = "Brain"
	brain.brain_file = write_file("villager.toml", _first_block("toml"))
	villager.add_child(brain)
	add_child(villager)
	return brain


func _first_block(language: String) -> String:
	var page := FileAccess.get_file_as_string(ProjectSettings.globalize_path("res://") + GUIDE)
	return page.get_slice("```%s\n" % language, 1).get_slice("```", 0)
