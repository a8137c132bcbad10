@tool
extends RefCounted
## The editor's dialog for a brain's "Save as TOML" button.


## Asks where to save [param brain], or says why it cannot be saved.
static func open(brain: AppetiteBrain) -> void:
	var mistakes := brain.get_mistakes()
	var dialog := _make_refusal(mistakes) if mistakes else _make_chooser(brain)
	dialog.visibility_changed.connect(
		func() -> void:
			if not dialog.visible:
				dialog.queue_free()
	)
	var size := Vector2(500, 100) if mistakes else Vector2(900, 600)
	EditorInterface.popup_dialog_centered_clamped(dialog, size * EditorInterface.get_editor_scale())


static func _make_refusal(mistakes: PackedStringArray) -> AcceptDialog:
	var dialog := AcceptDialog.new()
	dialog.title = "This brain has mistakes"
	dialog.dialog_text = "\n".join(mistakes)
	return dialog


static func _make_chooser(brain: AppetiteBrain) -> AcceptDialog:
	var dialog := EditorFileDialog.new()
	dialog.add_filter("*.toml", "Brain file")
	dialog.file_selected.connect(brain.save_toml)
	dialog.file_selected.connect(EditorInterface.get_resource_filesystem().update_file)
	return dialog
