extends RefCounted
## The game's side of the Appetite tab. The extension makes a link when a debugger is attached.
##
## From the editor: [code]watch(on, filter, selected)[/code] and [code]record(on)[/code].
## To the editor: [code]hello()[/code], [code]report(report, reading)[/code] while the tab watches,
## and [code]notice(subject, text, is_error)[/code]. Agents go by their instance ids.

const History := preload("history.gd")
const Meter := preload("meter.gd")
const Report := preload("report.gd")
const Search := preload("search.gd")

const CHANNEL := "appetite"
const INTERVAL_USEC := 100_000
## Reports are spaced so that they take no more than one part in this many of the game's time.
const SHARE := 20

var _send: Callable
var _tree := Engine.get_main_loop() as SceneTree
var _history := History.new()
var _search := Search.new()
var _meter: Meter
var _filter := ""
var _selected := 0
var _due_usec := 0


## [param send] takes a message and its data, in the place of the engine's debugger.
func _init(send := Callable()) -> void:
	_send = send
	if send.is_null():
		_send = _send_to_editor
		EngineDebugger.register_message_capture(CHANNEL, receive)
	Appetite.brain_reloaded.connect(_on_brain_reloaded)
	Appetite.brain_failed.connect(_on_brain_failed)
	_send.call("hello", [])


func _notification(what: int) -> void:
	# The engine would do this too late, and print an error as the game quits.
	if what == NOTIFICATION_PREDELETE and EngineDebugger.has_capture(CHANNEL):
		EngineDebugger.unregister_message_capture(CHANNEL)


## Takes a message from the editor, and returns whether the message is known.
func receive(message: String, data: Array) -> bool:
	# The engine may deliver a message between any two lines of a script, even a sensor's.
	match message:
		"watch":
			_watch.bindv(data).call_deferred()
		"record":
			_record.bindv(data).call_deferred()
		_:
			return false
	return true


func _watch(on: bool, filter: String, selected: int) -> void:
	_filter = filter
	_selected = selected
	_due_usec = 0
	if on == _tree.process_frame.is_connected(_report):
		return
	if on:
		_meter = Meter.new()
		_tree.physics_frame.connect(_meter.sample)
		_tree.process_frame.connect(_report)
	else:
		_tree.physics_frame.disconnect(_meter.sample)
		_tree.process_frame.disconnect(_report)


func _report() -> void:
	var is_due := Time.get_ticks_usec() >= _due_usec
	if is_due:
		_search.start(_filter)
	_search.advance()
	if is_due:
		var start := Time.get_ticks_usec()
		_send.call("report", [Report.make(_search, _selected, _history), _meter.read()])
		_due_usec = start + maxi(INTERVAL_USEC, (Time.get_ticks_usec() - start) * SHARE)


func _record(on: bool) -> void:
	_due_usec = 0
	if not on:
		var stopped := Appetite.stop_recording()
		if stopped != OK:
			_notice("recording", "The recording failed: %s." % error_string(stopped), true)
		return
	var time := Time.get_datetime_string_from_system().replace(":", "-")
	var path := ProjectSettings.globalize_path("user://appetite-%s.jsonl" % time)
	var started := Appetite.start_recording(path)
	if started == OK:
		_notice("recording", 'To replay the recording: appetite replay "%s"' % path, false)
	else:
		_notice("recording", "Cannot record to %s: %s." % [path, error_string(started)], true)


func _on_brain_reloaded(brain: String) -> void:
	_notice(brain, "Reloaded %s at %.1f s." % [brain, Appetite.get_stats().time], false)


func _on_brain_failed(brain: String, message: String) -> void:
	_notice(brain, message, true)


func _notice(subject: String, text: String, is_error: bool) -> void:
	_send.call("notice", [subject, text, is_error])


func _send_to_editor(message: String, data: Array) -> void:
	EngineDebugger.send_message(CHANNEL + ":" + message, data)
