extends "case.gd"
## The game's link and the editor's tab, joined as the engine's debugger joins them.

const History := preload("res://addons/appetite/debugger/history.gd")
const Link := preload("res://addons/appetite/debugger/link.gd")
const Report := preload("res://addons/appetite/debugger/report.gd")
const Search := preload("res://addons/appetite/debugger/search.gd")
const Tab := preload("res://addons/appetite/debugger/tab.gd")

const BRAIN := """
decide.interval = 0.1
inputs = { hunger = [0, 100], ammo = [0, 30] }
actions.shoot.when = "ammo > 0"
actions.work.weight = 0.5
actions.eat.consider.hunger = "rising"
"""

var _tab := Tab.new()
var _link: Link
var _brain: String
## The size in bytes of each report so far.
var _reports: Array[int] = []


class Actor:
	extends Node2D
	var hunger := 0.0
	var ammo := 0.0


func before_each() -> void:
	_brain = write_file("villager.toml", BRAIN)
	add_child(_tab)
	_tab.sent.connect(_to_game)
	_link = Link.new(_to_editor)


func test_it_lists_agents_and_explains_the_first() -> void:
	var ada := _add_villager("Ada", 80.0)
	_add_villager("Bo", 0.0)
	await _step()
	assert_equal(_cells(_tab.list.rows), ["Ada|eat", "Bo|work"])
	assert_equal(_tab.view.heading.text, "Ada: eat")
	assert_equal(_tab.view.summary.text, ada.explain().summary)
	assert_equal(
		_tab.view.table.get_lines(),
		[
			"eat running 0.80",
			"hunger at 80.0 0.80",
			"work 0.50",
			"shoot 1.00",
			"when: `ammo > 0` does not hold: ammo is 0",
		]
	)
	assert_contains(_cells(_tab.view.inputs), "hunger|80.0")
	assert_contains(_tab.status.text, "Agents: 2")
	assert_contains(_tab.status.text, "Turns per tick: 2.0")


func test_it_shows_named_values_and_waiting_orders() -> void:
	_brain = write_file("guard.toml", "inputs.stance.values = ['flee', 'fight']\n[actions.work]")
	var ada := _add_villager("Ada", 0.0)
	ada.set_input("stance", 1)
	ada.order("work")
	ada.queue_order("work")
	await _step()
	assert_equal(_cells(_tab.view.inputs), ["stance|fight"])
	assert_contains(_tab.view.notes.text, "orders waiting: 1")


func test_it_shows_memories_what_is_not_seen_and_measures() -> void:
	var brain := """
		decide.interval = 0
		inputs.foes = { range = [0, 4], over = "thief" }
		targets.thief = { sight.range = 10, forget = 10 }
		targets.spot = { grid = 5, within = 1, fields.clear = { over = "thief", min = "distance" } }
		actions.hide = { target = "spot", weight = "target.clear" }
	"""
	_brain = write_file("guard.toml", brain)
	_add_villager("Ada", 0.0)
	var thief := _add_place("Bo", &"thief", 4.0)
	await _step()
	assert_equal(_cells(_tab.view.senses)[0], "Bo|seen · 100% aware · at (4, 0)")
	thief.position.x = 12.0
	await _step()
	assert_equal(
		_cells(_tab.view.senses),
		[
			"Bo|0.1 s ago · 99% aware · at (4, 0)",
			"Bo|not in sight: it is 12.00 away, and the agent sees 10",
			"foes|1.00 over 1 thief: Bo 1.00",
		]
	)
	assert_equal(_tab.view.heading.text, "Ada: hide (0, 0)")
	assert_contains(_tab.view.summary.text, "hide (0, 0) ")
	assert_contains(_tab.view.table.get_lines()[1], "clear is 4.00 over 1 thief: Bo 4.00")


