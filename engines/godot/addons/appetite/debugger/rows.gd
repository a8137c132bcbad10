@tool
extends Tree
## A flat table that is rewritten in place, so that it keeps its scrolling as it changes.

var _dot := GradientTexture2D.new()


## [param titles] maps each column's title to its share of the width.
func _init(titles: Dictionary[String, int]) -> void:
	columns = titles.size()
	column_titles_visible = true
	theme_type_variation = &"TreeSecondary"
	hide_root = true
	hide_folding = true
	scroll_horizontal_enabled = false
	select_mode = SELECT_ROW
	size_flags_horizontal = SIZE_EXPAND_FILL
	size_flags_vertical = SIZE_EXPAND_FILL
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	for column in columns:
		set_column_title(column, titles.keys()[column])
		set_column_title_alignment(column, HORIZONTAL_ALIGNMENT_LEFT)
		set_column_expand_ratio(column, titles.values()[column])
		set_column_clip_content(column, true)
	create_item()
	_dot.fill = GradientTexture2D.FILL_RADIAL
	_dot.fill_from = Vector2(0.5, 0.5)
	_dot.fill_to = Vector2(1.0, 0.5)
	_dot.gradient = Gradient.new()
	_dot.gradient.offsets = [0.75, 0.95]
	_dot.gradient.colors = [Color.WHITE, Color(Color.WHITE, 0.0)]


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_dot.width = roundi(get_theme_font_size(&"font_size") * 0.8)
		_dot.height = _dot.width


## Adds or removes rows until there are [param count], and returns them.
func resize(count: int) -> Array[TreeItem]:
	var rows := get_root().get_children()
	while rows.size() > count:
		rows.pop_back().free()
	while rows.size() < count:
		rows.append(create_item())
	return rows


## Shows [param lines], each of which has a text for every column.
func show_texts(lines: Array) -> void:
	var rows := resize(lines.size())
	for place in rows.size():
		for column in columns:
			rows[place].set_text(column, lines[place][column])


## Writes an action and its target into a cell, after a dot of its color. An empty run is idle.
func show_run(row: TreeItem, column: int, run: Dictionary) -> void:
	row.set_text(column, title_of(run))
	row.set_icon(column, _dot)
	row.set_icon_modulate(column, run.get("color", Color(Color.GRAY, 0.4)))


## The action of [param run] and its target, in words.
static func title_of(run: Dictionary) -> String:
	if run.is_empty():
		return "idle"
	# A position has its own brackets.
	if run.target.begins_with("("):
		return "%s %s" % [run.action, run.target]
	return "%s (%s)" % [run.action, run.target] if run.target else run.action
