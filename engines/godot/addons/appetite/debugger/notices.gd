@tool
extends HBoxContainer
## The latest notice about each brain, and about the recording. Hidden while there is none.

const MAX_LINES := 7

var label := RichTextLabel.new()

## By subject, latest last, so that a reload takes the place of the error that it mends.
var _notices: Dictionary[String, Dictionary] = {}


func _init() -> void:
	label.selection_enabled = true
	label.context_menu_enabled = true
	label.scroll_following = true
	label.size_flags_horizontal = SIZE_EXPAND_FILL
	label.resized.connect(_fit, CONNECT_DEFERRED)
	add_child(label)
	var dismiss := Button.new()
	dismiss.text = "Dismiss"
	dismiss.size_flags_vertical = SIZE_SHRINK_BEGIN
	dismiss.pressed.connect(clear)
	add_child(dismiss)
	hide()


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_write()


## Shows [param text], in the place of the last notice on [param subject].
func show_notice(subject: String, text: String, is_error: bool) -> void:
	_notices.erase(subject)
	_notices[subject] = {text = text.strip_edges(false), is_error = is_error}
	_write()


## Removes every notice.
func clear() -> void:
	_notices.clear()
	_write()


func _write() -> void:
	visible = not _notices.is_empty()
	label.clear()
	for notice: Dictionary in _notices.values():
		if label.get_parsed_text():
			label.newline()
		if notice.is_error:
			# A mistake is underlined with carets, which line up only in a font for code.
			label.push_font(get_theme_font(&"source", &"EditorFonts"))
			label.push_color(get_theme_color(&"error_color", &"Editor"))
		label.add_text(notice.text)
		label.pop_all()
	_fit()


func _fit() -> void:
	var most := MAX_LINES * 1.5 * label.get_theme_font_size(&"normal_font_size")
	var margins := label.get_theme_stylebox(&"normal").get_minimum_size().y
	label.custom_minimum_size.y = minf(label.get_content_height(), most) + margins