func test_it_shows_a_jobs_step_picks_party_and_orders() -> void:
	var brain := """
		targets = { crate = {}, shelf = {}, pal.agents = true }
		actions.help = { invited = true }
		[actions.haul]
		target = "crate"
		needs = { shelf = {}, mate = { kind = "pal", action = "help" } }
		steps = [{ name = "carry", to = "shelf", seconds = 3, exit = { name = "drop", seconds = 1 } }]
		weight = 0
	"""
	_brain = write_file("hauler.toml", brain)
	var ada := _add_villager("Ada", 0.0)
	add_target(_add_villager("Bo", 0.0).get_actor_node(), &"pal")
	_add_place("Shelf", &"shelf", 1.0)
	var spare := _add_place("Spare", &"crate", 3.0)
	ada.order("haul", _add_place("Crate", &"crate", 2.0))
	ada.queue_order("haul", spare, 2)
	tick(5)
	await _step()
	assert_equal(
		_cells(_tab.view.job),
		[
			"step|carry · 0.5 of 3.0 s · ordered",
			"destination|Shelf",
			"need shelf|Shelf",
			"need mate|Bo",
			"party|Ada, Bo",
			"order 1|haul · Spare · priority 2",
		]
	)
	spare.free()
	ada.cancel()
	await _step()
	assert_contains(_cells(_tab.view.job)[0], "exit step|drop · 0.1 of 1.0 s")
	tick(15)
	await _step()
	assert_contains(_cells(_tab.view.events)[0], "haul|order dropped")


func test_a_click_selects_and_the_selection_follows_its_agent() -> void:
	var ada := _add_villager("Ada", 80.0)
	_add_villager("Bo", 0.0)
	_add_villager("Cy", 0.0)
	await _step()
	_tab.list.rows.get_root().get_child(1).select(0)
	ada.get_parent().free()
	await _step()
	assert_equal(_tab.view.heading.text, "Bo: work")
	assert_equal(_tab.list.rows.get_selected().get_text(0), "Bo")


func test_the_filter_takes_names_actions_and_brains() -> void:
	_add_villager("Ada", 80.0)
	_add_villager("Bo", 0.0)
	var cases := {"ada": ["Ada|eat"], "WORK": ["Bo|work"], "villager bo": ["Bo|work"], "x": []}
	for filter: String in cases:
		_filter(filter)
		await _step()
		assert_equal(_cells(_tab.list.rows), cases[filter], filter)


func test_history_has_times_and_reasons_from_before_the_click() -> void:
	_add_villager("Ada", 0.0)
	var bo := _add_villager("Bo", 0.0)
	await _step()
	bo.get_parent().hunger = 90.0
	tick(1, 1.0)
	_tab.list.rows.get_root().get_child(1).select(0)
	await _step()
	assert_equal(
		_cells(_tab.view.events),
		["1.1 s|eat|started", "1.1 s|work|outscored after 1.0 s", "0.1 s|work|started"]
	)


func test_history_is_bounded() -> void:
	var ada := _add_villager("Ada", 0.0)
	await _step()
	for _index in History.MAX_EVENTS:
		ada.get_run().done()
		tick(2)
	await _step()
	assert_equal(_cells(_tab.view.events).size(), History.MAX_EVENTS)


func test_a_freed_agent_keeps_its_last_scores() -> void:
	var ada := _add_villager("Ada", 80.0)
	await _step()
	ada.get_parent().free()
	await _step()
	assert_equal(_cells(_tab.list.rows), [])
	assert_equal(_tab.view.notes.text, "has left the crowd")
	assert_contains(_tab.view.table.get_lines(), "work 0.50")
	assert_contains(_cells(_tab.view.events)[0], "eat|removed")


func test_a_hidden_tab_gets_no_reports_and_misses_no_event() -> void:
	var ada := _add_villager("Ada", 80.0)
	await _step()
	_tab.hide()
	await physics_frames(2)
	_reports.clear()
	ada.get_run().fail()
	tick()
	OS.delay_usec(2 * Link.INTERVAL_USEC)
	await physics_frames(3)
	assert_equal(_reports, [])
	_tab.show()
	await physics_frames(3)
	assert_contains(_cells(_tab.view.events)[1], "eat|failed")


func test_a_great_crowd_makes_small_reports() -> void:
	time_limit = 60.0
	for index in 10_000:
		_add_villager("Villager%d" % index, 0.0)
	await _step()
	await _list_until("Villager0|work")
	assert_equal(_cells(_tab.list.rows).size(), Search.MAX_FOUND)
	assert_true(_reports.max() < 64_000, "%d bytes" % _reports.max())
	_filter("Villager9999")
	await physics_frames(2)
	assert_equal(_cells(_tab.list.rows).size(), Search.MAX_FOUND, "the search takes many frames")
	get_node("Villager9000").free()
	await _list_until("Villager9999|work")
	assert_equal(_cells(_tab.list.rows).size(), 1)
	for digit: int in [2, 3, 4]:
		_filter("Villager%d" % digit)
		await _list_until("Villager%d|work" % digit)
	var followed := Appetite.get_agents().filter(
		func(agent: AppetiteAgent) -> bool: return agent.action_ended.has_connections()
	)
	assert_equal(followed.size(), History.MAX_AGENTS)


