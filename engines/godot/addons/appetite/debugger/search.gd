extends RefCounted
## Finds the agents that match a filter, a little each frame, so that a large crowd does not stall.

const MAX_FOUND := 200
const USEC_PER_FRAME := 2000
## How many agents are searched between two readings of the clock.
const BATCH := 50

## The agents that the last finished search found. Some may have been freed since.
var found: Array = []
## Whether more agents matched than were kept.
var cut_short := false

var _words := PackedStringArray()
var _waiting: Array = []
var _matching: Array = []
var _is_running := false


## What the tab calls [param agent].
static func name_of(agent: AppetiteAgent) -> String:
	var actor := agent.get_actor_node()
	return actor.name if actor else agent.name


## Whether [param agent] is neither freed nor out of the crowd.
static func is_present(agent: Variant) -> bool:
	return is_instance_valid(agent) and agent.get_id() >= 0


## Begins a search for the agents with every word of [param filter] in their name, action or brain,
## unless that search is under way.
func start(filter: String) -> void:
	var words := filter.split(" ", false)
	if _is_running and words == _words:
		return
	_words = words
	_waiting = Appetite.get_agents()
	_waiting.reverse()
	_matching = []
	_is_running = true


## Does one frame's share of the search.
func advance() -> void:
	var deadline := Time.get_ticks_usec() + USEC_PER_FRAME
	while _is_running and Time.get_ticks_usec() < deadline:
		for _index in mini(BATCH, _waiting.size()):
			var agent: Variant = _waiting.pop_back()
			if is_present(agent) and _matches(agent):
				_matching.append(agent)
		if _waiting.is_empty() or _matching.size() > MAX_FOUND:
			found = _matching.slice(0, MAX_FOUND)
			cut_short = _matching.size() > MAX_FOUND
			_is_running = false


func _matches(agent: AppetiteAgent) -> bool:
	if _words.is_empty():
		return true
	var action := agent.get_action()
	var text := "%s %s %s" % [name_of(agent), action if action else &"idle", agent.get_brain_name()]
	for word in _words:
		if not text.containsn(word):
			return false
	return true
