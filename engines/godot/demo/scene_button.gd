extends Button
## Goes to another of the demo's scenes.

@export_file("*.tscn") var scene: String


func _pressed() -> void:
	get_tree().paused = false
	get_tree().change_scene_to_file(scene)
