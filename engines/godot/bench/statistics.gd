extends RefCounted
## What the benchmarks report of their times.


static func median(values: PackedFloat64Array) -> float:
	var sorted := values.duplicate()
	sorted.sort()
	return sorted[sorted.size() >> 1]
