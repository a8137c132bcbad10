extends "manual_case.gd"
## Runs the examples of the manual, and holds them to what its text promises.

const CHOPPER := "targets.tree = {}\nactions.chop.target = 'tree'"


class Stats:
	extends Resource
	var armor := 0.5


class Health:
	extends Node
	var current := 80.0


class Chest:
	extends Node2D
	var items := []


class Soldier:
	extends Node2D
	@export_enum("flee", "hold", "fight") var stance := "hold"
	@export var in_fire := false


class Worker:
	extends Node2D
	var hunger := 100.0
	var wood := 0.0
	var is_blind := true

	func can_see(_target: Variant) -> bool:
		return not is_blind


func test_every_block_of_gdscript_has_a_test() -> void:
	var tests := ""
	for file in DirAccess.get_files_at("res://tests"):
		if file.match("test_manual*.gd"):
			tests += FileAccess.get_file_as_string("res://tests/" + file)
	var used := RegEx.create_from_string(r'example\(\s*"([^"]*)"').search_all(tests)
	var places := used.map(func(found: RegExMatch) -> String: return found.get_string(1))
	var blocks := {}
	for page: String in list_pages():
		blocks.merge(read_blocks(page, "gdscript"))
	assert_true(blocks.size() > 15, "the pages were found")
	for place: String in blocks:
		assert_true(place in places, "Run the block at %s in a test_manual*.gd." % place)


func test_the_first_npc_digs_eats_nearby_and_goes_back() -> void:
	var field := add_place(&"field", Vector2(200, 300))
	add_place(&"food", Vector2(1000, 300))
	var food := add_place(&"food", Vector2(500, 300))
	var brain := _add_villager()
	assert_equal(brain.get_warnings(), [])
	var steps := log_steps(brain)
	Appetite.auto_tick = true
	await wait_until(func() -> bool: return steps.size() == 3, 1200)
	assert_near(Appetite.get_stats().time, 12.0, 2.0, "it leaves after ten seconds or so")
	await wait_until(func() -> bool: return steps.size() == 6, 1200)
	var work := [["walk", field], ["dig", field]]
	assert_equal(steps, work + [["walk", food], ["eat", food]] + work)


func test_each_villager_finds_a_meal_of_its_own() -> void:
	var foods := [add_place(&"food", Vector2(100, 0)), add_place(&"food", Vector2(900, 0))]
	var brains: Array[AppetiteAgent] = [_add_villager(), _add_villager()]
	for brain in brains:
		brain.get_actor_node().hunger = 80.0
	Appetite.auto_tick = true
	await physics_frames(2)
	assert_equal([brains[0].get_run().target, brains[1].get_run().target], foods)
	brains[0].cancel()
	tick()


func test_the_villager_of_the_readme_wanders_and_eats_in_turn() -> void:
	var parts := FileAccess.get_file_as_string("res://addons/appetite/README.md").split("```")
	var script := GDScript.new()
	script.source_code = parts[3].trim_prefix("gdscript\n").dedent()
	script.reload()
	var actor: Node = script.new()
	var brain: AppetiteAgent = make(AppetiteAgent.new(), {name = "AppetiteAgent"})
	brain.brain_file = write_file("villager.toml", parts[1].trim_prefix("toml"))
	var steps := log_steps(brain)
	actor.add_child(brain)
	add_child(actor)
	Appetite.auto_tick = true
	await wait_until(func() -> bool: return steps.size() == 3, 1200)
	assert_equal(steps, [["wander", null], ["eat", null], ["wander", null]])


func test_bindings_read_a_child_and_a_resource() -> void:
	var actor: Node = example("godot.md#Bindings", "extends Node2D\nvar stats: Resource")
	actor.stats = Stats.new()
	actor.add_child(make(Health.new(), {name = "Health"}))
	actor.add_child(make(AppetiteTarget.new(), {name = "Target", kind = &"foe"}))
	var brain := add_brain(actor, "inputs.health = {}\ntargets.foe.fields.armor = {}\n[actions.a]")
	tick()
	assert_equal([brain.get_input("health"), brain.get_field("foe", actor, "armor")], [80, 0.5])


func test_a_run_is_safe_to_keep_across_an_await() -> void:
	var actor: Node = example("godot-steps.md#Steps in a script")
	var brain := add_brain(actor, "actions.visit.steps = ['knock', 'enter']")
	brain.step_started.connect(actor._on_step_started)
	Appetite.auto_tick = true
	await physics_frames(60)
	brain.cancel()
	await wait_until(func() -> bool: return brain.get_run() and brain.get_run().step == &"enter")
	assert_near(Appetite.get_stats().time, 3.0, 0.1, "the first knock's timer finishes nothing")


