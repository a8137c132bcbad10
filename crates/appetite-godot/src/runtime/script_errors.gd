extends Logger
# A function that hits an error returns 0 as if all were well. Only a logger sees the error.

var count: int = 0
var latest: String


# With too few arguments, `callv` returns 0 and says nothing.
func call_sensor(sensor: Callable, arguments: Array) -> Variant:
	return sensor.bindv(arguments).call()


func _log_error(
	_function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	if error_type == ERROR_TYPE_SCRIPT and OS.get_thread_caller_id() == OS.get_main_thread_id():
		count += 1
		latest = "%s (%s:%d)" % [rationale if rationale else code, file, line]
