@tool
@icon("icons/overlay.svg")
class_name AppetiteOverlay
extends Node
## Floats an agent's score table over its actor, and draws its senses, in a 2D or a 3D game.
##
## Add it as a child of an [AppetiteAgent]. It shows the best option of each action, ranked, with
## the winner lit. On the ground it draws the cones of sight, each memory where it was last sensed,
## and the scores of a grid's points. It asks for no scores while the actor is off the screen.

const Scores := preload("debugger/scores.gd")
const ScoreTable := preload("debugger/score_table.gd")
const SensesView := preload("debugger/senses_view.gd")
const _REFRESH_MSEC := 100
# How often to check whether a cone or a memory reaches the screen, while the actor is off it.
const _OFF_SCREEN_MSEC := 250
# Explaining a large grid is slow, so it gets no more than one part in this many of the time.
const _SHARE := 10

## The agent to show. If empty, the parent. Change it to move one table between agents.
@export var agent: AppetiteAgent:
	set(value):
		agent = value
		_due_msec = 0
		update_configuration_warnings()
## Whether anything is shown.
@export var enabled := true
## The most actions to list.
@export_range(1, 20, 1, "or_greater") var max_rows := 6
## Whether to list each option's considerations, and why it is blocked.
@export var detailed := false
## The size of the text, which the whole table follows.
@export_range(8, 48, 1, "suffix:px") var font_size := 13
## How far the table floats above a 2D actor's origin.
@export_range(0, 256, 1, "or_greater", "or_less", "suffix:px") var height_2d := 48.0
## How far the table floats above a 3D actor's origin.
@export_range(0, 10, 0.1, "or_greater", "or_less", "suffix:m") var height_3d := 2.2

@export_group("Show", "show_")
## Whether the table of scores is shown.
@export var show_table := true
## Whether the cones of sight are shown. They stop at the obstacles of an [AppetiteSensor].
## A cone casts some dozens of rays on every frame in which it is on the screen.
@export var show_cones := true
## Whether the freshest memories are shown.
@export var show_memories := true
## Whether a grid's scores are shown: the running action's, or else those of the best that has one.
@export var show_grid := true

var _senses: SensesView
var _panel: PanelContainer
var _table: ScoreTable
var _due_msec := 0
var _senses_due_msec := 0


func _init() -> void:
	# A paused game is the best time to read scores, and its camera may still move.
	process_mode = PROCESS_MODE_ALWAYS
	# The table must move after the actor and the camera, or it would trail them.
	process_priority = 1000


func _ready() -> void:
	set_process(not Engine.is_editor_hint())
	if is_processing():
		_build()


func _process(_delta: float) -> void:
	var shown := _find_agent()
	var actor := shown.get_actor_node() if enabled and shown and shown.get_id() >= 0 else null
	if not ((actor is CanvasItem or actor is Node3D) and actor.is_visible_in_tree()):
		actor = null
	var anchor := _anchor_over(actor)
	var reach := get_viewport().get_visible_rect().grow(maxf(_panel.size.x, _panel.size.y))
	var is_on_screen := anchor.is_finite() and reach.has_point(anchor)
	_panel.visible = is_on_screen and show_table
	if not (is_on_screen and show_grid):
		_senses.set_grid({})
	if is_on_screen and (show_table or show_grid) and Time.get_ticks_msec() >= _due_msec:
		_refresh(shown)
	if _panel.visible:
		_panel.position = (anchor - _panel.size * Vector2(0.5, 1.0)).round()
	if is_on_screen or _senses.is_on_screen() or Time.get_ticks_msec() >= _senses_due_msec:
		_senses_due_msec = Time.get_ticks_msec() + _OFF_SCREEN_MSEC
		_senses.font_size = font_size
		_senses.show_agent(shown if actor else null, show_cones, show_memories)


func _get_configuration_warnings() -> PackedStringArray:
	var shown := _find_agent()
	if shown == null:
		return ["There is no agent to show. Make this a child of an AppetiteAgent, or set Agent."]
	var actor := shown.get_actor_node()
	if actor and not (actor is CanvasItem or actor is Node3D):
		return ["The agent's actor has no position to float over. Use a Node2D or a Node3D."]
	return []


## Where the table is in its viewport. Empty while the table is hidden.
func get_rect() -> Rect2:
	return _panel.get_rect() if _panel and _panel.visible else Rect2()


func _build() -> void:
	var style := StyleBoxFlat.new()
	style.bg_color = Color("1c1e24e6")
	style.set_corner_radius_all(6)
	style.set_content_margin_all(5)
	_table = ScoreTable.new()
	_table.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_panel = PanelContainer.new()
	_panel.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_panel.add_theme_stylebox_override(&"panel", style)
	# The game's own theme might put dark text on this dark panel.
	_panel.theme = Theme.new()
	_panel.theme.set_color(&"font_color", &"Label", Color("e8eaee"))
	_panel.hide()
	_panel.add_child(_table)
	var layer := CanvasLayer.new()
	_senses = SensesView.new()
	layer.add_child(_senses)
	layer.add_child(_panel)
	add_child(layer, false, INTERNAL_MODE_BACK)


func _refresh(shown: AppetiteAgent) -> void:
	var start := Time.get_ticks_msec()
	var explanation := shown.explain()
	if show_grid:
		_senses.set_grid(explanation)
	_panel.theme.set_font_size(&"font_size", &"Label", font_size)
	_table.detailed = detailed
	_table.custom_minimum_size.x = font_size * (24 if detailed else 18)
	_table.show_rows(Scores.rank(explanation).slice(0, max_rows))
	_panel.reset_size()
	_due_msec = start + maxi(_REFRESH_MSEC, (Time.get_ticks_msec() - start) * _SHARE)


func _find_agent() -> AppetiteAgent:
	return agent if is_instance_valid(agent) else get_parent() as AppetiteAgent


# The point in the viewport that the table stands on. Infinite if the actor cannot be seen.
func _anchor_over(actor: Node) -> Vector2:
	if actor is CanvasItem:
		var origin: Vector2 = actor.get_global_transform().origin
		return actor.get_canvas_transform() * (origin + Vector2.UP * height_2d)
	var camera := get_viewport().get_camera_3d()
	if actor is Node3D and camera:
		var point: Vector3 = (
			actor.get_global_transform_interpolated().origin + Vector3.UP * height_3d
		)
		if not camera.is_position_behind(point):
			return camera.unproject_position(point)
	return Vector2.INF
