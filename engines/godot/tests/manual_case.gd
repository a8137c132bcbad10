extends "case.gd"
## Makes brains and scripts of the manual's own blocks, which are found by page and heading.
##
## A test fails if it ends while a function of its blocks has not been called.

const DOCS := "../../docs/engines"
const NOTE := 'Engine.get_meta(&"manual_case").note_call("%s")'

var _uncalled := {}


func before_each() -> void:
	Engine.set_meta(&"manual_case", self)


func _exit_tree() -> void:
	Engine.remove_meta(&"manual_case")
	for function: String in _uncalled:
		push_error("The manual's %s was never called." % function)


static func list_pages() -> Array:
	var pages := Array(DirAccess.get_files_at(_in_docs("")))
	return pages.filter(func(page: String) -> bool: return page.match("godot*.md"))


## A page's blocks of one language, by "page#heading". A heading's second block has " 2" added.
static func read_blocks(page: String, language: String) -> Dictionary:
	var blocks := {}
	var heading := ""
	var parts := RegEx.create_from_string(r"(?ms)^#+ ([^\n]*)$|^```(\w*)\n(.*?)^```$")
	for found in parts.search_all(FileAccess.get_file_as_string(_in_docs(page))):
		if found.get_string(1):
			heading = "%s#%s" % [page, found.get_string(1)]
		elif found.get_string(2) == language:
			var place := heading
			var count := 1
			while place in blocks:
				count += 1
				place = "%s %d" % [heading, count]
			blocks[place] = found.get_string(3)
	return blocks


func note_call(function: String) -> void:
	_uncalled.erase(function)


func toml(place: String) -> String:
	return read_blocks(place.get_slice("#", 0), "toml")[place]


## An instance of the block at `place`. One with no `extends` is put under `head`, and one of
## statements becomes the body of `run`.
func example(place: String, head := "extends Node2D") -> Object:
	var code: String = read_blocks(place.get_slice("#", 0), "gdscript")[place]
	if not "func " in code and not code.begins_with("@"):
		code = "func run() -> void:\n" + code.indent("\t")
	var lines := PackedStringArray([] if "extends " in code else [head])
	for line in code.split("\n"):
		# Only a script in a file can have a global name.
		if not line.begins_with("class_name "):
			lines.append(line)
		if line.begins_with("func "):
			var function := "%s %s" % [place, line.get_slice("(", 0)]
			_uncalled[function] = true
			lines.append("\t" + NOTE % function)
	var script := GDScript.new()
	script.source_code = "\n".join(lines)
	script.reload()
	return script.new()


## Gives `actor` the agent "Brain", and adds it to the tree.
func add_brain(actor: Node, text: String, children: Array[Node] = []) -> AppetiteAgent:
	var brain := AppetiteAgent.new()
	brain.name = "Brain"
	brain.brain_file = write_file("%d.toml" % text.hash(), text)
	for child in children:
		brain.add_child(child)
	actor.add_child(brain)
	add_child(actor)
	return brain


## A target at a `Vector2` or a `Vector3`.
func add_place(kind: StringName, at: Variant) -> Node:
	var place: Node = Node2D.new() if at is Vector2 else Node3D.new()
	place.position = at
	add_target(place, kind)
	return place


func make(node: Object, properties: Dictionary) -> Object:
	for property: String in properties:
		assert_contains(node, property)
		node.set(property, properties[property])
	return node


## Fills with each step that `brain` starts from now on, as [step, target].
func log_steps(brain: AppetiteAgent) -> Array:
	var steps := []
	brain.step_started.connect(func(run: AppetiteRun) -> void: steps.append([run.step, run.target]))
	return steps


static func _in_docs(page: String) -> String:
	return ProjectSettings.globalize_path("res://").path_join(DOCS).path_join(page)
