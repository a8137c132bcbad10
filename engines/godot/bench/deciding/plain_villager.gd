extends "plain.gd"
## The demo's brain. It scores only the nearest target of a kind, and nothing during a held action.

## As many as in the demo, but with room for everybody.
const COUNTS: Dictionary[StringName, int] = {&"forest": 7, &"store": 2, &"market": 3, &"house": 3}
const SIDE := 16.0
const COMMITMENT := 1.25

static var _hungry := logistic(10.0, 0.65)
static var _rested := logistic(10.0, 0.3)
static var _places: Dictionary[StringName, Array] = {}
static var _positions: Dictionary[StringName, PackedVector3Array] = {}

var hunger := 0.0
var energy := 100.0
var wood := 0.0

var _best := 0.0


static func brain_file() -> String:
	return "res://demo/villager/villager.toml"


static func add_targets(world: Node, random: RandomNumberGenerator) -> void:
	for kind in COUNTS:
		_places[kind] = []
		_positions[kind] = PackedVector3Array()
		for _index in COUNTS[kind]:
			var place := Node3D.new()
			var marker := AppetiteTarget.new()
			marker.kind = kind
			place.position = _anywhere(random)
			place.add_child(marker)
			world.add_child(place)
			_places[kind].append(place)
			_positions[kind].append(place.position)


static func _anywhere(random: RandomNumberGenerator) -> Vector3:
	return Vector3(random.randf(), 0.0, random.randf()) * SIDE


func shuffle(random: RandomNumberGenerator) -> void:
	position = _anywhere(random)
	hunger = random.randf() * 100.0
	energy = random.randf() * 100.0
	wood = random.randi_range(0, 10)


func decide() -> void:
	match action:
		&"deposit" when wood > 0.0:
			return
		&"eat" when hunger > 5.0:
			return
		&"sleep" when energy < 95.0:
			return

	choice = &""
	chosen_target = null
	_best = 0.0
	if wood < 10.0:
		var want := 0.4 * (1.0 - 0.025 * wood)
		if action == &"gather":
			choice = action
			chosen_target = target
			_best = COMMITMENT * want * _near(global_position.distance_to(target.global_position))
		_consider(&"gather", &"forest", want)
	if wood > 0.0:
		_consider(&"deposit", &"store", 0.005 * wood * wood)
	if hunger > 5.0:
		_consider(&"eat", &"market", _hungry.sample(hunger / 100.0))
	if energy < 95.0:
		_consider(&"sleep", &"house", 1.0 - _rested.sample(energy / 100.0))


func _consider(option: StringName, kind: StringName, want: float) -> void:
	if want <= _best:
		return
	var here := global_position
	var positions := _positions[kind]
	var nearest := 0
	var least := INF
	for index in positions.size():
		var squared := here.distance_squared_to(positions[index])
		if squared < least:
			least = squared
			nearest = index
	var score := want * _near(sqrt(least))
	if score > _best:
		_best = score
		choice = option
		chosen_target = _places[kind][nearest]


func _near(distance: float) -> float:
	return 1.0 - 0.4 * minf(distance / 25.0, 1.0)
