extends Node
## The base of every `test_*.gd`. Each `test_*` method runs on a new instance, and may `await`.
##
## The instance is in the tree: add nodes under it, and they are freed after the test. `Appetite` is
## reset and does not tick by itself: call [method tick], or set `Appetite.auto_tick`.
## Any error or warning fails the test, unless [method expect_errors] takes it.

const ErrorLog := preload("error_log.gd")
## Where [method write_file] writes. Each run has its own, so that runs can overlap.
static var folder := "user://tests/%d" % OS.get_process_id()

## Real seconds after which the test fails. A long test raises it before its first `await`.
var time_limit := 20.0
var failures := PackedStringArray()
var error_log: ErrorLog


## Runs before each test, and may `await`.
func before_each() -> void:
	pass


func fail(message: String) -> void:
	for frame: Dictionary in get_stack():
		if frame.source.get_file().begins_with("test_"):
			message = "%s:%d: %s" % [frame.source.get_file(), frame.line, message]
			break
	failures.append(message)


func assert_true(condition: bool, what := "") -> void:
	if not condition:
		fail("expected true. %s" % what)


func assert_false(condition: bool, what := "") -> void:
	if condition:
		fail("expected false. %s" % what)


## Values of different types differ, except for numbers, strings, and a null and a freed object.
func assert_equal(actual: Variant, expected: Variant, what := "") -> void:
	if _plain(actual) != _plain(expected):
		fail("expected %s, got %s. %s" % [expected, actual, what])


func assert_near(actual: float, expected: float, tolerance := 0.001, what := "") -> void:
	if not absf(actual - expected) <= tolerance:
		fail("expected %s ± %s, got %s. %s" % [expected, tolerance, actual, what])


## Whether a string has a substring, an array an item, or a dictionary a key.
func assert_contains(whole: Variant, part: Variant) -> void:
	if not part in whole:
		fail("expected %s in %s" % [part, whole])


## The errors and warnings so far, which then do not fail the test. A panic always does.
func take_errors() -> PackedStringArray:
	var errors := error_log.take()
	for error in errors:
		if "panic" in error.to_lower():
			fail(error)
	return errors


## Takes the errors and warnings so far: there must be exactly `count`, each with `text` in it.
func expect_errors(count: int, text := "") -> void:
	var errors := take_errors()
	if errors.size() != count:
		fail("expected %d errors, got %d: %s" % [count, errors.size(), errors.slice(0, 5)])
	for error in errors:
		if text and not text in error:
			fail('expected an error with "%s", got: %s' % [text, error])


## Ticks the crowd, without running any frame of the engine.
func tick(count := 1, delta := 0.1) -> void:
	for _index in count:
		Appetite.tick(delta)


## Lets `count` whole physics frames run.
func physics_frames(count := 1) -> void:
	for _index in count:
		await get_tree().physics_frame
	await get_tree().process_frame


## Runs physics frames until `condition` holds, and fails if it does not within `limit` of them.
func wait_until(condition: Callable, limit := 600) -> void:
	for _index in limit:
		if condition.call():
			return
		await physics_frames()
	fail("still waiting after %d physics frames" % limit)


## Writes a file that lasts until the test ends, and returns its path.
func write_file(file_name: String, text: String) -> String:
	var path := folder.path_join(file_name)
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path


## Adds `actor` to the tree, with an agent under it. `brain` is a file's path or an AppetiteBrain.
func add_agent(actor: Node, brain: Variant) -> AppetiteAgent:
	var agent := AppetiteAgent.new()
	agent.name = "Agent"
	agent.set("brain_file" if brain is String else "brain", brain)
	actor.add_child(agent)
	if not actor.is_inside_tree():
		add_child(actor)
	return agent


## Adds `object` to the tree, with a target under it.
func add_target(object: Node, kind: StringName) -> AppetiteTarget:
	var target := AppetiteTarget.new()
	target.name = "Target"
	target.kind = kind
	object.add_child(target)
	if not object.is_inside_tree():
		add_child(object)
	return target


## The value in an array, where `!=` accepts any two types, with like types made the same.
static func _plain(value: Variant) -> Array:
	match typeof(value):
		TYPE_STRING_NAME:
			return [String(value)]
		TYPE_FLOAT:
			return [int(value) if is_finite(value) and value == int(value) else value]
		TYPE_OBJECT:
			return [value if is_instance_valid(value) else null]
		TYPE_ARRAY, TYPE_PACKED_STRING_ARRAY:
			return [Array(value).map(_plain)]
	return [value]
