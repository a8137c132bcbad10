extends "case.gd"
## The benchmark compares like with like, however the brains' files have changed.

const Bench := preload("res://bench/bench.gd")
const Race := preload("res://bench/race.gd")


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


func _run(brain: String, interval: float) -> Race:
	var race := Race.new(Bench.BRAINS[brain], 100, interval)
	add_child(race)
	race.run()
	return race
