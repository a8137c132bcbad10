@tool
@icon("../icons/consideration.svg")
class_name AppetiteConsideration
extends Resource
## One reason for or against an [AppetiteAction], as a score from 0 to 1.
##
## Use an [AppetiteCurveConsideration] or an [AppetiteDistanceConsideration], or extend this class
## and override [method _score].
## [codeblock]
## @tool
## extends AppetiteConsideration
##
## func _score(agent: AppetiteAgent, target: Variant) -> float:
##     return 1.0 if agent.get_actor_node().can_see(target) else 0.0
## [/codeblock]

## Has the Inspector make a [Curve] along with a new consideration.
const CURVE_USAGE := PROPERTY_USAGE_DEFAULT | PROPERTY_USAGE_EDITOR_INSTANTIATE_OBJECT

## The name in explanations. A consideration of this label in the brain's file is replaced.
## If empty, the label is the name of the input or the script.
@export var label: String:
	set(value):
		label = value
		_show_name()
		emit_changed()

## If off, this consideration is left out, and so is the file's consideration of the same label.
@export var enabled := true:
	set(value):
		enabled = value
		emit_changed()


## Returns a score from 0 to 1. The target is [code]null[/code] if the action has none.
## It is called only when it could change the choice, and may give the agent no commands.
func _score(_agent: AppetiteAgent, _target: Variant) -> float:
	return 0.0


# The Inspector shows this name in an action's list, in place of the class.
func _show_name() -> void:
	resource_name = label
