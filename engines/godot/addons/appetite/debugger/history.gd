extends RefCounted
## The latest starts and ends of the agents that the tab has listed. Logging goes on while the
## tab is hidden, so that a look at another tab leaves no gap.

const Scores := preload("scores.gd")

const MAX_AGENTS := 400
const MAX_EVENTS := 40

## Each agent's events, by instance id. The agent that was followed longest ago comes first.
var _events: Dictionary[int, Array] = {}


## Describes [param run] in plain values that can be sent to the editor.
static func describe(run: AppetiteRun) -> Dictionary:
	var target: Variant = run.target
	return {
		action = String(run.action),
		target =
		str(target.name) if target is Node else "" if target == null else str(target).left(40),
		color = Scores.color_of(run.action, run.meta.get("color", "")),
	}


## Keeps [param agent]'s events from now on, beginning with the start of what it is doing.
func follow(agent: AppetiteAgent) -> void:
	var id := agent.get_instance_id()
	var events: Array = _events.get(id, [])
	if not _events.erase(id):
		agent.action_started.connect(_note)
		agent.action_ended.connect(_note)
		if agent.get_run():
			events.append(_event(agent.get_run(), &""))
	_events[id] = events
	if _events.size() > MAX_AGENTS:
		_forget(_events.keys()[0])


## The events of the agent with the instance id [param id], latest first. A start has no reason.
func of(id: int) -> Array:
	return _events.get(id, []).duplicate()


func _forget(id: int) -> void:
	_events.erase(id)
	var agent := instance_from_id(id) as AppetiteAgent
	if agent:
		agent.action_started.disconnect(_note)
		agent.action_ended.disconnect(_note)


func _note(run: AppetiteRun, reason := &"") -> void:
	var id := run.agent.get_instance_id() if is_instance_valid(run.agent) else 0
	if id in _events:
		_events[id].push_front(_event(run, reason))
		if _events[id].size() > MAX_EVENTS:
			_events[id].pop_back()


func _event(run: AppetiteRun, reason: StringName) -> Dictionary:
	var time: float = Appetite.get_stats().time - (0.0 if reason else run.elapsed)
	return describe(run).merged({time = time, reason = String(reason), lasted = run.elapsed})
