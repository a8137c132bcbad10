@tool
extends RefCounted
## Writes Godot's values as TOML.

static var _escaped := RegEx.create_from_string(r'[\x00-\x1f\x7f"\\]')


## Returns [param name] as one key, whatever it contains.
static func key(name: String) -> String:
	return name if name.is_valid_ascii_identifier() else _quote(name)


## Returns [param data] on one line. What TOML has no type for becomes text.
static func value(data: Variant) -> String:
	if data is bool or data is int or data is float:
		return var_to_str(data)
	if data is Color:
		return _quote("#" + data.to_html(false))
	if data is Dictionary:
		var entries := PackedStringArray()
		for name: Variant in data:
			entries.append("%s = %s" % [key(str(name)), value(data[name])])
		return "{ %s }" % ", ".join(entries)
	# Array and the packed arrays are the last of Godot's types.
	if typeof(data) >= TYPE_ARRAY:
		return "[%s]" % ", ".join(Array(data).map(value))
	return _quote(str(data))


static func _quote(text: String) -> String:
	if not _escaped.search(text):
		return '"%s"' % text
	var quoted := ""
	for character: String in text:
		var code := character.unicode_at(0)
		if code < 0x20 or code == 0x7f:
			quoted += "\\u%04x" % code
		elif character in ['"', "\\"]:
			quoted += "\\" + character
		else:
			quoted += character
	return '"%s"' % quoted
