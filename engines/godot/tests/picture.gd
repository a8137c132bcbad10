extends SceneTree
## Plays the stealth level up to a good moment, and saves the manual's picture. It needs a window.
##
##     godot --fixed-fps 60 --path . --script tests/picture.gd

const Player := preload("player.gd")
const PICTURE := "../../docs/pictures/godot-stealth.webp"


func _initialize() -> void:
	# Only the last frame is wanted, and drawing is slow with no graphics card.
	RenderingServer.render_loop_enabled = false
	var level: Node = load("res://demo/stealth.tscn").instantiate()
	root.add_child(level)
	await physics_frame
	var player := Player.new(level.get_node(^"%Thief"))
	var searcher := level.get_node(^"%Guards/Berta")
	await player.go([Vector2(-12, 5), Vector2(-12, 2.5), Vector2(-8, 2.5)])
	await _wait_for(searcher, &"search")
	await player.go([Vector2(-12, 2.5), Vector2(-12, -3), Vector2(-14, -3)], true)
	await player.go([Vector2(-14.5, -6.5), Vector2(1.5, -6.5)], true)
	await _wait_for(searcher, &"comb")
	level.show_thoughts(searcher, true)
	RenderingServer.render_loop_enabled = true
	for _frame in 12:
		await RenderingServer.frame_post_draw
	var path := ProjectSettings.globalize_path("res://").path_join(PICTURE)
	quit(root.get_texture().get_image().save_webp(path, true, 0.9))


func _wait_for(guard: Node, action: StringName) -> void:
	while guard.get_node(^"Brain").get_action() != action:
		await physics_frame
