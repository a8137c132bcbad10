@tool
extends HSplitContainer
## The tab's right side: why the selected agent chooses as it does, what it knows, and its history.

const Rows := preload("rows.gd")
const Scores := preload("scores.gd")
const ScoreTable := preload("score_table.gd")

var heading := Label.new()
var notes := Label.new()
var summary := Label.new()
var table := ScoreTable.new()
var inputs := Rows.new({"Input": 2, "Value": 1})
var senses := Rows.new({"Of": 1, "Knows": 3})
var job := Rows.new({"Part": 1, "Now": 3})
var pages := TabContainer.new()
var events := Rows.new({"Time": 2, "Action": 5, "Event": 5})


func _init() -> void:
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	heading.theme_type_variation = &"HeaderSmall"
	notes.self_modulate.a = 0.7
	for label: Label in [heading, notes, summary]:
		label.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
		label.size_flags_horizontal = SIZE_EXPAND_FILL
	notes.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	summary.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	summary.text_overrun_behavior = TextServer.OVERRUN_NO_TRIMMING
	table.size_flags_horizontal = SIZE_EXPAND_FILL

	var title := HBoxContainer.new()
	title.add_child(heading)
	title.add_child(notes)
	var scroll := ScrollContainer.new()
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	scroll.vertical_scroll_mode = ScrollContainer.SCROLL_MODE_RESERVE
	scroll.size_flags_vertical = SIZE_EXPAND_FILL
	scroll.add_child(table)
	var why := VBoxContainer.new()
	why.size_flags_horizontal = SIZE_EXPAND_FILL
	why.size_flags_stretch_ratio = 1.3
	for child: Control in [title, summary, scroll]:
		why.add_child(child)
	add_child(why)

	var side := VSplitContainer.new()
	side.size_flags_horizontal = SIZE_EXPAND_FILL
	pages.size_flags_vertical = SIZE_EXPAND_FILL
	var titled: Dictionary[String, Rows] = {"Inputs": inputs, "Senses": senses, "Job": job}
	for page: String in titled:
		titled[page].name = page
		titled[page].column_titles_visible = false
		pages.add_child(titled[page])
	side.add_child(pages)
	side.add_child(events)
	add_child(side)


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		# Room for two lines, so that the bars stay put as the sentence changes.
		summary.custom_minimum_size.y = get_theme_font_size(&"font_size", &"Label") * 3.6


## Shows no agent, with [param why] in the place of the summary.
func clear(why: String) -> void:
	heading.text = ""
	notes.text = ""
	summary.text = why
	table.show_rows([])
	for rows: Rows in [inputs, senses, job, events]:
		rows.resize(0)


## Shows an agent. If [param details] is empty the agent is gone, and its last scores stay.
func show_agent(details: Dictionary, history: Array) -> void:
	_show_events(history)
	if details.is_empty():
		notes.text = "has left the crowd"
		return
	heading.text = "%s: %s" % [details.name, Rows.title_of(details.run)]
	notes.text = " · ".join(details.notes)
	summary.text = details.summary
	table.show_rows(details.options)
	_show_inputs(details.inputs)
	senses.show_texts(details.senses)
	job.show_texts(details.job)


func _show_inputs(values: Dictionary) -> void:
	var names := values.keys()
	var rows := inputs.resize(names.size())
	for place in rows.size():
		rows[place].set_text(0, names[place])
		var value: Variant = values[names[place]]
		rows[place].set_text(1, value if value is String else Scores.brief(value))
		rows[place].set_tooltip_text(1, str(value))


func _show_events(history: Array) -> void:
	var rows := events.resize(history.size())
	for place in rows.size():
		var event: Dictionary = history[place]
		var what: String = event.reason if event.reason else "started"
		if event.reason and event.has("lasted"):
			what += " after %.1f s" % event.lasted
		rows[place].set_text(0, "%.1f s" % event.time)
		events.show_run(rows[place], 1, event)
		rows[place].set_text(2, what)
