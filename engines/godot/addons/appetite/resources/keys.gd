@tool
extends RefCounted
## Which properties of a brain, an action, a need and a kind become which keys of a brain file.

const DECIDE: Array[StringName] = [
	&"interval", &"variety", &"top", &"combine", &"commitment", &"threshold", &"retry"
]

## Where two properties write one key, the later wins. This is text, so that it can be a hint:
## [method offer_pins] would double the time that it takes to duplicate an action.
const ACTION := (
	"target_kind,weight,weight_expression,priority,priority_expression,steps,enabled,"
	+ "start_when,require,grace,until,timeout,timeout_expression,cooldown,"
	+ "cooldown_expression,hold,hold_seconds,locked,within,nearest,claim,combine,"
	+ "commitment,threshold,retry,exit,partner,invited,consumes,groups,meta"
)
## 21 is [constant TYPE_STRING_NAME], and 2 is [constant PROPERTY_HINT_ENUM].
const ACTION_PINS := "21/2:" + ACTION

const NEED: Array[StringName] = [&"kind", &"count", &"from", &"within", &"pick_when", &"action"]

const KIND: Array[StringName] = [
	&"capacity",
	&"within",
	&"nearest",
	&"sight_range",
	&"sight_angle",
	&"sight_near",
	&"sight_when",
	&"sight_notice",
	&"forget",
	&"hearing",
	&"grid_spacing",
	&"grid_plane",
	&"meta"
]

const EXPRESSIONS: Array[StringName] = [
	&"weight_expression",
	&"priority_expression",
	&"start_when",
	&"require",
	&"until",
	&"timeout_expression",
	&"cooldown_expression"
]

const _RENAMED: Dictionary[StringName, String] = {
	&"target_kind": "target",
	&"weight_expression": "weight",
	&"priority_expression": "priority",
	&"timeout_expression": "timeout",
	&"cooldown_expression": "cooldown",
	&"start_when": "when",
	&"pick_when": "when",
	&"hold_seconds": "hold",
	&"grid_spacing": "grid",
	&"grid_plane": "plane",
}

# What a file writes for "none", where the Inspector has a zero or an empty value.
const _NONE: Dictionary[StringName, Variant] = {
	&"target_kind": false,
	&"steps": false,
	&"timeout": false,
	&"within": false,
	&"nearest": false,
	&"top": false,
	&"hold_seconds": false,
	&"start_when": true,
	&"require": true,
	&"until": false,
	&"weight_expression": 1,
	&"priority_expression": 0,
	&"timeout_expression": false,
	&"cooldown_expression": 0,
	&"exit": false,
	&"partner": false,
	&"pick_when": true,
	&"action": false,
	&"capacity": false,
	&"sight_range": false,
	&"sight_when": true,
	&"sight_notice": 0,
	&"forget": false,
	&"hearing": 1,
	&"grid_spacing": false,
}


## Returns the keys for those [param properties] that are pinned, or are not as in [param blank].
static func read(resource: Resource, blank: Resource, properties: Array[StringName]) -> Dictionary:
	var keys := {}
	for property: StringName in properties:
		var key: String = _RENAMED.get(property, property)
		var value: Variant = resource.get(property)
		if not _is_same(value, blank.get(property)):
			keys[key] = value
		elif property in resource.pinned and not keys.has(key):
			keys[key] = _NONE.get(property, value)
	return keys


## Returns the number that [param text] spells, or else the text.
static func number_or_text(text: String) -> Variant:
	if text.strip_edges().is_valid_float():
		return text.strip_edges().to_float()
	return text


## Makes each entry of the Inspector's Pinned a choice among [param properties].
static func offer_pins(property: Dictionary, properties: Array[StringName]) -> void:
	if property.name == "pinned":
		property.hint = PROPERTY_HINT_TYPE_STRING
		property.hint_string = (
			"%d/%d:%s" % [TYPE_STRING_NAME, PROPERTY_HINT_ENUM, ",".join(properties)]
		)


# A slider that is dragged back to its default may miss it by a rounding error.
static func _is_same(value: Variant, default: Variant) -> bool:
	return is_equal_approx(value, default) if value is float else value == default
