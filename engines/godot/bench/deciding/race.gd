extends Node
## One row of the table: a crowd whose actors are each decided by Appetite and by their own script.

const Plain := preload("plain.gd")
const FRAMES := 60
## Until everybody has had a turn, and most have settled on an action.
const WARM_UP_FRAMES := 15
const DELTA := 1.0 / 60.0
## On each frame, one actor in this many gets new inputs, and another gives up its action.
const STIRRED := 50

var deciding := Times.new()
var compared := 0
var differed := 0

var _actors: Array[Plain] = []
var _agents: Array[AppetiteAgent] = []
var _random := RandomNumberGenerator.new()
var _frames_per_turn: int


func _init(plain: GDScript, size: int, interval: float) -> void:
	Appetite.reset()
	Appetite.auto_tick = false
	Appetite.hot_reload = false
	_random.seed = 1
	_frames_per_turn = maxi(roundi(interval / DELTA), 1)

	var brain := AppetiteBrain.new()
	brain.file = plain.brain_file()
	brain.interval = interval
	# At its default, a property would be left to the file.
	brain.pinned = [&"interval"]
	plain.add_targets(self, _random)
	for _index in size:
		var actor: Plain = plain.new()
		var agent := AppetiteAgent.new()
		agent.brain = brain
		actor.shuffle(_random)
		actor.add_child(agent)
		add_child(actor)
		_actors.append(actor)
		_agents.append(agent)


func run() -> void:
	for frame in WARM_UP_FRAMES + FRAMES:
		if frame == WARM_UP_FRAMES:
			deciding = Times.new()
		_stir(frame)
		_tick_appetite()
		_tick_plain(frame)
		# At an interval, the two give an actor its turn on different frames.
		if _frames_per_turn == 1:
			_compare()


func _stir(frame: int) -> void:
	for index in range(frame % STIRRED, _actors.size(), STIRRED):
		_actors[index].shuffle(_random)
		var other := _random.randi() % _actors.size()
		_actors[other].give_up()
		_agents[other].cancel()


func _tick_appetite() -> void:
	Appetite.tick(DELTA)
	deciding.appetite.append(Appetite.get_stats().decide_usec)


func _tick_plain(frame: int) -> void:
	var start := Time.get_ticks_usec()
	var due: Array[Plain] = _actors
	if _frames_per_turn > 1:
		due = _actors.slice(frame % _frames_per_turn, _actors.size(), _frames_per_turn)
	for actor in due:
		actor.decide()
	deciding.plain.append(Time.get_ticks_usec() - start)
	for actor in due:
		if actor.choice != actor.action or actor.chosen_target != actor.target:
			actor.switch()


func _compare() -> void:
	for index in _actors.size():
		var running := _agents[index].get_run()
		var choice := [running.action, running.target] if running else [&"", null]
		compared += 1
		if choice != [_actors[index].action, _actors[index].target]:
			differed += 1


## Microseconds, for each frame.
class Times:
	var appetite := PackedFloat64Array()
	var plain := PackedFloat64Array()
