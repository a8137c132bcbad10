@tool
extends EditorPlugin
## Adds Appetite's debugger tab and its export rules to the editor.

const Debugger := preload("debugger/editor_plugin.gd")
const Export := preload("export.gd")

var _debugger: Debugger
var _export: Export


func _enter_tree() -> void:
	_debugger = Debugger.new()
	_export = Export.new()
	add_debugger_plugin(_debugger)
	add_export_plugin(_export)


func _exit_tree() -> void:
	remove_debugger_plugin(_debugger)
	remove_export_plugin(_export)
