@tool
@icon("../icons/action.svg")
class_name AppetiteAction
extends Resource
## Something that an agent can do, and how much it wants to. A part of an [AppetiteBrain].
##
## A property at its default is left to the brain and its file, unless it is [member pinned].
## To have the action perform itself, extend this class and override [method _start],
## [method _execute] or [method _end]. All agents share the one resource, so keep each agent's own
## state on [code]run.actor[/code].

const Keys := preload("keys.gd")
const Relay := preload("relay.gd")

## The action's name. If the brain's file has an action of this name, this resource changes it.
@export var name: StringName:
	set(value):
		name = value
		resource_name = value
		emit_changed()

## The kind of [AppetiteTarget] or goal to act on. The action is scored for each target.
@export var target_kind: StringName:
	set(value):
		target_kind = value
		emit_changed()

## Each gives a score from 0 to 1, and together they say how much the action is wanted.
@export var considerations: Array[AppetiteConsideration] = []:
	set(value):
		considerations = value
		Relay.follow_action(self)
		emit_changed()

## Multiplies the considerations. With no considerations, the weight is the score.
@export_range(0.0, 5.0, 0.01, "or_greater") var weight := 1.0:
	set(value):
		weight = value
		emit_changed()

## Any eligible option of a higher priority beats all of a lower one.
@export var priority := 0:
	set(value):
		priority = value
		emit_changed()

## What the game performs, in order. If empty, there is one step, named after the action.
## These steps and their settings replace the whole list of the brain's file.
@export var steps: Array[StringName] = []:
	set(value):
		steps = value
		emit_changed()

## Whether a new agent may choose the action.
@export var enabled := true:
	set(value):
		enabled = value
		emit_changed()

@export_group("Starting and Stopping")

## An expression that must hold for the action to start, such as [code]wood > 0[/code].
@export var start_when: String:
	set(value):
		start_when = value
		emit_changed()

## An expression that must hold for the action to start and to go on.
@export var require: String:
	set(value):
		require = value
		emit_changed()

## How long [member require] may fail before the action ends.
@export_range(0.0, 60.0, 0.01, "or_greater", "suffix:s") var grace := 0.0:
	set(value):
		grace = value
		emit_changed()

## An expression. The action is done once it holds, and does not start while it holds.
@export var until: String:
	set(value):
		until = value
		emit_changed()

## The action times out after this long. At 0 there is no limit.
@export_range(0.0, 60.0, 0.01, "or_greater", "suffix:s") var timeout := 0.0:
	set(value):
		timeout = value
		emit_changed()

## The action cannot start for this long after its last use.
@export_range(0.0, 60.0, 0.01, "or_greater", "suffix:s") var cooldown := 0.0:
	set(value):
		cooldown = value
		emit_changed()

## An expression to use in place of [member timeout]. It is worked out at the start.
@export var timeout_expression: String:
	set(value):
		timeout_expression = value
		emit_changed()

## An expression to use in place of [member cooldown]. It is worked out at the last use.
@export var cooldown_expression: String:
	set(value):
		cooldown_expression = value
		emit_changed()

@export_group("Interrupting")

## While the action runs, its score is ignored and only a higher priority displaces it.
@export var hold := false:
	set(value):
		hold = value
		emit_changed()

## Holds the action for only this long from its start, in place of [member hold].
@export_range(0.0, 60.0, 0.01, "or_greater", "suffix:s") var hold_seconds := 0.0:
	set(value):
		hold_seconds = value
		emit_changed()

## Whether the action is safe from interruption.
@export var locked := false:
	set(value):
		locked = value
		emit_changed()

## The [member steps] during which the action is held.
@export var held_steps: Array[StringName] = []:
	set(value):
		held_steps = value
		emit_changed()

## The [member steps] during which the action cannot be interrupted.
@export var locked_steps: Array[StringName] = []:
	set(value):
		locked_steps = value
		emit_changed()

