extends CanvasLayer
## The player's side: the keys, the mouse and the status line. It goes on while the tree is paused.

const SPEEDS: Dictionary[Key, float] = {KEY_1: 1.0, KEY_2: 3.0, KEY_3: 8.0}
## How far from a villager's middle a click still counts, in pixels.
const REACH := 40.0

@onready var _status: Label = %Status
@onready var _overlay: AppetiteOverlay = %Overlay


func _ready() -> void:
	get_viewport().msaa_3d = Viewport.MSAA_4X


func _exit_tree() -> void:
	Engine.time_scale = 1.0


func _process(_delta: float) -> void:
	var stock := 0.0
	for woodpile: Woodpile in get_tree().get_nodes_in_group(&"woodpiles"):
		stock += woodpile.stock
	var pace := "paused" if get_tree().paused else "speed ×%d" % Engine.time_scale
	_status.text = "%d wood in store  ·  %s" % [stock, pace]


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	var click := event as InputEventMouseButton
	var key := event as InputEventKey
	if click and click.button_index == MOUSE_BUTTON_LEFT:
		_select(_villager_at(click.position))
	elif key and key.physical_keycode == KEY_SPACE:
		get_tree().paused = not get_tree().paused
	elif key and key.physical_keycode in SPEEDS:
		Engine.time_scale = SPEEDS[key.physical_keycode]


func _select(villager: Villager) -> void:
	_overlay.enabled = villager != null
	if villager:
		_overlay.agent = villager.get_node(^"Brain")


func _villager_at(point: Vector2) -> Villager:
	var camera := get_viewport().get_camera_3d()
	var nearest: Villager = null
	var least := REACH
	for villager: Villager in get_tree().get_nodes_in_group(&"villagers"):
		var middle := camera.unproject_position(villager.global_position + Vector3.UP * 0.7)
		if middle.distance_to(point) < least:
			least = middle.distance_to(point)
			nearest = villager
	return nearest