func test_a_crate_is_put_on_its_shelf_or_dropped() -> void:
	var crate := add_place(&"crate", Vector2(10, 0))
	var shelf := add_place(&"shelf", Vector2(50, 0))
	var actor: Node2D = example("godot-steps.md#Jobs")
	var moves: Array[Node] = []
	for step: StringName in [&"fetch", &"carry"]:
		moves.append(make(AppetiteMoveStep.new(), {step = step, speed = 20.0}))
	var brain := add_brain(actor, toml("godot-steps.md#Jobs"), moves)
	brain.step_started.connect(actor._on_step_started)
	_tick_until(func() -> bool: return actor.position.x > 25.0)
	brain.cancel()
	tick()
	assert_near(crate.position.x, 26.0, 2.0, "it is dropped where the hauler stands")
	tick(100)
	assert_equal([crate.position, brain.get_action()], [shelf.position, ""])

	crate = add_place(&"crate", Vector2.ZERO)
	_tick_until(func() -> bool: return brain.get_run() and brain.get_run().step == &"carry")
	crate.free()
	tick(3)
	assert_equal(brain.get_action(), &"", "a crate that is freed on the way does no harm")


func test_a_click_orders_and_a_click_with_shift_queues() -> void:
	var trees := [add_place(&"tree", Vector2.ZERO), add_place(&"tree", Vector2(9, 0))]
	var actor: Node = example("godot-steps.md#Orders")
	var brain := add_brain(actor, CHOPPER)
	actor._on_tree_clicked(trees[1])
	_press_shift(true)
	actor._on_tree_clicked(trees[0])
	_press_shift(false)
	tick()
	assert_equal([brain.get_run().target, brain.get_orders()[0].target], [trees[1], trees[0]])
	actor._on_tree_clicked(trees[0])
	tick()
	assert_equal([brain.get_run().target, brain.get_orders()], [trees[0], []])


func test_named_values_are_read_from_exports() -> void:
	var text := """
inputs.stance.values = ["flee", "hold", "fight"]
inputs.in_fire = "flag"
actions.charge.when = "stance.fight and not in_fire"
"""
	var actor := Soldier.new()
	var brain := add_brain(actor, text)
	assert_equal(brain.explain().choice, null)
	actor.stance = "fight"
	assert_equal(brain.explain().choice.action, "charge")
	actor.in_fire = true
	assert_equal(brain.explain().choice, null)


func test_a_new_shift_replaces_even_the_post_that_is_manned() -> void:
	var actor: Node = example("godot.md#Goals", "extends Node2D\nvar bed := Vector2(1, 2)")
	var brain := add_brain(actor, "targets = { bed = {}, post = {} }\nactions.man.target = 'post'")
	for post: Vector2 in [Vector2(5, 0), Vector2(9, 0)]:
		actor._on_shift_started([post])
		tick()
		assert_equal([brain.get_run().target, brain.get_goals("bed")], [post, [actor.bed]])


func test_sensors_pick_the_richest_chest_once_there_is_a_key() -> void:
	var head := "extends Node2D\nvar inventory := []"
	var actor: Node = example("godot-senses.md#Sensors in code", head)
	var brain := add_brain(actor, toml("godot-senses.md#Sensors in code"))
	var rich: Chest = make(Chest.new(), {items = ["gem", "rag"], position = Vector2(9, 0)})
	for chest: Chest in [make(Chest.new(), {items = ["rag"]}), rich]:
		add_target(chest, &"chest")
	tick(5)
	assert_equal(brain.get_action(), &"")
	actor.inventory.append("key")
	tick(5)
	assert_equal(brain.get_run().target, rich)


func test_one_who_dies_frees_its_place_and_respawns_as_it_was_set_up() -> void:
	var text := CHOPPER.replace("{}", "{ capacity = 1 }") + "\nactions.idle.weight = 0.1"
	add_place(&"tree", Vector2.ZERO)
	var actor: Node = example("godot.md#Pools")
	var brains: Array[AppetiteAgent] = [add_brain(actor, text), add_brain(Node2D.new(), text)]
	brains[0].set_enabled("idle", false)
	tick()
	actor.die()
	tick(5)
	actor.respawn(Vector2.ONE)
	tick(5)
	assert_equal([brains[0].get_action(), brains[1].get_action()], ["", "chop"])
	assert_equal(Appetite.get_agents().size(), 2)


