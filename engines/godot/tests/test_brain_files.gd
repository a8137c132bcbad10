extends "crowd_case.gd"
## Brain files: names, includes, mistakes and hot reload.

const GLUTTON := EATER + "actions.feast.weight = 2"
const BROKEN := EATER + "actions.feast.when = 'helth > 1'"

var _reloads := 0
var _failures: Array[String] = []


## Stands for a resource that the editor changes while it is being read.
class Restless:
	extends Resource
	var layers := ["[actions.", "[actions.sing]", "[actions.dance]"]

	func to_layer(_file: String) -> String:
		if layers.size() == 1:
			return layers[0]
		emit_changed()
		return layers.pop_front()


func before_each() -> void:
	super()
	Appetite.brain_reloaded.connect(_count_reload)
	Appetite.brain_failed.connect(_note_failure)


func test_two_files_of_the_same_name_are_two_brains() -> void:
	var cat := add_agent(Node.new(), write_file("cat/brain.toml", "[actions.purr]"))
	var dog := add_agent(Node.new(), write_file("dog/brain.toml", "[actions.bark]"))
	tick()
	assert_equal([cat.get_action(), dog.get_action()], ["purr", "bark"])
	assert_equal([cat.get_brain_name(), dog.get_brain_name()], [cat.brain_file, dog.brain_file])


func test_an_include_is_relative_to_its_file() -> void:
	write_file("shared/eater.toml", GLUTTON)
	add_agent(Person.new(), write_file("cat/brain.toml", "include = '../shared/eater.toml'"))
	tick()
	assert_events(["start feast"])


func test_setting_the_file_swaps_the_brain() -> void:
	var agent := spawn_eater(80.0)
	tick()
	agent.brain_file = write_file("sleeper.toml", "[actions.sleep]")
	tick()
	assert_events(["start eat", "end eat reloaded", "start sleep"])


func test_an_agent_waits_for_its_first_brain() -> void:
	var agent := add_agent(Person.new(), "")
	agent.brain_file = write_file("eater.toml", EATER)
	tick()
	assert_events(["start idle"])


func test_agents_that_get_no_brain_are_one_message() -> void:
	add_agent(Person.new(), "")
	add_agent(Person.new(), "")
	tick(3)
	expect_errors(1, "brain_file")


func test_a_swap_to_a_broken_brain_waits_until_it_is_mended() -> void:
	var agent := spawn_eater(80.0)
	agent.brain_file = write_file("brain.toml", BROKEN)
	tick()
	expect_errors(1, "helth")
	_edit("brain.toml", GLUTTON)
	assert_events(["start eat", "end eat outscored", "start feast"])


func test_an_edit_reaches_a_running_game_by_itself() -> void:
	Appetite.hot_reload = true
	Appetite.auto_tick = true
	var agent := add_agent(Person.new(), write_file("brain.toml", EATER))
	await physics_frames()
	# Of the same length and in the same second, so that only the text tells.
	write_file("brain.toml", EATER.replace("idle", "rest"))
	while agent.get_action() != &"rest":
		await physics_frames()
	assert_equal(_reloads, 1)


func test_a_reload_keeps_the_running_action_and_reads_new_inputs() -> void:
	var agent := add_agent(Person.new(), write_file("brain.toml", "[actions.idle]"))
	agent.get_parent().hunger = 10.0
	tick()
	var run := agent.get_run()
	_edit("brain.toml", EATER)
	assert_events(["start idle"])
	assert_true(run.is_current())
	assert_equal(agent.get_input("hunger"), 10)


func test_a_reload_finds_targets_of_a_new_kind() -> void:
	add_food(50.0).quality = 0.5
	var agent := add_agent(Person.new(), write_file("brain.toml", EATER))
	tick()
	_edit("brain.toml", FORAGER)
	assert_near(agent.get_run().score, 0.25)


func test_a_broken_edit_is_reported_once_and_the_old_brain_runs_on() -> void:
	var agent := add_agent(Person.new(), write_file("brain.toml", EATER))
	tick()
	_edit("brain.toml", BROKEN)
	agent.get_parent().hunger = 80.0
	Appetite.reload_brains()
	tick()
	expect_errors(1, "brain.toml:6")
	assert_equal([agent.get_action(), _reloads, _failures.size()], ["eat", 0, 1])
	_edit("brain.toml", GLUTTON)
	assert_equal([agent.get_action(), _reloads], ["feast", 1])


func test_an_include_is_reloaded_for_all_who_use_it() -> void:
	write_file("base.toml", EATER)
	add_agent(Person.new(), write_file("cat.toml", "include = 'base.toml'"))
	add_agent(Person.new(), write_file("dog.toml", "include = 'base.toml'"))
	tick()
	take_events()
	_edit("base.toml", GLUTTON)
	assert_events(["end idle outscored", "end idle outscored", "start feast", "start feast"])


func test_a_broken_include_is_named_and_can_be_mended() -> void:
	write_file("base.toml", EATER)
	var agent := add_agent(Person.new(), write_file("cat.toml", "include = 'base.toml'"))
	_edit("base.toml", BROKEN)
	expect_errors(1, "base.toml:6")
	_edit("base.toml", GLUTTON)
	assert_equal(agent.get_action(), &"feast")


func test_a_missing_include_is_watched_for() -> void:
	var agent := add_agent(Person.new(), write_file("cat.toml", "include = 'base.toml'"))
	tick()
	expect_errors(1, "base.toml")
	_edit("base.toml", GLUTTON)
	assert_equal(agent.get_action(), &"feast")


func test_a_brain_that_starts_broken_is_one_message_for_all_its_agents() -> void:
	var path := write_file("brain.toml", BROKEN)
	for _index in 3:
		add_agent(Person.new(), path)
	tick(10)
	expect_errors(1, "helth")
	assert_events([])
	_edit("brain.toml", EATER)
	assert_events(["start idle", "start idle", "start idle"])


func test_commands_on_every_frame_to_a_broken_brain_add_no_message() -> void:
	var agent := spawn(BROKEN)
	tick()
	expect_errors(1, "helth")
	for _index in 10:
		assert_equal(agent.wake(), OK)
		tick()


func test_a_deleted_file_leaves_its_brain_running() -> void:
	var agent := spawn_eater(80.0)
	DirAccess.remove_absolute(agent.brain_file)
	for _index in 3:
		Appetite.reload_brains()
		tick()
	expect_errors(1, agent.brain_file.get_file())
	assert_events(["start eat"])


func test_a_file_that_is_no_brain_is_one_message() -> void:
	for path: String in ["res://missing.toml", "res://tests", "res://tests/run.gd"]:
		add_agent(Person.new(), path)
		tick(3)
		expect_errors(1)


func test_an_edit_in_the_middle_of_reading_is_neither_lost_nor_a_mistake() -> void:
	var agent := add_agent(Node.new(), Restless.new())
	tick(3)
	assert_equal(agent.get_action(), &"dance")


func _edit(file_name: String, text: String) -> void:
	write_file(file_name, text)
	Appetite.reload_brains()
	tick()


func _count_reload(_name: String) -> void:
	_reloads += 1


func _note_failure(_name: String, message: String) -> void:
	_failures.append(message)
