# gdlint: disable=max-public-methods
extends "case.gd"
## Brains that are put together from resources.

const FILE := """
inputs.hunger = [0, 100]
constants.peckish = 25
decide.interval = 2
targets.food.fields.quality = [0, 5]

[actions.eat]
target = "food"
weight = 3
cooldown = 5
consider.hunger = "rising"
consider.tasty = { input = "target.quality" }

[actions.idle]
weight = 0.1
"""


class Eater:
	extends Node3D

	var hunger := 50.0
	var calls: Array[String] = []


class Food:
	extends Node3D

	var quality := 5.0


class Liking:
	extends AppetiteConsideration

	var factor := 1.0

	func _score(agent: AppetiteAgent, target: Variant) -> float:
		return factor * (target.quality / 10.0 if target else agent.get_actor_node().hunger / 100.0)


class Greeting:
	extends AppetiteAction

	func _start(run: AppetiteRun) -> void:
		run.actor.calls.append("start")

	func _execute(run: AppetiteRun, _delta: float) -> void:
		run.actor.calls.append("execute")
		run.done()

	func _end(run: AppetiteRun, reason: StringName) -> void:
		run.actor.calls.append("end " + reason)


var _changes := 0


func test_a_curve_scores_as_godot_samples_it() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for count: int in 40:
		var curve := Curve.new()
		curve.min_domain = random.randf_range(-50, 0)
		curve.max_domain = random.randf_range(1, 200)
		curve.min_value = -0.5
		curve.max_value = 1.5
		var width := curve.get_domain_range()
		for _point: int in 1 + count % 5:
			var place := Vector2(
				curve.min_domain + random.randf() * width, random.randf_range(-0.2, 1.2)
			)
			var slopes := Vector2(random.randfn(), random.randfn()) * 3.0 / width
			curve.add_point(place, slopes.x, slopes.y, random.randi() % 2, random.randi() % 2)
		var layer := _brain([_action(&"eat", [_curved("hunger", curve)])]).to_layer()
		for share: int in range(-2, 23):
			var hunger := curve.min_domain + width * share / 20.0
			var option: Dictionary = Appetite.decide("", {"hunger": hunger}, layer).options[0]
			assert_near(
				option.considerations[0].score, clampf(curve.sample(hunger), 0, 1), 0.0005, layer
			)


func test_a_range_stretches_the_curve_even_backwards() -> void:
	var hunger := _curved("hunger", _line(1))
	hunger.input_range = Vector2(90, 40)
	assert_near(_get_score(add_agent(Eater.new(), _brain([_action(&"eat", [hunger])]))), 0.8)


func test_distances_and_fields_are_declared_and_scored() -> void:
	var distance := AppetiteDistanceConsideration.new()
	distance.curve = _line(40)
	var eat := _action(
		&"eat", [distance, _curved("target.quality", _line(10))], {"target_kind": &"food"}
	)
	var agent := add_agent(Eater.new(), _brain([eat]))
	_add_food().position.x = 10.0
	assert_near(_get_score(agent), 0.25 * 0.5)


func test_what_expressions_read_is_declared() -> void:
	var eat := _action(&"eat", [_curved("hunger", _line(100)), _curved("clip / größe", _line(9))])
	eat.target_kind = &"food"
	eat.start_when = "min(wood, 1e3) > 0 and not running and target.fresh or distance < hour"
	eat.groups = [&"awake"]
	var brain := _brain(
		[eat], {"shared_inputs": _names([&"hour"]), "agent_kinds": _names([&"food"])}
	)
	var described := _describe(brain)
	assert_equal(described.inputs.keys(), ["hour", "wood", "hunger", "clip", "größe"])
	assert_equal(described.inputs.hunger.max, 100)
	assert_true(described.inputs.hour.shared)
	assert_true(described.kinds.food.agents)
	assert_equal(described.kinds.food.fields.keys(), ["fresh"])
	assert_equal(described.groups.keys(), ["awake"])


