extends RefCounted
## Turns an agent's explanation into the rows that the tab and the overlay show.

## The colors of a run's web page.
const PALETTE: Array[Color] = [
	Color("009e73"),
	Color("0072b2"),
	Color("e69f00"),
	Color("d55e00"),
	Color("56b4e9"),
	Color("cc79a7"),
	Color("f0e442"),
	Color("aa2a00"),
	Color("bb6eff"),
	Color("995580"),
	Color("f6b2bb"),
	Color("4c664c"),
	Color("8055f6"),
	Color("991177"),
	Color("bb33b2"),
	Color("8888d4"),
	Color("80ff88"),
	Color("90bb66"),
	Color("3c44dd"),
	Color("00ddd4"),
	Color("8808b2"),
	Color("ff80ff"),
	Color("c42a5e"),
	Color("006608"),
	Color("664490"),
	Color("b2d400"),
	Color("bba2b2"),
	Color("808844"),
	Color("a2d4ff"),
	Color("d4c488"),
	Color("b2eebb"),
	Color("ff4477"),
]

## Each action's place in the palette, in the order that they were first shown.
static var _places: Dictionary[String, int] = {}


## The best option of each action in [param explanation], best first. Each row gains
## [code]targets[/code], its action's number of options, and [code]others[/code], up to
## [param most_others] next best options. A row holds no object, so it can be sent to the editor.
static func rank(explanation: Dictionary, most_others := 0) -> Array[Dictionary]:
	var options: Array = explanation.get("options", [])
	var order: Array[Array] = []
	for place in options.size():
		order.append(_standing(options[place]) + [place])
		_places.get_or_add(options[place].action, _places.size())
	order.sort()

	var best: Dictionary[String, Dictionary] = {}
	for standing in order:
		var option: Dictionary = options[standing[-1]]
		if option.action not in best:
			best[option.action] = _row(option)
			continue
		best[option.action].targets += 1
		if best[option.action].others.size() < most_others:
			best[option.action].others.append(_row(option))
	return best.values()


## The color that [param written] names, as an action's [code]meta.color[/code] may, or else one
## from the palette.
static func color_of(action: String, written: Variant) -> Color:
	var place: int = _places.get_or_add(action, _places.size())
	return Color.from_string(str(written), PALETTE[place % PALETTE.size()])


## [param value] to about three digits, so that a live number keeps its width.
static func brief(value: float) -> String:
	var size := absf(value)
	return "%.*f" % [2 if size < 10.0 else 1 if size < 100.0 else 0, value]


## What to call [param target]: a node's name, or a position or another value in brief.
static func name_of(target: Variant) -> String:
	if typeof(target) in [TYPE_NIL, TYPE_OBJECT] and not is_instance_valid(target):
		return ""
	if target is Vector2 or target is Vector3:
		return str(target.snappedf(0.1)).replace(".0,", ",").replace(".0)", ")")
	return str(target.name) if target is Node else str(target).left(40)


## A measure of an explanation, with what contributed most: "2.00 over 2 guard: Ada 1.00, Bo 1.00".
static func describe_measure(measure: Dictionary) -> String:
	var terms := PackedStringArray()
	for each: Dictionary in measure.contributors:
		terms.append(("%s %s" % [name_of(each.target), brief(each.value)]).strip_edges())
	var total := "%s over %d %s" % [brief(measure.value), measure.count, measure.over]
	return "%s: %s" % [total, ", ".join(terms)] if terms else total


## How well a memory is remembered: "seen · 100% aware", or "3.2 s ago · 70% aware".
static func describe_memory(memory: Dictionary) -> String:
	var when := "seen" if memory.seen else "%.1f s ago" % memory.age
	return "%s · %.0f%% aware" % [when, memory.awareness * 100.0]


static func _row(option: Dictionary) -> Dictionary:
	var color := color_of(option.action, option.color)
	var row := option.merged({targets = 1, others = [], color = color}, true)
	row.erase("target")
	row.measures = {}
	for measure: Dictionary in option.measures:
		row.measures[measure.name] = describe_measure(measure)
	return row


## A key that sorts the winner first, then its rivals, and then the blocked options.
static func _standing(option: Dictionary) -> Array:
	if option.chosen:
		return [0, 0.0, 0.0]
	if option.blocked.is_empty():
		return [1, -option.priority, -option.competes]
	return [2, 0.0, INF if option.score == null else -option.score]
