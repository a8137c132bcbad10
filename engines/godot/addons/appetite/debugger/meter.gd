extends RefCounted
## Averages the latest ticks, since a small crowd takes no turn at all in most ticks.

const TICKS := 60

var _samples: Array[Dictionary] = []


## Records the crowd's last tick, at most once.
func sample() -> void:
	var stats := Appetite.get_stats()
	if _samples.is_empty() or _samples[-1].time != stats.time:
		_samples.append(stats)
	if _samples.size() > TICKS:
		_samples.pop_front()


## The crowd's time and size, its mean turns and milliseconds a tick, and its slowest tick.
func read() -> Dictionary:
	sample()
	var now := Appetite.get_stats()
	var reading := {
		time = now.time, agents = now.agents, turns = 0.0, mean_ms = 0.0, worst_ms = 0.0
	}
	for stats in _samples:
		reading.turns += float(stats.turns) / _samples.size()
		reading.mean_ms += stats.tick_usec / 1000.0 / _samples.size()
		reading.worst_ms = maxf(reading.worst_ms, stats.tick_usec / 1000.0)
	return reading