func test_every_property_becomes_its_key() -> void:
	var eat := _action(
		&"eat",
		[],
		{
			"target_kind": &"food",
			"weight": 2.0,
			"priority": 3,
			"enabled": false,
			"steps": _names([&"a", &"b", &"c"]),
			"held_steps": _names([&"a"]),
			"locked_steps": _names([&"b"]),
			"detached_steps": _names([&"c"]),
			"spending_steps": _names([&"b"]),
			"start_when": "x > 1",
			"require": "x > 2",
			"until": "x > 3",
			"grace": 4.0,
			"timeout": 5.0,
			"cooldown": 6.0,
			"hold": true,
			"locked": true,
			"within": 7.0,
			"nearest": 8,
			"claim": false,
			"combine": "min",
			"commitment": 1.5,
			"threshold": 0.25,
			"retry": 9.0,
			"groups": _names([&"g"]),
		}
	)
	eat.meta = {"color": Color.RED, "deep": {"list": [1, 0.5, true]}}
	var rest := _action(
		&"rest", [], {"weight_expression": "x", "priority_expression": "-x", "hold_seconds": 2.0}
	)
	var brain := _brain(
		[eat, rest],
		{
			"interval": 1.0,
			"variety": 0.5,
			"top": 2,
			"combine": "mean",
			"commitment": 2.0,
			"threshold": 0.125,
			"retry": 3.0
		}
	)
	var expected := """
		inputs.x = {}
		groups.g = true
		targets.food = {}
		[decide]
		interval = 1\nvariety = 0.5\ntop = 2
		combine = "mean"\ncommitment = 2\nthreshold = 0.125\nretry = 3
		[actions.eat]
		target = "food"\nweight = 2\npriority = 3\nenabled = false
		steps = [
			{name = "a", hold = true},
			{name = "b", locked = true, spends = true},
			{name = "c", detached = true},
		]
		when = "x > 1"\nrequire = "x > 2"\nuntil = "x > 3"
		grace = 4\ntimeout = 5\ncooldown = 6\nhold = true\nlocked = true
		within = 7\nnearest = 8\nclaim = false
		combine = "min"\ncommitment = 1.5\nthreshold = 0.25\nretry = 9\ngroups = ["g"]
		meta = {color = "#ff0000", deep = {list = [1, 0.5, true]}}
		[actions.rest]
		weight = "x"\npriority = "-x"\nhold = 2
	"""
	assert_equal(_describe(brain).toml, Appetite.describe("", expected).toml)


func test_every_property_of_a_job_becomes_its_key() -> void:
	var haul := _action(
		&"haul",
		[],
		{
			"target_kind": &"crate",
			"steps": _names([&"a", &"b"]),
			"start_when": "claimants < 1",
			"timeout_expression": "5 + distance",
			"cooldown_expression": "skill",
			"consumes": true,
			"exit": _fill(AppetiteExit.new(), {"name": &"rest", "seconds": "2"}),
		}
	)
	var drop := _fill(AppetiteExit.new(), {"name": &"drop", "timeout": "skill"})
	haul.step_settings = [
		_fill(AppetiteStepSettings.new(), {"step": &"a", "meet": true, "skips_exit": true}),
		_fill(
			AppetiteStepSettings.new(),
			{"step": &"b", "seconds": "8 / skill", "timeout": "9", "to": &"shelf", "exit": drop}
		),
	]
	haul.needs = [
		_fill(AppetiteNeed.new(), {"label": &"shelf", "pick_when": "shelf.bears > target.mass"}),
		_fill(
			AppetiteNeed.new(),
			{
				"label": &"mate",
				"kind": &"pal",
				"count": 2,
				"from": "agent",
				"within": 3.0,
				"action": &"help"
			}
		),
	]
	var help := _action(&"help", [], {"invited": true})
	var chat := _action(&"chat", [], {"target_kind": &"pal", "partner": &"help"})
	var expected := """
		inputs.skill = {}
		targets.pal.agents = true
		targets.crate.fields.mass = {}
		targets.shelf.fields.bears = {}
		[actions.haul]
		target = "crate"\nwhen = "claimants < 1"\nconsumes = true
		timeout = "5 + distance"\ncooldown = "skill"\nexit = {name = "rest", seconds = 2}
		needs.shelf.when = "shelf.bears > target.mass"
		needs.mate = {kind = "pal", count = 2, from = "agent", within = 3, action = "help"}
		[[actions.haul.steps]]
		name = "a"\nmeet = true\nexit = false
		[[actions.haul.steps]]
		name = "b"\nseconds = "8 / skill"\ntimeout = 9\nto = "shelf"
		exit = {name = "drop", timeout = "skill"}
		[actions.help]
		invited = true
		[actions.chat]
		target = "pal"\npartner = "help"
	"""
	var brain := _brain([haul, help, chat], {"agent_kinds": _names([&"pal"])})
	assert_equal(_describe(brain).toml, Appetite.describe("", expected).toml)

	var path := write_file("hauler.toml", "")
	assert_equal(brain.save_toml(path), OK)
	var layer := _action(&"haul", [], {"weight": 2.0})
	layer.needs = [_fill(AppetiteNeed.new(), {"label": &"mate", "enabled": false})]
	var changes := "actions.haul = { weight = 2, needs.mate = false }"
	var changed: String = _describe(_brain([layer], {"file": path})).toml
	assert_equal(changed, Appetite.describe(path, changes).toml)
	assert_true("8 / skill" in changed and "mate" not in changed, changed)
	layer.needs = [_fill(AppetiteNeed.new(), {"label": &"mate", "pick_when": "mate.keen"})]
	assert_contains(_describe(_brain([layer], {"file": path})).kinds.pal.fields, "keen")


