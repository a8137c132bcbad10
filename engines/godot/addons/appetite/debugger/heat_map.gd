extends RefCounted
## The scores that one action gives the points of a grid, out of an explanation.

const Scores := preload("scores.gd")

var action := ""
var color: Color
var spacing: float
var is_upright: bool
## The highest score.
var best := 0.0
## Each point's score. A point that is ruled out has 0.
var scores: Dictionary[Variant, float] = {}
## The point that the agent is on its way to, or else would choose. Null if there is none.
var choice: Variant


## For the running action if it takes a point, or else for the one with the best point.
func _init(explanation: Dictionary) -> void:
	var grids: Dictionary = explanation.get("grids", {})
	if grids.is_empty():
		return
	var options: Array = explanation.options.filter(
		func(it: Dictionary) -> bool: return it.kind in grids and it.target != null
	)
	var leader := {}
	for option: Dictionary in options:
		if leader.is_empty() or _standing(option) > _standing(leader):
			leader = option
	if leader.is_empty() or leader.blocked and not leader.running:
		return
	action = leader.action
	color = Scores.color_of(action, leader.color)
	spacing = grids[leader.kind].spacing
	is_upright = grids[leader.kind].plane == "xy"
	choice = leader.target
	_add_points(options.filter(func(it: Dictionary) -> bool: return it.action == action))


func _add_points(options: Array) -> void:
	# A running action's `when` has often ceased to hold at every point. Its scores still matter.
	var has_rivals := options.any(
		func(it: Dictionary) -> bool: return not (it.running or it.blocked)
	)
	for option: Dictionary in options:
		var is_open: bool = not option.blocked or option.blocked == "when" and not has_rivals
		var has_score: bool = is_open and option.score != null and is_finite(option.score)
		scores[option.target] = maxf(option.score, 0.0) if has_score else 0.0
		best = maxf(best, scores[option.target])


static func _standing(option: Dictionary) -> Array:
	var score: float = 0.0 if option.score == null else option.score
	return [int(option.running), int(option.blocked.is_empty()), score]
