@tool
extends VBoxContainer
## The Appetite tab of one debugging session. It knows the game only by the messages of
## [code]link.gd[/code], and uses no editor class, so that a test can join the two.

## A message for the game.
signal sent(message: String, data: Array)

const AgentList := preload("agent_list.gd")
const AgentView := preload("agent_view.gd")
const Notices := preload("notices.gd")

var list := AgentList.new()
var view := AgentView.new()
var notices := Notices.new()
var status := Label.new()
var record := Button.new()

var _is_live := false


func _init() -> void:
	name = "Appetite"
	list.size_flags_horizontal = SIZE_EXPAND_FILL
	list.changed.connect(_watch)
	view.size_flags_horizontal = SIZE_EXPAND_FILL
	view.size_flags_stretch_ratio = 3.2
	view.clear("Run a scene that has an AppetiteAgent, to see what it chooses and why.")
	status.size_flags_horizontal = SIZE_EXPAND_FILL
	status.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	record.toggle_mode = true
	record.tooltip_text = "Record the crowd to a file, for the command `appetite replay`."
	record.toggled.connect(func(on: bool) -> void: sent.emit("record", [on]))
	_show_recording(false)
	visibility_changed.connect(_watch)

	var split := HSplitContainer.new()
	split.size_flags_vertical = SIZE_EXPAND_FILL
	split.add_child(list)
	split.add_child(view)
	var bar := HBoxContainer.new()
	bar.add_child(status)
	bar.add_child(record)
	for child: Control in [split, notices, bar]:
		add_child(child)


## Takes a message from the game, and returns whether the message is known.
func receive(message: String, data: Array) -> bool:
	match message:
		"hello":
			_start()
		"report":
			_show_report(data[0])
			_show_reading(data[1])
		"notice":
			notices.show_notice.callv(data)
		_:
			return false
	return true


## Called when the game has ended. The last report stays on show.
func stop() -> void:
	if _is_live:
		_is_live = false
		status.text = "Stopped.      " + status.text
		_show_recording(false)


func _start() -> void:
	_is_live = true
	list.selected = 0
	list.show_agents([], false)
	view.clear("No agent is in the crowd yet.")
	notices.clear()
	status.text = ""
	_watch()


func _watch() -> void:
	if _is_live:
		sent.emit("watch", [is_visible_in_tree(), list.filter.text, list.selected])


func _show_report(report: Dictionary) -> void:
	if list.selected == 0 and report.selected != 0:
		list.selected = report.selected
		_watch()
	list.show_agents(report.agents, report.cut_short)
	# A report that was on its way during a click is about the agent selected before.
	if report.selected == list.selected and list.selected != 0:
		view.show_agent(report.details, report.events)
	_show_recording(report.recording)


func _show_reading(reading: Dictionary) -> void:
	var figures: Array[String] = [
		"Time: %.1f s" % reading.time,
		"Agents: %d" % reading.agents,
		"Turns per tick: %.1f" % reading.turns,
		"Tick: %.2f ms, at worst %.2f" % [reading.mean_ms, reading.worst_ms],
	]
	status.text = "      ".join(figures)


func _show_recording(on: bool) -> void:
	record.disabled = not _is_live
	record.set_pressed_no_signal(on)
	record.text = "Stop Recording" if on else "Record"