func test_every_property_of_a_kind_and_a_measure_becomes_its_key() -> void:
	var expected := """
		[inputs]
		foes = { default = 2, over = "thief", max = "target.size", within = 9, where = "seen" }
		alert = { range = [1, 3], lazy = true }
		stance = { values = ["flee", "hold"], default = "hold" }
		eyes = {}
		ears = {}
		[targets.thief]
		fields = { size = {}, in_view = { flag = true, default = true, lazy = true }, light = {} }
		capacity = 2
		within = 30
		nearest = 4
		sight.range = "20 * eyes"
		sight.angle = 90
		sight.near = 1
		sight.when = "target.in_view"
		sight.notice = "1 / target.light"
		forget = 12
		hearing = "ears"
		[targets.spot]
		grid = 2
		plane = "xz"
		within = 8
		meta.upright = true
		[actions.chase]
		target = "thief"
		require = "seen and age < 2 and awareness > 0 and ahead > 0"
		steps = [{ name = "run", meta.sound = "thud" }]
	"""
	var thief := {"kind": &"thief", "capacity": 2, "within": 30.0, "nearest": 4, "forget": 12.0}
	thief.merge({"sight_range": "20 * eyes", "sight_angle": 90.0, "sight_near": 1.0})
	thief.merge({"sight_when": "target.in_view", "sight_notice": "1 / target.light"})
	var spot := {"kind": &"spot", "grid_spacing": 2.0, "grid_plane": "xz", "within": 8.0}
	var foes := {"name": &"foes", "measure_over": &"thief", "measure_within": 9.0, "default": "2"}
	foes.merge({"measure_where": "seen", "measure_by": "max", "measure_term": "target.size"})
	var stance := {"name": &"stance", "type": AppetiteInput.Type.NAMED, "default": "hold"}
	var in_view := {"name": &"in_view", "target_kind": &"thief", "type": AppetiteInput.Type.FLAG}
	var chase := _action(&"chase", [], {"target_kind": &"thief", "steps": _names([&"run"])})
	chase.require = "seen and age < 2 and awareness > 0 and ahead > 0"
	chase.step_settings = [_fill(AppetiteStepSettings.new(), {"step": &"run"})]
	chase.step_settings[0].meta.sound = "thud"
	var brain := _brain([chase])
	brain.kinds = [
		_fill(AppetiteKind.new(), thief.merged({"hearing": "ears"})),
		null,
		_fill(AppetiteKind.new(), spot),
	]
	brain.kinds[2].meta.upright = true
	brain.inputs = [
		_fill(AppetiteInput.new(), foes),
		_fill(AppetiteInput.new(), {"name": &"alert", "number_range": Vector2(1, 3), "lazy": true}),
		_fill(AppetiteInput.new(), stance.merged({"values": _names([&"flee", &"hold"])})),
		_fill(AppetiteInput.new(), in_view.merged({"lazy": true, "default": "true"})),
	]
	assert_equal(_describe(brain).toml, Appetite.describe("", expected).toml)
	brain.changed.connect(func() -> void: _changes += 1)
	_expect_change(brain.kinds[0].set.bind(&"sight_angle", 45.0), "a kind")
	chase.considerations = [_curved("alert", _line(50))]
	assert_equal(_describe(brain).inputs.alert.max, 3, "a curve leaves a given range alone")


