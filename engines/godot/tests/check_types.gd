extends SceneTree
## Compiles every script of the project, so that Godot prints what is wrong with any of them.


func _initialize() -> void:
	print("%d scripts checked" % _check("res://"))
	quit()


func _check(folder: String) -> int:
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return 0
	var count := 0
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			load(folder.path_join(file))
			count += 1
	for child in DirAccess.get_directories_at(folder):
		count += _check(folder.path_join(child))
	return count
