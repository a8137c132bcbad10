extends "case.gd"
## What the tests of the native classes share: a small cast, its brains, and a log of events.

## Eats when hunger is above 30, and idles otherwise.
const EATER := """
decide = { interval = 0, commitment = 1 }
inputs.hunger = [0, 100]
actions.eat.consider.hunger = "rising"
actions.idle.weight = 0.3
"""
## Walks to the nearest good food and eats it, and idles if there is none.
const FORAGER := """
decide = { interval = 0, commitment = 1 }
targets.food = { within = 100, capacity = 1, fields.quality = { default = 1 } }
actions.idle.weight = 0.01
[actions.eat]
target = "food"
consider.distance = "falling"
consider.good.input = "target.quality"
steps = ["walk", { name = "chew", meta = { sound = "crunch" } }]
meta = { color = "teal" }
"""

var _events: Array[String] = []


class Person:
	extends Node2D
	var hunger := 0.0


class Food:
	extends Node2D
	var quality := 1.0


func before_each() -> void:
	Appetite.action_started.connect(_log_start)
	Appetite.action_ended.connect(_log_end)


## An agent with the brain `toml`, under `actor` or a new [Person].
func spawn(toml: String, actor: Node = null) -> AppetiteAgent:
	var path := folder.path_join("%d.toml" % toml.hash())
	if not FileAccess.file_exists(path):
		write_file(path.get_file(), toml)
	return add_agent(actor if actor else Person.new(), path)


func spawn_eater(hunger: float) -> AppetiteAgent:
	var person := Person.new()
	person.hunger = hunger
	return spawn(EATER, person)


## Its target is the child "Target".
func add_food(x: float) -> Food:
	var food := Food.new()
	food.position.x = x
	add_target(food, &"food")
	return food


## Takes the starts and ends since the last call, such as "start eat" and "end eat done".
func assert_events(expected: Array[String]) -> void:
	assert_equal(take_events(), expected)


func take_events() -> Array[String]:
	var events := _events
	_events = []
	return events


func _log_start(run: AppetiteRun) -> void:
	_events.append("%s %s" % ["resume" if run.resumed else "start", run.action])


func _log_end(run: AppetiteRun, reason: StringName) -> void:
	_events.append("end %s %s" % [run.action, reason])