func test_a_kind_changes_only_what_it_sets_in_the_file() -> void:
	var text := "targets.thief = { sight = { range = 9, angle = 90 }, capacity = 1 }\n[actions.idle]"
	var brain := _brain([], {"file": write_file("guard.toml", text)})
	brain.kinds = [_fill(AppetiteKind.new(), {"kind": &"thief", "sight_range": "12"})]
	assert_equal(
		_describe(brain).toml, Appetite.describe(brain.file, "targets.thief.sight.range = 12").toml
	)
	brain.kinds[0].sight_range = ""
	brain.kinds[0].pinned = [&"sight_range", &"sight_angle", &"capacity"]
	var blind := "targets.thief = { sight = false, capacity = false }"
	assert_equal(_describe(brain).toml, Appetite.describe(brain.file, blind).toml)
	brain.kinds[0].grid_spacing = 2.0
	assert_contains(brain.get_mistakes()[0], 'kind "thief"')
	brain.kinds.append(AppetiteKind.new())
	assert_contains(brain.get_mistakes()[0], "kind 1: its Kind is empty")


func test_a_memorys_values_are_inputs_only_in_a_brain_with_no_memories() -> void:
	var eat := _action(&"eat", [_curved("age", _line(10))], {"target_kind": &"food"})
	var brain := _brain([eat])
	assert_equal(_describe(brain).inputs.keys(), ["age"])
	brain.file = write_file("forgetful.toml", "targets.food.forget = 10\n[actions.idle]")
	assert_equal(_describe(brain).inputs.keys(), [])
	var agent := add_agent(Eater.new(), brain)
	agent.set_goal("food", "crumb")
	assert_near(_get_score(agent), 0.3, 0.03)
	agent.free()
	brain.actions.append(_action(&"retire", [], {"start_when": "age > 60"}))
	assert_contains(brain.get_mistakes()[0], 'action "retire", when: ')


func test_ahead_is_built_in_once_a_brain_has_kinds_or_its_file_reads_it() -> void:
	var brain := _brain([_action(&"eat", [], {"target_kind": &"food", "require": "ahead > 0"})])
	assert_equal(_describe(brain).inputs.keys(), ["ahead"])
	brain.kinds = [_fill(AppetiteKind.new(), {"kind": &"food"})]
	assert_equal(_describe(brain).inputs.keys(), [])
	brain.kinds = []
	var text := "targets.food = {}\nactions.sniff = { target = 'food', weight = 'ahead' }"
	brain.file = write_file("sniffer.toml", text)
	assert_equal(_describe(brain).inputs.keys(), [])


func test_flags_whole_numbers_and_named_values_are_declared() -> void:
	var eat := _action(&"eat", [_curved("armed", _line(1)), _curved("potions", _line(2))])
	eat.target_kind = &"food"
	eat.start_when = "target.taste.sweet"
	var brain := _brain([eat])
	var taste := {"name": &"taste", "target_kind": &"food", "type": AppetiteInput.Type.NAMED}
	var potions := {"name": &"potions", "type": AppetiteInput.Type.WHOLE}
	brain.inputs = [
		_fill(AppetiteInput.new(), {"name": &"armed", "type": AppetiteInput.Type.FLAG}),
		_fill(AppetiteInput.new(), potions.merged({"whole_range": Vector2i(0, 5)})),
		_fill(AppetiteInput.new(), taste.merged({"values": _names([&"sour", &"sweet"])})),
	]
	var described := _describe(brain)
	assert_equal(described.inputs.keys(), ["armed", "potions"])
	assert_true(described.inputs.armed.flag and described.inputs.potions.whole)
	assert_equal(described.inputs.potions.max, 5)
	assert_equal(described.kinds.food.fields.taste["values"], ["sour", "sweet"])


func test_over_a_file_only_what_was_set_changes() -> void:
	var eat := _action(&"eat", [_curved("hunger", _line(50))], {"start_when": "hunger > peckish"})
	var brain := _brain([eat], {"file": write_file("villager.toml", FILE)})
	var expected := """
		[actions.eat]
		when = "hunger > peckish"
		consider.hunger = { input = "hunger", range = [0, 50], keys = [[0, 0, 1, 1], [1, 1, 1, 1]] }
	"""
	assert_equal(_describe(brain).toml, Appetite.describe(brain.file, expected).toml)


