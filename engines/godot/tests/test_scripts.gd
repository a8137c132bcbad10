extends "case.gd"
## Plays the handler scripts in `engines/scripts`, as every binding does.

var _scripts := ProjectSettings.globalize_path("res://").path_join("../scripts")


## One script's game.
class Game:
	extends Node
	var brain_file: String
	var calls: Dictionary[int, Array] = {}
	var _runs: Dictionary[int, AppetiteRun] = {}
	var _loops: Dictionary[int, String] = {}
	## The words of the last `goals` command, by agent and kind.
	var _goals: Dictionary[String, PackedStringArray] = {}
	var _save: PackedByteArray

	## Returns false for an unknown command.
	func play(words: PackedStringArray) -> bool:
		var id := words[1].to_int() if words.size() > 1 else 0
		match words[0]:
			"spawn":
				_spawn(id)
			"despawn":
				_agent(id).get_parent().free()
			"set":
				_agent(id).set_input(words[2], words[3].to_float())
			"target":
				_add_target(words[1], words[2].to_int())
			"remove":
				get_node("%s %s" % [words[1], words[2]]).free()
			"goals":
				_goals["%d %s" % [id, words[2]]] = words
			"done", "fail":
				_runs[id].call(words[0])
			"order":
				_agent(id).order(words[2])
			"cancel":
				_agent(id).cancel()
			"pause", "unpause":
				_agent(id).set_paused(words[0] == "pause")
			"loop":
				_loops[id] = words[2]
			"save":
				_save = Appetite.save_state()
			"load":
				Appetite.load_state(_save)
			"frame":
				_goals.values().map(_set_goals)
				Appetite.tick(words[1].to_float())
			_:
				return false
		return true

	func _agent(id: int) -> AppetiteAgent:
		return get_node("%d/Agent" % id)

	func _spawn(id: int) -> void:
		var agent := AppetiteAgent.new()
		agent.name = "Agent"
		agent.brain_file = brain_file
		agent.action_started.connect(_on_start.bind(id))
		agent.action_process.connect(_on_process.bind(id))
		agent.action_ended.connect(_on_end.bind(id))
		_add_node(str(id), 0, agent)
		var inputs := agent.get_inputs()
		for input: String in inputs:
			agent.set_input(input, inputs[input])

	func _add_target(kind: String, id: int) -> void:
		var target := AppetiteTarget.new()
		target.kind = kind
		target.payload = id
		_add_node("%s %d" % [kind, id], id, target)

	func _add_node(node_name: String, x: float, child: Node) -> void:
		var node := Node2D.new()
		node.name = node_name
		node.position.x = x
		node.add_child(child)
		add_child(node)

	func _set_goals(words: PackedStringArray) -> void:
		var goals := []
		for word in words.slice(4):
			goals.append({target = word.to_int(), position = Vector2(word.to_int(), 0)})
		_agent(words[1].to_int()).set_goals(words[2], goals, words[3] == "keep")

	func _on_start(run: AppetiteRun, id: int) -> void:
		var target := str(run.payload) if run.kind else "-"
		var resumed := " resumed" if run.resumed else ""
		_note(id, run, "start %s %s %s%s" % [run.action, target, run.step, resumed])

	func _on_process(run: AppetiteRun, _delta: float, id: int) -> void:
		_note(id, run, "update %s %d" % [run.step, roundi(run.step_elapsed * 1000.0)])

	func _on_end(run: AppetiteRun, reason: StringName, id: int) -> void:
		_note(id, run, "end %s %s" % [run.action, reason])
		if id in _loops:
			run.agent.order(_loops[id])

	func _note(id: int, run: AppetiteRun, text: String) -> void:
		_runs[id] = run
		calls.get_or_add(id, []).append("> %d %s" % [id, text])


func test_every_script_makes_the_calls_that_it_lists() -> void:
	var played := 0
	for file in DirAccess.get_files_at(_scripts):
		if file.get_extension() == "txt":
			var lines := Array(_read(file).split("\n", false)).filter(_is_no_comment)
			assert_equal(_transcript(lines), lines, file)
			played += 1
	assert_true(played > 0)


## The script, with the calls that were made in place of the calls that it lists.
func _transcript(script: Array) -> Array:
	var game := Game.new()
	add_child(game)
	var lines := []
	for line: String in script:
		var words := line.split(" ")
		if words[0] == ">":
			continue
		if words[0] in ["brain", "reload"]:
			game.brain_file = write_file("brain.toml", _read(words[1]))
			Appetite.reload_brains()
		else:
			assert_true(game.play(words), line)
		lines.append(line)
		if words[0] == "frame":
			var calls := []
			game.calls.sort()
			game.calls.values().map(calls.append_array)
			game.calls.clear()
			lines.append_array(calls if calls.size() < 100 else ["> many"])
	game.free()
	Appetite.reset()
	Appetite.auto_tick = false
	return lines


func _read(file: String) -> String:
	return FileAccess.get_file_as_string(_scripts.path_join(file)).replace("\r", "")


func _is_no_comment(line: String) -> bool:
	return not line.begins_with("#")
