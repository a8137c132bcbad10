extends RefCounted
## Gathers what the tab shows, as plain values whose size does not grow with the crowd.

const History := preload("history.gd")
const Scores := preload("scores.gd")

const MAX_LISTED := 200
const OTHER_TARGETS := 7


## The agents that match [param filter], and all about the one whose instance id is
## [param selected], or the first if that is 0.
static func make(filter: String, selected: int, history: History) -> Dictionary:
	var agents := Appetite.get_agents()
	if selected == 0 and agents:
		selected = agents[0].get_instance_id()
	var report := {
		recording = Appetite.is_recording(),
		selected = selected,
		details = _details(instance_from_id(selected) as AppetiteAgent, history),
		events = history.of(selected),
		agents = [],
		cut_short = false,
	}
	var words := filter.split(" ", false)
	for agent in agents:
		if not _matches(agent, words):
			continue
		if report.agents.size() == MAX_LISTED:
			report.cut_short = true
			break
		history.follow(agent)
		report.agents.append(_entry(agent))
	return report


static func _matches(agent: AppetiteAgent, words: PackedStringArray) -> bool:
	var action := agent.get_action()
	var text := (
		"%s %s %s" % [_name_of(agent), action if action else &"idle", agent.get_brain_name()]
	)
	for word in words:
		if not text.containsn(word):
			return false
	return true


static func _entry(agent: AppetiteAgent) -> Dictionary:
	var run := agent.get_run()
	return {
		id = agent.get_instance_id(),
		name = _name_of(agent),
		path = str(agent.get_path()),
		run = History.describe(run) if run else {},
	}


## Empty if the agent is freed, or out of the crowd.
static func _details(agent: AppetiteAgent, history: History) -> Dictionary:
	if agent == null or agent.get_id() < 0:
		return {}
	history.follow(agent)
	var explanation := agent.explain()
	var details := {
		summary = explanation.get("summary", ""),
		options = Scores.rank(explanation, OTHER_TARGETS),
		inputs = agent.get_inputs(),
		notes = _notes_on(agent),
	}
	return details.merged(_entry(agent))


static func _notes_on(agent: AppetiteAgent) -> Array[String]:
	var notes: Array[String] = []
	var run := agent.get_run()
	if run:
		if run.step != run.action:
			notes.append("step %s" % run.step)
		notes.append("%.1f s" % run.elapsed)
	if agent.is_paused():
		notes.append("paused")
	notes.append(agent.get_brain_name())
	return notes


static func _name_of(agent: AppetiteAgent) -> String:
	var actor := agent.get_actor_node()
	return actor.name if actor else agent.name