func test_a_shared_input_and_a_point_outlast_a_scene_unless_they_are_set_back() -> void:
	var text := """
inputs.alarm = { flag = true, shared = true }
targets.spot = { grid = 1, within = 2, fields.soft = {} }
actions.hunt.when = "alarm"
"""
	var level := PackedScene.new()
	var empty := Node.new()
	level.pack(empty)
	empty.free()
	var brain := add_brain(Node2D.new(), text)
	Appetite.set_shared("alarm", true)
	Appetite.set_grid_point("spot", Vector2.ZERO, {soft = 0.5})
	for is_set_back: bool in [false, true]:
		brain.get_parent().reparent(get_tree().root)
		get_tree().current_scene = brain.get_parent()
		if is_set_back:
			Appetite.set_shared("alarm", false)
		get_tree().change_scene_to_packed(level)
		await physics_frames(2)
		assert_equal(Appetite.get_agents(), [])
		brain = add_brain(Node2D.new(), text)
		tick()
		assert_equal(brain.get_action(), &"" if is_set_back else &"hunt")
		assert_equal(brain.get_field("spot", Vector2.ZERO, "soft"), 0.5)


func test_a_saved_game_resumes() -> void:
	var game: Node = example("godot.md#Saving")
	var villager: Worker = make(Worker.new(), {name = "Villager"})
	game.add_child(villager)
	add_child(game)
	var brain := add_agent(villager, write_file("cook.toml", "actions.cook.steps = ['a', 'b']"))
	tick()
	brain.get_run().done()
	var path := write_file("game.save", "")
	game.save_game(FileAccess.open(path, FileAccess.WRITE))
	villager.hunger = 0.0
	brain.cancel()
	game.load_game(FileAccess.open(path, FileAccess.READ))
	tick()
	assert_equal([villager.hunger, brain.get_run().step, brain.get_run().resumed], [100, "b", true])


func test_the_guard_of_the_steps_page_goes_round_its_posts() -> void:
	var posts := []
	for x: float in [0.0, 5.0, 10.0]:
		posts.append(add_place(&"post", Vector3(x, 0, 5)))
	var player := AnimationPlayer.new()
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("salute", Animation.new())
	var guard := Node3D.new()
	guard.add_child(player)
	var nodes: Array[Node] = [
		make(AppetiteMoveStep.new(), {step = &"walk"}),
		make(AppetiteAnimationStep.new(), {step = &"salute"}),
		make(AppetiteWaitStep.new(), {step = &"watch", seconds = 3.0}),
	]
	var steps := log_steps(add_brain(guard, toml("godot-steps.md#Ready-made steps"), nodes))
	Appetite.auto_tick = true
	await wait_until(func() -> bool: return steps.size() == 18, 3000)
	var rounds := []
	for post: Node in posts + posts:
		rounds.append_array([["walk", post], ["salute", post], ["watch", post]])
	assert_equal(steps, rounds)


func test_a_step_of_your_own_gathers_until_it_is_done() -> void:
	var gather: Node = make(example("godot-steps.md#A step node of your own"), {step = &"gather"})
	var worker := Worker.new()
	var brain := add_brain(worker, "actions.work.steps = ['gather', 'rest']", [gather])
	_tick_until(func() -> bool: return brain.get_run() and brain.get_run().step == &"rest")
	assert_near(worker.wood, 10.0, 0.11)


func test_scripted_resources_score_and_perform() -> void:
	var eat: AppetiteAction = make(example("godot-resources.md#Scripts 2"), {name = &"eat"})
	eat.considerations = [example("godot-resources.md#Scripts")]
	var worker := Worker.new()
	var brain := add_agent(
		worker, make(AppetiteBrain.new(), {actions = [eat] as Array[AppetiteAction]})
	)
	var reasons := []
	brain.action_ended.connect(
		func(_run: AppetiteRun, reason: StringName) -> void: reasons.append(reason)
	)
	tick(5)
	assert_equal(brain.get_action(), &"")
	worker.is_blind = false
	_tick_until(func() -> bool: return not reasons.is_empty())
	assert_equal([reasons[0], worker.hunger <= 0.0], ["done", true])


func test_a_recording_is_written() -> void:
	var game: Node = example("godot-debugging.md#Recording")
	add_brain(game, "[actions.sing]")
	game.run()
	assert_contains(FileAccess.get_file_as_string("user://session.jsonl"), "actions.sing")
	assert_false(Appetite.is_recording())
	DirAccess.remove_absolute("user://session.jsonl")


func _add_villager() -> AppetiteAgent:
	var walk: Node = make(
		AppetiteMoveStep.new(), {step = &"walk", speed = 300, arrive_distance = 16}
	)
	var actor: Node = example("godot.md#3. Give it a body")
	return add_brain(actor, toml("godot.md#1. Write the brain"), [walk])


func _tick_until(condition: Callable) -> void:
	for _index in 600:
		if condition.call():
			return
		tick()
	fail("still waiting after a minute")


func _press_shift(is_pressed: bool) -> void:
	Input.parse_input_event(make(InputEventKey.new(), {keycode = KEY_SHIFT, pressed = is_pressed}))
	Input.flush_buffered_events()
