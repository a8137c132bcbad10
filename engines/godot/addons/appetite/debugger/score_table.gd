@tool
extends Control
## Draws ranked options as bars. A click on an action unfolds its other targets.
## Every size follows the theme's font.

const Scores := preload("scores.gd")

## Whether each option is followed by its considerations, and by what blocks it.
var detailed := true

var _rows: Array = []
## The actions whose other targets are shown.
var _unfolded: Dictionary[String, bool] = {}
var _lines: Array[Line] = []
## The score that fills an option's bar: 1, unless weights lift some scores above 1.
var _full := 1.0


## One line of the table: an option, or a detail under it.
class Line:
	var option: Dictionary
	var is_detail: bool
	var text: String
	var note: String
	## NAN for a line with no bar.
	var score: float

	func _init(of: Dictionary, detail: bool, words: String, aside: String, value: float) -> void:
		option = of
		is_detail = detail
		text = words
		note = aside
		score = value


func _init() -> void:
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED


func _get_minimum_size() -> Vector2:
	return Vector2(_em() * 14.0, _line_height() * _lines.size())


func _get_tooltip(at: Vector2) -> String:
	var place := int(at.y / _line_height())
	return get_lines()[place] if place < _lines.size() else ""


func _gui_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		var place := int(click.position.y / _line_height())
		if place < _lines.size():
			var action: String = _lines[place].option.action
			_unfolded[action] = not _unfolded.get(action, false)
			show_rows(_rows)


func _draw() -> void:
	for place in _lines.size():
		_draw_line(_lines[place], Rect2(0, place * _line_height(), size.x, _line_height()))


## Shows [param rows], as [code]Scores.rank[/code] gives them.
func show_rows(rows: Array) -> void:
	_rows = rows
	_lines.clear()
	_full = 1.0
	for row: Dictionary in rows:
		_add_option(row)
		if _unfolded.get(row.action, false):
			for other: Dictionary in row.others:
				_add_option(other)
	update_minimum_size()
	queue_redraw()


## The table in words, a line at a time.
func get_lines() -> PackedStringArray:
	var lines := PackedStringArray()
	for line in _lines:
		var score := "" if is_nan(line.score) else Scores.brief(line.score)
		lines.append(" ".join([line.text, line.note, score].filter(len)))
	return lines


func _add_option(option: Dictionary) -> void:
	var score: float = NAN if option.score == null else option.score
	if is_finite(score):
		_full = maxf(_full, score)
	_lines.append(Line.new(option, false, option.action, _note_on(option), score))
	if detailed:
		_add_details(option)


func _note_on(option: Dictionary) -> String:
	var notes: Array[String] = [option.target_name]
	if not detailed:
		notes.append("held" if option.held else option.blocked)
	else:
		if option.others:
			notes.append("best of %d" % option.targets)
		notes.append("held" if option.held else "running" if option.running else "")
		if option.priority:
			notes.append("priority %s" % String.num(option.priority, 2).trim_suffix(".0"))
		if option.chance:
			notes.append("%.0f%% chance" % (option.chance * 100.0))
	return " · ".join(notes.filter(len))


func _add_details(option: Dictionary) -> void:
	if option.blocked:
		_lines.append(Line.new(option, true, "%s: %s" % [option.blocked, option.because], "", NAN))
	for each: Dictionary in option.considerations:
		var value := "at " + Scores.brief(each.value)
		_lines.append(Line.new(option, true, each.label, value, each.score))
	for measure: String in option.measures:
		_lines.append(Line.new(option, true, measure, "is " + option.measures[measure], NAN))
	if option.weight != null and option.weight != 1.0 and option.considerations:
		_lines.append(Line.new(option, true, "weight", "", option.weight))


func _draw_line(line: Line, area: Rect2) -> void:
	var em := _em()
	var ink := get_theme_color(&"font_color", &"Label")
	var margin := em * (1.6 if detailed else 0.75)
	var color: Color = line.option.color
	if line.option.chosen:
		draw_rect(area, Color(color, 0.16))
	if line.option.blocked:
		color.a = 0.45
		ink.a *= 0.75
	if not line.is_detail:
		draw_circle(Vector2(margin, area.get_center().y), em * 0.33, color, true, -1.0, true)
	if line.option.others and not line.is_detail:
		var is_open: bool = _unfolded.get(line.option.action, false)
		var arrow := get_theme_icon(&"arrow" if is_open else &"arrow_collapsed", &"Tree")
		draw_texture(
			arrow, (Vector2(em * 0.6, area.get_center().y) - arrow.get_size() / 2.0).round()
		)

	var right := area.end.x - em * 0.4
	if not is_nan(line.score):
		_draw_text(line, Scores.brief(line.score), right - em * 2.6, right, area, ink, true)
		var width := area.size.x * 0.24
		var height := roundf(em * (0.22 if line.is_detail else 0.55))
		right -= em * 2.8 + width
		var bar := Rect2(right, roundf(area.get_center().y - height / 2.0), width, height)
		draw_rect(bar, Color(ink, 0.12))
		bar.size.x *= clampf(line.score / (1.0 if line.is_detail else _full), 0.0, 1.0)
		draw_rect(bar, color)
		right -= em * 0.4
	var left := _draw_text(
		line, line.text, margin + em * (1.4 if line.is_detail else 0.75), right, area, ink
	)
	_draw_text(line, line.note, left, right, area, Color(ink, ink.a * 0.7))


## Cuts [param text] to fit, and returns where the next word may start.
func _draw_text(
	line: Line, text: String, left: float, right: float, area: Rect2, ink: Color, flush := false
) -> float:
	if text.is_empty() or right - left < _em():
		return left
	var shaped := TextLine.new()
	var font_size := roundi(_em() * (0.9 if line.is_detail else 1.0))
	shaped.add_string(text, get_theme_font(&"font", &"Label"), font_size)
	shaped.width = right - left
	shaped.alignment = HORIZONTAL_ALIGNMENT_RIGHT if flush else HORIZONTAL_ALIGNMENT_LEFT
	var top := area.get_center().y - shaped.get_size().y / 2.0
	shaped.draw(get_canvas_item(), Vector2(left, top).round(), ink)
	return left + shaped.get_size().x + _em() * 0.4


func _em() -> float:
	return get_theme_font_size(&"font_size", &"Label")


func _line_height() -> float:
	return roundf(_em() * 1.45)