func test_one_villager_has_its_own_appetite() -> void:
	var file := write_file("villager.toml", FILE)
	var plain := add_agent(Eater.new(), file)
	var greedy := add_agent(Eater.new(), file)
	greedy.brain = _brain([_action(&"eat", [], {"weight": 4.0})])
	_add_food()
	assert_near(_get_score(plain), 1.5)
	assert_near(_get_score(greedy), 2.0)


func test_pins_and_disabled_considerations_undo_the_file() -> void:
	var tasty := AppetiteConsideration.new()
	tasty.label = "tasty"
	tasty.enabled = false
	var eat := _action(&"eat", [tasty], {"pinned": _names([&"weight", &"target_kind"])})
	var brain := _brain([eat], {"file": write_file("villager.toml", FILE)})
	assert_near(_get_score(add_agent(Eater.new(), brain)), 0.5)


func test_every_pin_is_valid_at_its_default() -> void:
	var eat := _action(&"eat", [], {})
	eat.pinned.assign(AppetiteAction.Keys.ACTION.split(","))
	var pins := AppetiteNeed.Keys.NEED.duplicate()
	eat.needs = [_fill(AppetiteNeed.new(), {"label": &"plate", "pinned": pins})]
	assert_equal(
		_brain([eat], {"pinned": AppetiteAction.Keys.DECIDE.duplicate()}).get_mistakes(), []
	)


func test_scripts_score_with_and_without_a_target() -> void:
	var liking := Liking.new()
	var other := Liking.new()
	other.factor = 0.5
	var actions := [_action(&"eat", [liking]), _action(&"idle", [liking]), _action(&"nap", [other])]
	var agent := add_agent(Eater.new(), write_file("villager.toml", FILE))
	agent.brain = _brain(actions)
	_add_food().quality = 2.5
	assert_near(_get_score(agent, &"eat"), 3 * 0.5 * 0.5 * 0.25)
	assert_near(_get_score(agent, &"idle"), 0.1 * 0.5)
	assert_near(_get_score(agent, &"nap"), 0.25)


func test_an_action_with_a_script_performs_itself() -> void:
	var greeting := Greeting.new()
	greeting.name = &"greet"
	greeting.cooldown = 100.0
	var villager := Eater.new()
	add_agent(villager, _brain([greeting]))
	tick(10)
	assert_equal(villager.calls, ["start", "execute", "end done"])


func test_names_stay_text() -> void:
	for text: String in [
		'a"b', "a.b", "x\n[actions.y]", "back\\n", "# é 食", "12", "true", "\u007f\t"
	]:
		var liking := Liking.new()
		liking.label = text
		var action := _action(text, [liking], {"steps": _names([text]), "target_kind": text + "s"})
		action.meta = {text: text}
		var agent := add_agent(Eater.new(), _brain([action]))
		add_target(Food.new(), text + "s")
		assert_near(_get_score(agent, text), 0.5)
		assert_equal(agent.get_run().step, text)
		assert_equal(agent.get_run().meta[text], text)
		assert_equal(agent.explain().options[0].considerations[0].label, text)
		agent.get_parent().free()


func test_moving_a_point_changes_a_running_agent() -> void:
	var curve := _line(100)
	var brain := _brain(
		[_action(&"eat", [_curved("hunger", curve)]), _action(&"idle", [], {"weight": 0.3})]
	)
	var agent := add_agent(Eater.new(), brain)
	tick(5)
	assert_equal(agent.get_action(), &"eat")
	curve.set_point_value(1, 0.1)
	tick(5)
	assert_equal(agent.get_action(), &"idle")


func test_every_edit_emits_changed() -> void:
	var distance := AppetiteDistanceConsideration.new()
	distance.curve = _line(1)
	var curved := _curved("hunger", _line(1))
	var action := _action(&"eat", [curved, distance])
	var settings: AppetiteStepSettings = _fill(
		AppetiteStepSettings.new(), {"exit": AppetiteExit.new()}
	)
	action.step_settings = [settings]
	action.needs = [AppetiteNeed.new()]
	action.exit = AppetiteExit.new()
	var brain := _brain([action])
	brain.inputs = [AppetiteInput.new()]
	var job_parts := [settings, settings.exit, action.exit, action.needs[0], brain.inputs[0]]
	brain.changed.connect(func() -> void: _changes += 1)
	for part: Resource in [brain, action, curved, distance] + job_parts:
		for property: Dictionary in part.get_script().get_script_property_list():
			if property.usage & PROPERTY_USAGE_STORAGE:
				_expect_change(part.set.bind(property.name, part.get(property.name)), property.name)
	_expect_change(curved.curve.set_point_offset.bind(1, 0.5), "a point")
	_expect_change(distance.curve.set_point_left_tangent.bind(1, 2.0), "a tangent")
	_expect_change(curved.curve.set_max_domain.bind(3.0), "the domain")


