@tool
extends EditorPlugin
## Adds Appetite's debugger tab, live editing and export rules to the editor.

const DEBUGGERS: Array[String] = [
	"res://addons/appetite/debugger/editor_plugin.gd",
	"res://addons/appetite/resources/live_edit.gd",
]
const EXPORT := "res://addons/appetite/export.gd"

var _debuggers: Array[EditorDebuggerPlugin] = []
var _export: EditorExportPlugin


func _enter_tree() -> void:
	for path in DEBUGGERS:
		if ResourceLoader.exists(path):
			_debuggers.append(load(path).new())
			add_debugger_plugin(_debuggers[-1])
	if ResourceLoader.exists(EXPORT):
		_export = load(EXPORT).new()
		add_export_plugin(_export)


func _exit_tree() -> void:
	for debugger in _debuggers:
		remove_debugger_plugin(debugger)
	_debuggers.clear()
	if _export:
		remove_export_plugin(_export)