## The [member steps] during which the action is held, and goes on even without its target.
@export var detached_steps: Array[StringName] = []:
	set(value):
		detached_steps = value
		emit_changed()

## From the first of these [member steps] on, any end starts the cooldown. No earlier end does.
@export var spending_steps: Array[StringName] = []:
	set(value):
		spending_steps = value
		emit_changed()

@export_group("Targets")

## Targets farther than this are not considered. At 0 the kind's own limit applies.
@export_range(0.0, 1000.0, 0.01, "or_greater", "exp") var within := 0.0:
	set(value):
		within = value
		emit_changed()

## Only this many of the nearest targets are considered. At 0 the kind's own limit applies.
@export_range(0, 32, 1, "or_greater") var nearest := 0:
	set(value):
		nearest = value
		emit_changed()

## Whether the action claims one of its target's places.
@export var claim := true:
	set(value):
		claim = value
		emit_changed()

@export_group("Jobs")

## The times, places and exits of the [member steps].
@export var step_settings: Array[AppetiteStepSettings] = []:
	set(value):
		step_settings = value
		Relay.follow_action(self)
		emit_changed()

## Performed before the action ends, for any reason. It serves each step that has no exit.
@export var exit: AppetiteExit:
	set(value):
		exit = value
		Relay.follow_action(self)
		emit_changed()

## Further targets that are reserved with the start.
@export var needs: Array[AppetiteNeed] = []:
	set(value):
		needs = value
		Relay.follow_action(self)
		emit_changed()

## An action that the target has to accept an invitation to.
## The kind must be one of [member AppetiteBrain.agent_kinds].
@export var partner: StringName:
	set(value):
		partner = value
		emit_changed()

## Whether the action starts only by invitation or by order.
@export var invited := false:
	set(value):
		invited = value
		emit_changed()

## Whether the agent's goal on the target is removed when the action is done.
@export var consumes := false:
	set(value):
		consumes = value
		emit_changed()

@export_group("Deciding")

## How the scores of its considerations become one.
@export_enum("product", "compensated", "geomean", "min", "mean", "max") var combine := "product":
	set(value):
		combine = value
		emit_changed()

## Multiplies the running option's score, so that agents do not dither.
@export_range(1.0, 3.0, 0.01, "or_greater") var commitment := 1.25:
	set(value):
		commitment = value
		emit_changed()

## An option must score more than this.
@export_range(0.0, 1.0, 0.01, "or_greater") var threshold := 0.0:
	set(value):
		threshold = value
		emit_changed()

## How long an option is barred after it failed or timed out.
@export_range(0.0, 60.0, 0.01, "or_greater", "suffix:s") var retry := 1.0:
	set(value):
		retry = value
		emit_changed()

## An expression to use in place of [member weight].
@export var weight_expression: String:
	set(value):
		weight_expression = value
		emit_changed()

## An expression to use in place of [member priority].
@export var priority_expression: String:
	set(value):
		priority_expression = value
		emit_changed()

@export_group("Other")

## Groups whose switches must be on for the action to be chosen. A new group starts on.
@export var groups: Array[StringName] = []:
	set(value):
		groups = value
		emit_changed()

## Text, numbers, booleans, arrays and dictionaries, for [code]run.meta[/code].
## A [Color] becomes text, and the debugger shows the entry called [code]color[/code].
@export var meta: Dictionary[String, Variant] = {}:
	set(value):
		meta = value
		emit_changed()

## Properties that override the file even at their default values, such as a weight of 1.
@export_custom(PROPERTY_HINT_TYPE_STRING, Keys.ACTION_PINS) var pinned: Array[StringName] = []:
	set(value):
		pinned = value
		emit_changed()


## Called when an agent starts the action, and when it is resumed from a save.
func _start(_run: AppetiteRun) -> void:
	pass


## Called on each physics frame of the action. End a step with [code]run.done()[/code].
func _execute(_run: AppetiteRun, _delta: float) -> void:
	pass


## Called when the action has ended.
func _end(_run: AppetiteRun, _reason: StringName) -> void:
	pass
