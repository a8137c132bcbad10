extends Node2D
## Draws an agent's cones, memories and grid scores over a 2D or a 3D game.
##
## Cones and points lie in the world, and memories keep their size on the screen.

const Facts := preload("facts.gd")
const Fans := preload("fans.gd")
const HeatMap := preload("heat_map.gd")
const Scores := preload("scores.gd")

const CALM := Color("fff08a")
const UNSURE := Color("ff9a2e")
const ALERT := Color("f0544a")
const DARK := Color("1c1e24")

var font_size := 13
## What is on show.
var cones: Array[Dictionary] = []
var memories: Array[Dictionary] = []
var heat_map := HeatMap.new({})

var _actor: Node
var _grid_fans := Fans.new()
var _cone_fans := Fans.new()


func _init() -> void:
	for fans: Fans in [_grid_fans, _cone_fans]:
		fans.show_behind_parent = true
		add_child(fans)


func _draw() -> void:
	if not is_instance_valid(_actor) or not _actor.is_inside_tree():
		return
	if heat_map.choice != null and _to_screen(heat_map.choice).is_finite():
		var at := _to_screen(heat_map.choice)
		_draw_ring(at, heat_map.color, 1.0, true)
		_draw_label(at, "%s %s" % [heat_map.action, Scores.brief(heat_map.scores[heat_map.choice])])
	for memory in memories:
		_draw_memory(memory)


## Shows [param agent] as it is now, or with null nothing.
func show_agent(agent: AppetiteAgent, with_cones: bool, with_memories: bool) -> void:
	_actor = agent.get_actor_node() if agent else null
	var known: Array[Dictionary] = []
	if agent:
		known = Facts.freshest_memories(agent)
	memories.assign(known if with_memories else [])
	cones.assign(agent.get_cones() if agent and with_cones else [])
	_cone_fans.clear()
	for cone in cones:
		var color := _color_of_cone(cone, known)
		_cone_fans.add(cone.position, cone.outline, Color(color, 0.5), Color(color, 0.25))
	_cone_fans.finish()
	if _actor is CanvasItem:
		_cone_fans.transform = _actor.get_canvas_transform()
		_grid_fans.transform = _actor.get_canvas_transform()
	queue_redraw()


## Whether any of the cones or memories on show is on the screen.
func is_on_screen() -> bool:
	if not is_instance_valid(_actor) or not _actor.is_inside_tree():
		return not (cones.is_empty() and memories.is_empty())
	var screen := get_viewport_rect()
	for memory in memories:
		if memory.position != null and screen.has_point(_to_screen(memory.position)):
			return true
	for cone in cones:
		# A few points are enough, and all of them would cost as much as drawing does.
		for place in range(0, cone.outline.size(), 10):
			if screen.has_point(_to_screen(cone.outline[place])):
				return true
	return false


## Shows the grid scores of [param explanation], if it has any. A better point is a larger square.
func set_grid(explanation: Dictionary) -> void:
	heat_map = HeatMap.new(explanation)
	_grid_fans.clear()
	for point: Variant in heat_map.scores:
		if heat_map.scores[point] > 0.0:
			var share := heat_map.scores[point] / heat_map.best
			var color := Color(heat_map.color.lightened(0.35 * share), lerpf(0.3, 0.85, share))
			_add_square(point, lerpf(0.15, 0.45, share), color)
		else:
			_add_square(point, 0.05, Color(Color.GRAY, 0.6))
	_grid_fans.finish()


## [param reach] is half of its side, in spacings.
func _add_square(middle: Variant, reach: float, color: Color) -> void:
	var outline: Variant = PackedVector3Array()
	if middle is Vector2:
		outline = PackedVector2Array()
	for corner: Vector2 in [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]:
		var offset := corner * reach * heat_map.spacing
		if middle is Vector2:
			outline.append(middle + offset)
		elif heat_map.is_upright:
			outline.append(middle + Vector3(offset.x, offset.y, 0.0))
		else:
			outline.append(middle + Vector3(offset.x, 0.0, offset.y))
	_grid_fans.add(middle, outline, color, color)


func _draw_memory(memory: Dictionary) -> void:
	var at := Vector2.INF if memory.position == null else _to_screen(memory.position)
	if not at.is_finite():
		return
	var color := ALERT if memory.seen else UNSURE
	var from := _to_screen(_actor.global_position)
	# A point near the camera's plane is so far off the screen that its dashes would take for ever.
	if from.distance_to(at) < 4.0 * get_viewport_rect().size.length():
		draw_dashed_line(from, at, Color(color, 0.8), font_size / 8.0, font_size / 2.0, true, true)
	_draw_ring(at, color, memory.awareness, memory.seen)
	_draw_label(at, "%s · %s" % [memory.kind, Scores.describe_memory(memory)])


## The ring is lit for a [param share] of the way round.
func _draw_ring(at: Vector2, color: Color, share: float, has_dot: bool) -> void:
	var radius := font_size * 0.7
	draw_circle(at, radius, Color(DARK, 0.8), false, radius * 0.55, true)
	draw_arc(at, radius, -PI / 2.0, TAU * share - PI / 2.0, 24, color, radius * 0.3, true)
	if has_dot:
		draw_circle(at, radius * 0.35, color, true, -1.0, true)


func _draw_label(at: Vector2, text: String) -> void:
	var line := TextLine.new()
	line.add_string(text, ThemeDB.fallback_font, font_size)
	var corner := (at + Vector2(-line.get_size().x / 2.0, font_size)).round()
	draw_rect(Rect2(corner, line.get_size()).grow_individual(4, 0, 4, 0), Color(DARK, 0.8))
	line.draw(get_canvas_item(), corner, Color("e8eaee"))


## Infinite for a point behind the camera.
func _to_screen(point: Variant) -> Vector2:
	if _actor is CanvasItem:
		return _actor.get_canvas_transform() * Vector2(point.x, point.y)
	var camera := get_viewport().get_camera_3d()
	return (
		camera.unproject_position(point)
		if camera and not camera.is_position_behind(point)
		else Vector2.INF
	)


static func _color_of_cone(cone: Dictionary, known: Array[Dictionary]) -> Color:
	var awareness := 0.0
	for memory in known:
		if memory.kind == cone.kind:
			awareness = maxf(awareness, memory.awareness)
	return ALERT if awareness >= 1.0 else CALM.lerp(UNSURE, awareness)
