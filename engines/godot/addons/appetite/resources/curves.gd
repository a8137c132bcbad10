@tool
extends RefCounted
## Turns a [Curve] into the [code]range[/code] and [code]keys[/code] of a brain file.


## The keys give what [method Curve.sample] does, since both are cubic Hermite segments.
## Unless [param edges] is zero, the curve's domain is stretched to that range.
static func to_table(curve: Curve, edges: Vector2) -> Dictionary:
	# A point can lie outside the domain, and `sample` still follows it.
	var low := minf(curve.min_domain, curve.get_point_position(0).x)
	var high := maxf(curve.max_domain, curve.get_point_position(curve.point_count - 1).x)
	var width := high - low
	# A brain has 32-bit floats, and these print with no more digits than they hold.
	var keys: Array[PackedFloat32Array] = []
	for index: int in curve.point_count:
		var point := curve.get_point_position(index)
		var slope_in := curve.get_point_left_tangent(index) * width
		var slope_out := curve.get_point_right_tangent(index) * width
		keys.append(PackedFloat32Array([(point.x - low) / width, point.y, slope_in, slope_out]))
	if keys.size() == 1:
		var level := keys[0][1]
		keys = [PackedFloat32Array([0, level, 0, 0]), PackedFloat32Array([1, level, 0, 0])]
	return {"range": [edges.x, edges.y] if edges else [low, high], "keys": keys}
