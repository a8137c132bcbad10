extends SceneTree
## Runs every `test_*` method of every `test_*.gd` here, or those whose `file::method` has a filter.
##
##     godot --headless --fixed-fps 60 --path . --script tests/run.gd -- [FILTER...]
##
## With `--fixed-fps 60`, a frame is one physics frame and takes no longer than its work.

const Case := preload("case.gd")
const ErrorLog := preload("error_log.gd")
const FOLDER := "res://tests"

var _error_log := ErrorLog.new()
var _passed := 0
var _failed := 0


func _initialize() -> void:
	OS.add_logger(_error_log)
	await process_frame
	# A headless window is too small for a demo's buttons to leave room for a click.
	root.size = Vector2i(1152, 648)
	await _run_all()
	OS.remove_logger(_error_log)
	# Godot would abort as it quits, if the extension left this connected.
	Appetite.brain_reloaded.connect(func(_name: String) -> void: pass)
	print("%d passed, %d failed" % [_passed, _failed])
	quit(1 if _failed > 0 or _passed == 0 else 0)


func _run_all() -> void:
	for file in DirAccess.get_files_at(FOLDER):
		if file.begins_with("test_") and file.ends_with(".gd"):
			await _run_file(file)


func _run_file(file: String) -> void:
	# Another file's mistakes are no concern of a run that names this one.
	var filters := Array(OS.get_cmdline_user_args())
	var source := FileAccess.get_file_as_string(FOLDER.path_join(file))
	var tests := PackedStringArray()
	for found in RegEx.create_from_string(r"(?m)^func (test_\w+)").search_all(source):
		var title := "%s::%s" % [file.get_basename(), found.get_string(1)]
		if filters.is_empty() or filters.any(title.contains):
			tests.append(title)
	if tests.is_empty():
		return
	var script: GDScript = load(FOLDER.path_join(file))
	var errors := _error_log.take()
	if script == null or not script.can_instantiate() or errors:
		_report(file, errors + PackedStringArray(["it does not load"]))
		return
	for title in tests:
		print("RUN  ", title)
		_report(title, await _run_test(script.new(), title.get_slice("::", 1)))


## Returns what went wrong.
func _run_test(case: Case, method: String) -> PackedStringArray:
	Appetite.reset()
	Appetite.auto_tick = false
	Appetite.hot_reload = false
	Appetite.budget = 0
	Appetite.seed = 0
	case.name = "Test"
	case.error_log = _error_log
	root.add_child(case)

	var finished: Array[bool] = [false]
	var start := Time.get_ticks_msec()
	_call_test(case, method, finished)
	while not finished[0] and Time.get_ticks_msec() - start < case.time_limit * 1000.0:
		await process_frame
	var failures := case.failures
	if not finished[0]:
		failures.append("it did not finish in %s seconds" % case.time_limit)

	await _clean_up()
	for error in _error_log.take().slice(0, 10):
		failures.append("unexpected error: " + error)
	return failures


## Not awaited, so that a test that waits for ever can be left behind.
func _call_test(case: Case, method: String, finished: Array[bool]) -> void:
	await case.call("before_each")
	await case.call(method)
	finished[0] = true


func _clean_up() -> void:
	paused = false
	Engine.time_scale = 1.0
	for node in root.get_children():
		node.queue_free()
	await process_frame
	await process_frame
	_remove_folder(Case.folder)


func _remove_folder(folder: String) -> void:
	if not DirAccess.dir_exists_absolute(folder):
		return
	for child in DirAccess.get_directories_at(folder):
		_remove_folder(folder.path_join(child))
	for file in DirAccess.get_files_at(folder):
		DirAccess.remove_absolute(folder.path_join(file))
	DirAccess.remove_absolute(folder)


func _report(title: String, failures: PackedStringArray) -> void:
	if failures.is_empty():
		_passed += 1
	else:
		_failed += 1
	print("FAIL " if failures else "PASS ", title)
	for failure in failures:
		print("     ", failure)