func test_a_click_unfolds_the_next_best_targets() -> void:
	_brain = write_file("picker.toml", 'targets.bush = {}\nactions.pick.target = "bush"')
	for index in 20:
		var bush := Node2D.new()
		bush.name = "Bush%d" % index
		add_target(bush, &"bush")
	_add_villager("Ada", 0.0)
	await _step()
	assert_equal(_tab.view.heading.text, "Ada: pick (Bush0)")
	assert_equal(_tab.view.table.get_lines(), ["pick Bush0 · best of 20 · running 1.00"])
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	_tab.view.table._gui_input(click)
	await _step()
	assert_equal(_tab.view.table.get_lines().size(), 1 + Report.OTHER_TARGETS)
	assert_equal(_tab.view.table.get_lines()[1], "pick Bush1 1.00")


func test_the_last_state_stays_until_the_next_game() -> void:
	var ada := _add_villager("Ada", 80.0)
	await _step()
	_link = null
	_tab.stop()
	ada.get_parent().free()
	_filter("")
	assert_equal(_tab.view.heading.text, "Ada: eat")
	assert_true(_tab.record.disabled)

	_link = Link.new(_to_editor)
	_add_villager("Bo", 0.0)
	await _step()
	assert_equal(_tab.view.heading.text, "Bo: work")
	assert_false(_tab.record.disabled)


func test_a_mistake_is_shown_as_text_until_it_is_mended() -> void:
	_add_villager("Ada", 80.0)
	write_file("villager.toml", BRAIN + 'actions.rest.when = "[b]bold[/b]"')
	Appetite.reload_brains()
	await _step()
	expect_errors(1)
	assert_contains(_tab.notices.label.get_parsed_text(), "[b]bold[/b]")
	write_file("villager.toml", BRAIN + "actions.rest.weight = 0.1")
	Appetite.reload_brains()
	await _step()
	assert_contains(_tab.notices.label.get_parsed_text(), "Reloaded")
	assert_false("bold" in _tab.notices.label.get_parsed_text())


func test_a_brain_that_is_broken_from_the_start_is_reported() -> void:
	write_file("villager.toml", "actions.eat.consider.hungr = 'rising'")
	_add_villager("Ada", 80.0)
	await _step()
	expect_errors(1)
	assert_contains(_tab.notices.label.get_parsed_text(), "hungr")


func test_the_button_records_to_the_file_that_it_names() -> void:
	_add_villager("Ada", 80.0)
	await _step()
	_tab.record.button_pressed = true
	await _step()
	await _step()
	assert_equal(_tab.record.text, "Stop Recording")
	_tab.record.button_pressed = false
	await _step()
	assert_false(Appetite.is_recording())
	var path := _tab.notices.label.get_parsed_text().get_slice('"', 1)
	assert_contains(FileAccess.get_file_as_string(path), '"tick"')
	DirAccess.remove_absolute(path)


func _add_villager(villager_name: String, hunger: float) -> AppetiteAgent:
	var villager := Actor.new()
	villager.name = villager_name
	villager.hunger = hunger
	return add_agent(villager, _brain)


func _add_place(place_name: String, kind: StringName, x: float) -> Node2D:
	var place := Node2D.new()
	place.name = place_name
	place.position.x = x
	add_target(place, kind)
	return place


func _filter(text: String) -> void:
	_tab.list.filter.text = text
	_tab.list.filter.text_changed.emit(text)


## Ticks, and waits for a report. A change to the list has the link send one at once.
func _step() -> void:
	tick()
	_tab.list.changed.emit()
	await physics_frames(3)


## Waits, in real time as the link does, until the list begins with `first`.
func _list_until(first: String) -> void:
	while _cells(_tab.list.rows).slice(0, 1) != [first]:
		await get_tree().process_frame


func _cells(tree: Tree) -> Array[String]:
	var lines: Array[String] = []
	for row in tree.get_root().get_children():
		lines.append("|".join(range(tree.columns).map(row.get_text)))
	return lines


func _to_game(message: String, data: Array) -> void:
	# The link says hello before its constructor returns.
	await get_tree().process_frame
	assert_true(_link.receive(message, bytes_to_var(var_to_bytes(data))), message)


func _to_editor(message: String, data: Array) -> void:
	var bytes := var_to_bytes(data)
	if message == "report":
		_reports.append(bytes.size())
	assert_true(_tab.receive(message, bytes_to_var(bytes)), message)
