@tool
extends VBoxContainer
## The tab's left side: a filter, and the agents that match it with what each is doing.

## The user changed [member filter] or [member selected].
signal changed

const Rows := preload("rows.gd")

var filter := LineEdit.new()
var rows := Rows.new({"Agent": 2, "Doing": 3})
## The instance id of the agent to explain, or 0 to let the game pick.
var selected := 0

var _footer := Label.new()


func _init() -> void:
	filter.placeholder_text = "Filter by name, action or brain"
	filter.clear_button_enabled = true
	filter.text_changed.connect(changed.emit.unbind(1))
	rows.item_selected.connect(_on_item_selected)
	_footer.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_footer.hide()
	for child: Control in [filter, rows, _footer]:
		add_child(child)


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED and has_theme_icon(&"Search", &"EditorIcons"):
		filter.right_icon = get_theme_icon(&"Search", &"EditorIcons")


## Lists [param agents]. [param cut_short] says that more agents match.
func show_agents(agents: Array, cut_short: bool) -> void:
	var items := rows.resize(agents.size())
	# Agents come and go above the selected agent. The selection follows, but not as a click.
	rows.set_block_signals(true)
	rows.deselect_all()
	for place in agents.size():
		var agent: Dictionary = agents[place]
		var item := items[place]
		item.set_metadata(0, agent.id)
		item.set_text(0, agent.name)
		item.set_tooltip_text(0, agent.path)
		rows.show_run(item, 1, agent.run)
		if agent.id == selected:
			item.select(0)
	rows.set_block_signals(false)
	_footer.text = "The first %d. Filter to find others." % agents.size()
	_footer.visible = cut_short


func _on_item_selected() -> void:
	selected = rows.get_selected().get_metadata(0)
	changed.emit()
