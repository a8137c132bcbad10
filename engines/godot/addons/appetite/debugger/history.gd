extends RefCounted
## The latest starts, ends and dropped orders of the agents that the tab has listed. Logging goes on
## while the tab is hidden, so that a look at another tab leaves no gap.

const Scores := preload("scores.gd")

const MAX_AGENTS := 400
const MAX_EVENTS := 40

## Each agent's events, by instance id. The agent that was followed longest ago comes first.
var _events: Dictionary[int, Array] = {}


## Describes [param run] in plain values that can be sent to the editor.
static func describe(run: AppetiteRun) -> Dictionary:
	return _describe(run.action, run.target, run.meta.get("color", ""))


static func _describe(action: String, target: Variant, color: Variant) -> Dictionary:
	return {
		action = action, target = Scores.name_of(target), color = Scores.color_of(action, color)
	}


## Keeps [param agent]'s events from now on, beginning with the start of what it is doing.
func follow(agent: AppetiteAgent) -> void:
	var id := agent.get_instance_id()
	var events: Array = _events.get(id, [])
	if not _events.erase(id):
		agent.action_started.connect(_note)
		agent.action_ended.connect(_note)
		agent.order_dropped.connect(_note_dropped.bind(id))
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
		agent.order_dropped.disconnect(_note_dropped)


func _note(run: AppetiteRun, reason := &"") -> void:
	var id := run.agent.get_instance_id() if is_instance_valid(run.agent) else 0
	_add(id, _event(run, reason))


func _note_dropped(action: StringName, target: Variant, id: int) -> void:
	var when := {time = Appetite.get_stats().time, reason = "order dropped"}
	_add(id, _describe(action, target, "").merged(when))


func _add(id: int, event: Dictionary) -> void:
	if id in _events:
		_events[id].push_front(event)
		if _events[id].size() > MAX_EVENTS:
			_events[id].pop_back()


func _event(run: AppetiteRun, reason: StringName) -> Dictionary:
	var time: float = Appetite.get_stats().time - (0.0 if reason else run.elapsed)
	return describe(run).merged({time = time, reason = String(reason), lasted = run.elapsed})