func test_appended_parts_are_followed_and_removed_ones_are_not() -> void:
	var brain := _brain([])
	var curved := _curved("hunger", _line(1))
	brain.actions.append(_action(&"eat"))
	brain.actions[0].considerations.append(curved)
	brain.to_layer()
	brain.changed.connect(func() -> void: _changes += 1)
	_expect_change(curved.curve.clear_points, "an appended part")
	brain.actions[0].considerations = []
	_changes = 0
	curved.input = "thirst"
	assert_equal(_changes, 0)


func test_a_saved_resource_is_the_same_and_still_follows_its_curves() -> void:
	var brain := _brain([_action(&"eat", [_curved("hunger", _line(100))], {"weight": 2.0})])
	var path := write_file("brain.tres", "")
	ResourceSaver.save(brain, path)
	var loaded: AppetiteBrain = load(path)
	loaded.changed.connect(func() -> void: _changes += 1)
	_expect_change(
		loaded.actions[0].considerations[0].curve.set_point_value.bind(1, 1.0), "a point"
	)
	assert_equal(loaded.to_layer(), brain.to_layer())
	loaded.actions[0].name = &""
	assert_contains(loaded.get_mistakes()[0], path)


func test_it_is_written_out_as_a_file_that_stands_alone() -> void:
	var brain := _brain([_action(&"eat", [_curved("hunger", _line(200))])])
	brain.file = write_file("villager.toml", FILE)
	var path := write_file("out/whole.toml", "")
	assert_equal(brain.save_toml(path), OK)
	var agent := add_agent(Eater.new(), path)
	_add_food()
	assert_near(_get_score(agent), 0.75)
	assert_contains(FileAccess.get_file_as_string(path), 'name = "whole"')


func test_an_export_replaces_an_earlier_one_but_no_other_file() -> void:
	var brain := _brain([_action(&"eat", [_curved("hunger", _line(200))])])
	brain.file = write_file("villager.toml", FILE)
	var path := write_file("out/again.toml", "")
	assert_equal(brain.save_toml(path), OK)
	brain.interval = 0.5
	assert_equal(brain.save_toml(path), OK)
	assert_contains(FileAccess.get_file_as_string(path), "interval = 0.5")
	var annotated := "# Tuned by hand.\n" + FileAccess.get_file_as_string(path)
	for text: String in [FILE, annotated, "[package]"]:
		var other := write_file("other.toml", text)
		assert_equal(brain.save_toml(other), ERR_ALREADY_EXISTS)
		expect_errors(1, "not an exported brain")
		assert_equal(FileAccess.get_file_as_string(other), text)


func test_a_broken_brain_is_not_written_out() -> void:
	var path := write_file("kept.toml", FILE)
	assert_equal(_brain([]).save_toml(path), ERR_INVALID_DATA)
	expect_errors(1, "needs an action")
	assert_equal(FileAccess.get_file_as_string(path), FILE)


