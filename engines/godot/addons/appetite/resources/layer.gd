@tool
extends RefCounted
## Lines of TOML that remember which resource each came from, so that a mistake can name it.

const Toml := preload("toml.gd")

# Both dictionaries are keyed by the line's dotted key.
var _lines: Dictionary[String, String] = {}
var _sources: Dictionary[String, String] = {}


## Sets the key at [param path]. An empty table may be filled by later calls.
func add(path: Array, value: Variant, source: String) -> void:
	var parts := path.map(Toml.key)
	# TOML cannot add to a table that was written as `{}`, and the longer key declares it anyway.
	for length: int in range(1, parts.size()):
		_lines.erase(".".join(parts.slice(0, length)))
	var key := ".".join(parts)
	_lines[key] = "%s = %s" % [key, Toml.value(value)]
	_sources[key] = source


func get_text() -> String:
	return "\n".join(_lines.values()) + "\n"


## Returns the first mistake of a loader's [param report], with its source in place of its line.
## A report about a line from elsewhere is returned whole.
func blame(report: String) -> String:
	var first := report.get_slice("\nerror[", 0)
	var quoted := RegEx.create_from_string(r"(?m)^ *(\d+) \| (.*)$").search(first)
	var index := quoted.get_string(1).to_int() - 1 if quoted else -1
	if index < 0 or index >= _lines.size():
		return report
	var key: String = _lines.keys()[index]
	# A long line is quoted only in part.
	if not _lines[key].contains(quoted.get_string(2).lstrip(".…").rstrip(".…")):
		return report
	var message := first.get_slice("\n", 0).get_slice("]: ", 1)
	var help := RegEx.create_from_string(r"(?m)^ *= help: (.*)$").search(first)
	return "%s: %s%s" % [_sources[key], message, " (%s)" % help.get_string(1) if help else ""]
