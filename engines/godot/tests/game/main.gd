extends Node2D
## Says that it works if its brains run and, once exported, it has the right TOML files.

var hunger := 80.0


func _ready() -> void:
	var run: AppetiteRun = await $Agent.action_started
	_check(run.action == &"eat", "the villager eats, by an input from an include")
	await _check_guard()
	await _check_resource()
	var is_packed := FileAccess.file_exists("res://project.binary")
	for unwanted: String in ["settings", "drafts/draft"]:
		var is_there := FileAccess.file_exists("res://%s.toml" % unwanted)
		_check(is_there != is_packed, "only the project has " + unwanted)
	var is_release := OS.has_feature("template_release")
	_check(Appetite.hot_reload != is_release, "only a release leaves its files unwatched")
	print("the %s works" % ("release" if is_release else "pack" if is_packed else "project"))
	get_tree().quit()


## No scene names the guard's brain, and the preset excludes the folder of its include.
func _check_guard() -> void:
	var guard := Node2D.new()
	var agent := AppetiteAgent.new()
	agent.brain_file = "res://brains/guard.toml"
	var move := AppetiteMoveStep.new()
	move.step = &"patrol"
	move.speed = 600.0
	agent.add_child(move)
	guard.add_child(agent)
	add_child(guard)
	agent.set_goal("post", Vector2(50, 0))
	await agent.action_started
	_check(Appetite.load_state(Appetite.save_state()) == OK, "a save loads")
	var run: AppetiteRun = await agent.action_started
	_check(run.resumed, "the guard's patrol is resumed")
	await agent.action_ended
	_check(guard.position.x > 48.0, "the guard walks to its post")


func _check_resource() -> void:
	var wander := AppetiteAction.new()
	wander.name = &"wander"
	wander.weight = 2.0
	var brain := AppetiteBrain.new()
	brain.actions = [wander]
	$Agent.brain = brain
	var run: AppetiteRun = await $Agent.action_started
	_check(run.action == &"wander", "a resource is laid over a packed file")


func _check(holds: bool, claim: String) -> void:
	if not holds:
		push_error("It is not true that %s." % claim)
