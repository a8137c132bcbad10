extends SceneTree
## Prints what deciding costs beside the same brains in plain GDScript, for crowds of these sizes.
##
##     godot --headless --path . --script bench/deciding/bench.gd -- [AGENTS...]
##
## It exits with 1 if the two ever choose differently.

const Race := preload("race.gd")
const Statistics := preload("../statistics.gd")
const BRAINS: Dictionary[String, GDScript] = {
	"flat": preload("plain_flat.gd"),
	"villager": preload("plain_villager.gd"),
}
const SIZES: Array[int] = [1000, 10000]
const INTERVALS: Dictionary[String, float] = {"every frame": 0.0, "every 0.25 s": 0.25}
const HEADER := """\
| brain | agents | turns | deciding | in GDScript | ratio |
|---|---|---|---|---|---|"""
const ROW := "| `%s` | %d | %s | %.3f | %.3f | %.1f |"


func _initialize() -> void:
	await process_frame
	var sizes := Array(OS.get_cmdline_user_args()).map(func(word: String) -> int: return int(word))
	var compared := 0
	var differed := 0
	print("Milliseconds a frame: the median of %d frames.\n\n%s" % [Race.FRAMES, HEADER])
	for brain in BRAINS:
		for size: int in sizes if sizes else SIZES:
			for turns in INTERVALS:
				var race := Race.new(BRAINS[brain], size, INTERVALS[turns])
				root.add_child(race)
				race.run()
				print(ROW % ([brain, size, turns] + _cells(race.deciding)))
				compared += race.compared
				differed += race.differed
				race.free()
	print("\n%d of %d choices differed." % [differed, compared])
	quit(1 if differed > 0 or compared == 0 else 0)


func _cells(times: Race.Times) -> Array[float]:
	var appetite := Statistics.median(times.appetite) / 1000.0
	var plain := Statistics.median(times.plain) / 1000.0
	return [appetite, plain, plain / appetite]
