@tool
@icon("../icons/step.svg")
class_name AppetiteAnimationStep
extends AppetiteStep
## A step that plays an animation, and is done when the animation is.
##
## An animation that loops plays until something else ends the step.
## A step that has [code]seconds[/code] or [code]meet[/code] is left to finish by itself.
## The animation pauses while its agent is paused. After a load, an [AnimationPlayer] goes on from
## where it was, and a sprite begins again. This node does not drive an [AnimationTree].

## An [AnimationPlayer], [AnimatedSprite2D] or [AnimatedSprite3D].
## If empty, the first one in the actor, with an [AnimationPlayer] preferred.
@export var player: Node:
	set(value):
		player = value
		update_configuration_warnings()

## The animation to play. If empty, the animation with the step's name.
@export var animation: StringName:
	set(value):
		animation = value
		update_configuration_warnings()

## The animation to play once the step has ended, such as [code]idle[/code].
## If empty, the player is paused.
@export var afterwards: StringName:
	set(value):
		afterwards = value
		update_configuration_warnings()

## Whether the step is done when the animation is. Turn this off if another node decides that.
@export var finishes_step := true

var _playing: Node
var _has_paused_player := false


func _start(run: AppetiteRun) -> void:
	var mistake := _get_mistake()
	if mistake:
		refuse(run, mistake)
		return
	_playing = _find_player()
	# Playing an animation that was paused would go on from where it was left.
	if _get_current() == _get_animation():
		_playing.stop()
	_playing.play(_get_animation())
	if run.resumed and _playing is AnimationPlayer:
		_playing.seek(run.step_elapsed * _playing.get_playing_speed())


func _execute(run: AppetiteRun, _delta: float) -> void:
	if not is_instance_valid(_playing):
		run.fail()
	elif finishes_step and not run.finishes_by_itself and not _is_playing() and not _loops():
		run.done()


func _pause_changed(_run: AppetiteRun, is_paused: bool) -> void:
	if not is_instance_valid(_playing):
		return
	if is_paused and _is_playing():
		_playing.pause()
		_has_paused_player = true
	elif not is_paused and _has_paused_player:
		_has_paused_player = false
		if _get_current() == _get_animation():
			_playing.play()


func _end(_run: AppetiteRun, _reason: StringName) -> void:
	# If the game has started an animation of its own, that animation is left alone.
	if is_instance_valid(_playing) and _get_current() == _get_animation():
		if afterwards:
			_playing.play(afterwards)
		else:
			_playing.pause()
	_playing = null
	_has_paused_player = false


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := super()
	if warnings.is_empty() and _get_mistake():
		warnings.append(_get_mistake())
	return warnings


func _get_mistake() -> String:
	var found := _find_player()
	if not (found is AnimationPlayer or found is AnimatedSprite2D or found is AnimatedSprite3D):
		return "Set Player to an AnimationPlayer or an animated sprite, or add one to the actor."
	var library: Object = found if found is AnimationPlayer else found.sprite_frames
	for wanted: StringName in [_get_animation(), afterwards]:
		if wanted and not (library and library.has_animation(wanted)):
			return '%s has no animation "%s".' % [found.name, wanted]
	return ""


func _find_player() -> Node:
	if is_instance_valid(player):
		return player
	var actor := get_actor()
	for type: String in (
		["AnimationPlayer", "AnimatedSprite2D", "AnimatedSprite3D"] if actor else []
	):
		var found := (
			[actor] if actor.is_class(type) else actor.find_children("*", type, true, false)
		)
		if found:
			return found[0]
	return null


func _get_animation() -> StringName:
	return animation if animation else step


func _get_current() -> StringName:
	return _playing.assigned_animation if _playing is AnimationPlayer else _playing.animation


func _is_playing() -> bool:
	return _playing.is_playing() and _get_current() == _get_animation()


func _loops() -> bool:
	if _playing is AnimationPlayer:
		return _playing.get_animation(_get_animation()).loop_mode != Animation.LOOP_NONE
	return _playing.sprite_frames.get_animation_loop(_get_animation())
