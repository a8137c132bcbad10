@tool
extends EditorExportPlugin
## Packs brain files into an exported game. Godot would leave them out, as they are not resources.
##
## Every TOML file that is a brain is packed, since a script may choose any of them while it runs.
## The preset's filters can exclude a brain, but not what a packed brain includes.

var _packed: Dictionary[String, bool] = {}


func _get_name() -> String:
	return "Appetite"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	_packed.clear()
	for path in _find_toml("res://"):
		var brain: Dictionary = Appetite.describe(path)
		if not brain.error and not _is_excluded(path):
			_pack(brain.files)


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	# The preset's filters may include a packed file too.
	if path in _packed:
		skip()


func _pack(paths: PackedStringArray) -> void:
	for path in paths:
		if path not in _packed:
			_packed[path] = true
			add_file(path, FileAccess.get_file_as_bytes(path), false)


func _is_excluded(path: String) -> bool:
	for filter in get_export_preset().get_exclude_filter().split(",", false):
		if path.trim_prefix("res://").matchn(filter.strip_edges().trim_prefix("res://")):
			return true
	return false


static func _find_toml(folder: String) -> PackedStringArray:
	var paths := PackedStringArray()
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return paths
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() == "toml":
			paths.append(folder.path_join(file))
	for child in DirAccess.get_directories_at(folder):
		paths.append_array(_find_toml(folder.path_join(child)))
	return paths
