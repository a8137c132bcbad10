@tool
extends EditorDebuggerPlugin
## Gives each debugging session an Appetite tab, and carries its messages.

const Tab := preload("tab.gd")
const PREFIX := "appetite:"

var _tabs: Dictionary[int, Tab] = {}


func _has_capture(capture: String) -> bool:
	return capture + ":" == PREFIX


func _capture(message: String, data: Array, session_id: int) -> bool:
	return _tabs[session_id].receive(message.trim_prefix(PREFIX), data)


func _setup_session(session_id: int) -> void:
	var session := get_session(session_id)
	var tab := Tab.new()
	_tabs[session_id] = tab
	tab.sent.connect(_send.bind(session_id))
	session.stopped.connect(tab.stop)
	session.add_session_tab(tab)


func _send(message: String, data: Array, session_id: int) -> void:
	get_session(session_id).send_message(PREFIX + message, data)
