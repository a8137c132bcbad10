extends RefCounted
## Gathers what the tab shows, as plain values whose size does not grow with the crowd.

const Facts := preload("facts.gd")
const History := preload("history.gd")
const Scores := preload("scores.gd")
const Search := preload("search.gd")

const OTHER_TARGETS := 7


## The agents that [param search] has found, and the details of the agent whose instance id is
## [param selected]. With 0, the first agent is selected.
static func make(search: Search, selected: int, history: History) -> Dictionary:
	var agents := search.found.filter(Search.is_present)
	if selected == 0 and agents:
		selected = agents[0].get_instance_id()
	for agent: AppetiteAgent in agents:
		history.follow(agent)
	return {
		recording = Appetite.is_recording(),
		selected = selected,
		details = _details(instance_from_id(selected) as AppetiteAgent, history),
		events = history.of(selected),
		agents = agents.map(_entry),
		cut_short = search.cut_short,
	}


static func _entry(agent: AppetiteAgent) -> Dictionary:
	var run := agent.get_run()
	return {
		id = agent.get_instance_id(),
		name = Search.name_of(agent),
		path = str(agent.get_path()),
		run = History.describe(run) if run else {},
	}


## Empty if the agent is freed, or out of the crowd.
static func _details(agent: AppetiteAgent, history: History) -> Dictionary:
	if not Search.is_present(agent):
		return {}
	history.follow(agent)
	var explanation := agent.explain()
	var details := {
		summary = explanation.get("summary", ""),
		options = Scores.rank(explanation, OTHER_TARGETS),
		inputs = agent.get_inputs(),
		senses = Facts.of_senses(agent, explanation),
		job = Facts.of_job(agent),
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
		if run.exit_reason:
			notes.append("ending as %s" % run.exit_reason)
		if run.leader:
			notes.append("led by %s" % Search.name_of(run.leader))
	var orders := agent.get_orders()
	if orders:
		notes.append("orders waiting: %d" % orders.size())
	if agent.is_paused():
		notes.append("paused")
	notes.append(agent.get_brain_name())
	return notes
