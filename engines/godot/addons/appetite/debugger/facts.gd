extends RefCounted
## What the tab lists of an agent's senses and of its job: pairs of a subject and a text.

const Scores := preload("scores.gd")
const Search := preload("search.gd")

const MAX_MEMORIES := 16
const MAX_ORDERS := 16


## The freshest memories of [param agent], first to last.
static func freshest_memories(agent: AppetiteAgent) -> Array[Dictionary]:
	var memories := agent.get_memories()
	memories.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return a.age < b.age)
	return memories.slice(0, MAX_MEMORIES)


## Its memories, why it does not see the nearest targets, and its measured inputs.
static func of_senses(agent: AppetiteAgent, explanation: Dictionary) -> Array[Array]:
	var facts: Array[Array] = []
	for memory in freshest_memories(agent):
		var text := Scores.describe_memory(memory)
		if memory.position != null:
			text += " · at " + Scores.name_of(memory.position)
		facts.append([_title(memory), text])
	for sight: Dictionary in explanation.get("sights", []):
		if sight.unseen:
			facts.append([_title(sight), "not in sight: " + sight.because])
	for measure: Dictionary in explanation.get("measures", []):
		facts.append([measure.name, Scores.describe_measure(measure)])
	return facts


## Its step, picks and party, and the orders that wait.
static func of_job(agent: AppetiteAgent) -> Array[Array]:
	var facts: Array[Array] = []
	if agent.get_run():
		facts = _of_run(agent.get_run())
	if agent.get_party():
		facts.append(["party", ", ".join(agent.get_party().map(Search.name_of))])
	var orders := agent.get_orders()
	for place in mini(orders.size(), MAX_ORDERS):
		var order := orders[place]
		var words := [order.action, Scores.name_of(order.target)]
		if order.priority != null:
			words.append("priority %s" % String.num(order.priority, 2).trim_suffix(".0"))
		facts.append(["order %d" % (place + 1), " · ".join(words.filter(len))])
	return facts


static func _of_run(run: AppetiteRun) -> Array[Array]:
	var time := "%.1f" % run.step_elapsed
	if not is_nan(run.step_seconds):
		time += " of %.1f" % run.step_seconds
	var words := [run.step, time + " s"]
	if run.finishes_by_itself and is_nan(run.step_seconds):
		words.append("waits for the party")
	if run.agent.is_ordered():
		words.append("ordered")
	if run.agent.is_locked():
		words.append("locked")
	var facts: Array[Array] = [["exit step" if run.exit_reason else "step", " · ".join(words)]]
	if run.destination != null:
		facts.append(["destination", Scores.name_of(run.destination)])
	for label: String in run.needs:
		var picks: Array = run.needs[label].map(Scores.name_of)
		facts.append(["need " + label, ", ".join(picks) if picks else "none left"])
	return facts


static func _title(subject: Dictionary) -> String:
	var target: Variant = subject.target
	return Scores.name_of(target) if is_instance_valid(target) else subject.kind
