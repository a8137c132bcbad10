extends Logger
## Collects the errors that Godot prints, so that a test can fail on one, or count them.

var _errors := PackedStringArray()
# Godot logs from any thread.
var _mutex := Mutex.new()


## The errors since the last call.
func take() -> PackedStringArray:
	_mutex.lock()
	var errors := _errors
	_errors = PackedStringArray()
	_mutex.unlock()
	return errors


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	_error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	_mutex.lock()
	_errors.append(("%s %s" % [code, rationale]).strip_edges())
	_mutex.unlock()
