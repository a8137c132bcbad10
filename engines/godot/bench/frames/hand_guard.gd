extends "guard.gd"
## `guard.toml` as the usual hand-written loop: four turns a second, commitment, and claims.

enum Action { NONE, PATROL, STARE, SEARCH, ATTACK, TAKE_COVER }

const INTERVAL := 0.25
const COMMITMENT := 1.25

var _until_turn := randf() * INTERVAL
var _action := 0
var _cover := -1
var _has_arrived := false
var _step_elapsed := 0.0


func _physics_process(delta: float) -> void:
	_until_turn -= delta
	if _until_turn <= 0.0 or _action == Action.NONE:
		_until_turn += INTERVAL
		_think()
	_step_elapsed += delta
	match _action:
		Action.PATROL, Action.TAKE_COVER:
			if not _has_arrived:
				var goal := covers[_cover] if _action == Action.TAKE_COVER else home + BEAT * side
				position = position.move_toward(goal, SPEED * delta)
				if position.distance_to(goal) < ARRIVE_DISTANCE:
					_has_arrived = true
					_step_elapsed = 0.0
			elif _action == Action.PATROL and _step_elapsed >= LOOK_SECONDS:
				side = -side
				_action = Action.NONE
		Action.SEARCH:
			if _step_elapsed >= LOOK_SECONDS:
				_action = Action.NONE


func get_action() -> StringName:
	return Action.find_key(_action).to_lower() if _action else &""


func _think() -> void:
	var stare := 0.6 if sees_player and suspicion < 1.0 else 0.0
	var scores := [0.0, 0.1, stare, 0.15 * suspicion * suspicion, 0.0, 0.0]
	if sees_player and suspicion >= 1.0 and (attackers < 2 or _action == Action.ATTACK):
		scores[Action.ATTACK] = 0.1 + 0.009 * health
	var hurt := clampf(inverse_lerp(60.0, 10.0, health), 0.0, 1.0)
	var best_cover := -1
	if hurt > 0.0:
		for index in covers.size():
			var distance := position.distance_to(covers[index])
			if distance > 500.0 or (taken[index] and index != _cover):
				continue
			var score := 2.0 * hurt * (1.0 - distance / 1000.0)
			if index == _cover:
				score *= COMMITMENT
			if score > scores[Action.TAKE_COVER]:
				scores[Action.TAKE_COVER] = score
				best_cover = index
	if _action != Action.TAKE_COVER:
		scores[_action] *= COMMITMENT
	var best := scores.find(scores.max())
	if best != _action or (best == Action.TAKE_COVER and best_cover != _cover):
		_switch(best, best_cover if best == Action.TAKE_COVER else -1)


func _switch(action: int, cover: int) -> void:
	attackers += int(action == Action.ATTACK) - int(_action == Action.ATTACK)
	if _cover >= 0:
		taken[_cover] = 0
	if cover >= 0:
		taken[cover] = 1
	_action = action
	_cover = cover
	_has_arrived = false
	_step_elapsed = 0.0
