extends Node2D
## Colored fans of triangles in a 2D or a 3D world.
##
## In 2D its transform must be the world's. In 3D it is a mesh, so that walls stand in front of it.

# Keeps the triangles from flickering in a 3D floor.
const _LIFT := Vector3(0, 0.06, 0)

var mesh := ArrayMesh.new()

# A PackedVector2Array or a PackedVector3Array, or null while there are no fans.
var _points: Variant
var _colors := PackedColorArray()
var _indices := PackedInt32Array()


func _init() -> void:
	var solid := MeshInstance3D.new()
	solid.mesh = mesh
	solid.position = _LIFT
	solid.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	solid.material_override = _make_material(0.75)
	# What a wall or a slope covers still shows faintly.
	solid.material_override.next_pass = _make_material(0.25)
	solid.material_override.next_pass.no_depth_test = true
	add_child(solid)


func _draw() -> void:
	if _points is PackedVector2Array:
		RenderingServer.canvas_item_add_triangle_array(
			get_canvas_item(), _indices, _points, _colors
		)


func clear() -> void:
	if _points != null:
		_points = null
		_colors.clear()
		_indices.clear()
		mesh.clear_surfaces()
		queue_redraw()


## Fills the shape between [param middle] and the packed vectors of an [param outline] around it.
func add(middle: Variant, outline: Variant, inner: Color, outer: Color) -> void:
	if _points == null:
		_points = outline.slice(0, 0)
	var first := _colors.size()
	var last: int = first + outline.size()
	_points.append(middle)
	_points.append_array(outline)
	_colors.append(inner)
	for index in range(first + 1, last + 1):
		_colors.append(outer)
		_indices.append(first)
		_indices.append(index)
		_indices.append(index + 1 if index < last else first + 1)


## Shows what has been added since [method clear].
func finish() -> void:
	if _points is PackedVector3Array:
		var arrays := []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = _points
		arrays[Mesh.ARRAY_COLOR] = _colors
		arrays[Mesh.ARRAY_INDEX] = _indices
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	elif _points != null:
		queue_redraw()


static func _make_material(opacity: float) -> StandardMaterial3D:
	var flat := StandardMaterial3D.new()
	flat.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	flat.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	flat.cull_mode = BaseMaterial3D.CULL_DISABLED
	flat.vertex_color_use_as_albedo = true
	flat.vertex_color_is_srgb = true
	flat.albedo_color.a = opacity
	return flat
