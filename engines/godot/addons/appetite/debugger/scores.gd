extends RefCounted
## Turns an agent's explanation into the rows that the tab and the overlay show.

## The colors of a run's web page, so that an action looks the same in both.
const PALETTE: Array[Color] = [
	Color("3fa66b"),
	Color("4c82e0"),
	Color("e9b23c"),
	Color("e2574c"),
	Color("45b8c4"),
	Color("a468d6"),
	Color("ee8a3c"),
	Color("e377b4"),
	Color("9bbb3f"),
	Color("a9795a"),
	Color("6a62d2"),
	Color("2a8a84"),
]

## Each action's place in the palette, in the order that they were first shown.
static var _places: Dictionary[String, int] = {}


## The options of [param explanation], best first, with at most [param targets] for each action.
## A row holds no object, so it can be sent to the editor. It gains [code]more[/code]: how many
## worse options of its action were left out after it.
static func rank(explanation: Dictionary, targets: int) -> Array[Dictionary]:
	var options: Array = explanation.get("options", [])
	var order: Array[Array] = []
	for place in options.size():
		order.append(_standing(options[place]) + [place])
		_places.get_or_add(options[place].action, _places.size())
	order.sort()

	var rows: Array[Dictionary] = []
	var rows_by_action: Dictionary[String, Array] = {}
	for standing in order:
		var option: Dictionary = options[standing[-1]]
		var kept: Array = rows_by_action.get_or_add(option.action, [])
		if kept.size() >= targets and not option.running:
			kept[-1].more += 1
			continue
		var row := option.merged({more = 0, color = color_of(option.action, option.color)}, true)
		row.erase("target")
		kept.append(row)
		rows.append(row)
	return rows


## The color that [param written] names, as an action's [code]meta.color[/code] may, or else one
## from the palette.
static func color_of(action: String, written: Variant) -> Color:
	var place: int = _places.get_or_add(action, _places.size())
	return Color.from_string(str(written), PALETTE[place % PALETTE.size()])


## [param value] to about three digits, so that a live number keeps its width.
static func brief(value: float) -> String:
	var size := absf(value)
	return "%.*f" % [2 if size < 10.0 else 1 if size < 100.0 else 0, value]


## Sorts lowest for the best option.
static func _standing(option: Dictionary) -> Array:
	var tier := 0 if option.chosen else 1 if option.blocked.is_empty() else 2
	if tier == 2:
		return [tier, 0.0, INF if option.score == null else -option.score]
	return [tier, 0.0, 0.0] if tier == 0 else [tier, -option.priority, -option.competes]
