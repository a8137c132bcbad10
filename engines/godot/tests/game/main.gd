extends Node2D
## Says that it works if its brain runs and, once exported, it has the right TOML files.

var hunger := 80.0


func _ready() -> void:
	var run: AppetiteRun = await $Agent.action_started
	_check(run.action == &"eat", "the villager eats")
	_check(FileAccess.file_exists("res://brains/guard.toml"), "a brain that no scene uses is there")
	var is_exported := FileAccess.file_exists("res://project.binary")
	for unwanted: String in ["settings", "drafts/draft"]:
		var is_there := FileAccess.file_exists("res://%s.toml" % unwanted)
		_check(is_there != is_exported, "only the project has " + unwanted)
	print("the export works" if is_exported else "the project works")
	get_tree().quit()


func _check(holds: bool, claim: String) -> void:
	if not holds:
		push_error("It is not true that %s." % claim)