func test_a_half_filled_resource_is_named_in_one_message() -> void:
	var hunger := _curved("hunger", _line(1))
	_check_mistake([], "AppetiteBrain: it needs an action")
	_check_mistake([_action(&"eat"), _action(&"")], "action 1: it has no Name")
	_check_mistake([_action(&"eat"), _action(&"eat")], 'action "eat": another action')
	_check_mistake([_action(&"a/b")], 'action "a/b": ')
	_check_mistake([_action(&"eat", [_curved("", _line(1))])], "consideration 0: it has no Input")
	_check_mistake([_action(&"eat", [_curved("hunger", null)])], '"hunger": it has no Curve')
	_check_mistake([_action(&"eat", [_curved("hunger", Curve.new())])], "its Curve has no points")
	_check_mistake([_action(&"eat", [hunger, hunger])], "same label")
	_check_mistake([_action(&"eat", [AppetiteConsideration.new()])], "needs a script with _score")
	_check_mistake([_action(&"eat", [AppetiteDistanceConsideration.new()])], "no Target Kind")
	_check_mistake([_action(&"eat", [_curved("hunger +", _line(1))])], 'consideration "hunger +": ')
	_check_mistake([_action(&"eat", [_curved("target.size", _line(1))])], 'consideration "size": ')
	_check_mistake([_action(&"eat", [], {"until": "hunger >"})], 'action "eat", until: ')
	_check_mistake([_action(&"eat", [], {"cooldown": -1.0})], 'action "eat", cooldown: ')
	_check_mistake([_action(&"eat", [], {"weight": NAN})], 'action "eat", weight: ')
	_check_mistake([_action(&"eat", [], {"held_steps": _names([&"chew"])})], "not in Steps")
	_check_mistake([_action(&"eat", [], {"pinned": _names([&"wieght"])})], '"wieght"')


func test_a_mistake_far_along_a_line_over_a_file_is_still_the_resources() -> void:
	var eat := _action(&"eat", [], {"until": "hunger + ".repeat(50)})
	var brain := _brain([eat], {"file": write_file("villager.toml", FILE)})
	assert_contains(brain.get_mistakes()[0], 'action "eat", until: ')


func test_a_mistake_in_the_file_is_the_files() -> void:
	var brain := _brain(
		[_action(&"eat")], {"file": write_file("bad.toml", "actions.eat.wieght = 2")}
	)
	assert_contains(brain.get_mistakes()[0], "bad.toml:1")


func test_the_old_brain_runs_on_through_a_broken_edit() -> void:
	var hunger := _curved("hunger", _line(100))
	var agent := add_agent(Eater.new(), _brain([null, _action(&"eat", [null, hunger])]))
	tick(5)
	hunger.curve = null
	assert_near(_get_score(agent), 0.5)
	expect_errors(1, "it has no Curve")
	hunger.curve = _line(200)
	assert_near(_get_score(agent), 0.25)


func _check_mistake(actions: Array, expected: String) -> void:
	var brain := _brain(actions)
	var message := "\n".join(brain.get_mistakes())
	assert_contains(message, expected)
	assert_false("\n" in message, message)
	add_agent(Eater.new(), brain)
	add_agent(Eater.new(), brain)
	tick(5)
	expect_errors(1, expected)


func _expect_change(edit: Callable, what: String) -> void:
	_changes = 0
	edit.call()
	assert_true(_changes > 0, what)


func _describe(brain: AppetiteBrain) -> Dictionary:
	assert_equal(brain.get_mistakes(), [])
	return Appetite.describe(brain.file, brain.to_layer())


func _get_score(agent: AppetiteAgent, action := &"eat") -> float:
	tick(30)
	for option: Dictionary in agent.explain().get("options", []):
		if option.action == action and option.score != null:
			return option.score
	return NAN


func _add_food() -> Food:
	var food := Food.new()
	add_target(food, &"food").dynamic = true
	return food


func _brain(actions: Array, properties := {}) -> AppetiteBrain:
	var brain := AppetiteBrain.new()
	brain.actions = Array(actions, TYPE_OBJECT, &"Resource", AppetiteAction)
	return _fill(brain, properties)


func _action(title: StringName, parts := [], properties := {}) -> AppetiteAction:
	var action := AppetiteAction.new()
	action.name = title
	action.considerations = Array(parts, TYPE_OBJECT, &"Resource", AppetiteConsideration)
	return _fill(action, properties)


func _curved(input: String, curve: Curve) -> AppetiteCurveConsideration:
	return _fill(AppetiteCurveConsideration.new(), {"input": input, "curve": curve})


## Rises straight from 0 to 1, over 0 to `end`.
func _line(end: float) -> Curve:
	var curve := Curve.new()
	curve.max_domain = end
	curve.add_point(Vector2.ZERO, 1.0 / end, 1.0 / end)
	curve.add_point(Vector2(end, 1), 1.0 / end, 1.0 / end)
	return curve


func _names(names: Array[StringName]) -> Array[StringName]:
	return names


func _fill(resource: Resource, properties: Dictionary) -> Resource:
	for property: String in properties:
		resource.set(property, properties[property])
	return resource
