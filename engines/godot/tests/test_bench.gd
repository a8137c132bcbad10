extends "case.gd"
## The benchmarks compare like with like, however the brains' files have changed.

const Bench := preload("res://bench/deciding/bench.gd")
const Frames := preload("res://bench/frames/bench.gd")
const Level := preload("res://bench/frames/level.gd")
const Race := preload("res://bench/deciding/race.gd")


func test_the_plain_brains_choose_as_appetite_does() -> void:
	for brain in Bench.BRAINS:
		var race := _run(brain, 0.0)
		assert_true(race.compared > 0, brain)
		assert_equal(race.differed, 0, brain)
		race.free()


func test_the_interval_overrides_the_brains_own() -> void:
	var race := _run("flat", 0.25)
	assert_true(Appetite.get_stats().turns < 20, "%d turns" % Appetite.get_stats().turns)
	race.free()


func test_the_guards_of_every_mode_do_the_same() -> void:
	Appetite.auto_tick = true
	var by_hand := []
	for mode in Frames.MODES:
		var level := Level.new(Frames.MODES[mode][0], 60, Frames.MODES[mode][1])
		add_child(level)
		# A patrol has turned round by now, and is half way to its other side.
		await physics_frames(400)
		for index in level.guards.size():
			var guard := level.guards[index]
			if by_hand.size() == index:
				by_hand.append([guard.get_action(), guard.position])
			assert_equal(guard.get_action(), by_hand[index][0], mode)
			assert_near(guard.position.distance_to(by_hand[index][1]), 0.0, 30.0, mode)
		level.free()
	for action: StringName in [&"patrol", &"search", &"take_cover"]:
		assert_true(by_hand.any(func(it: Array) -> bool: return it[0] == action), action)


func _run(brain: String, interval: float) -> Race:
	var race := Race.new(Bench.BRAINS[brain], 100, interval)
	add_child(race)
	race.run()
	return race
