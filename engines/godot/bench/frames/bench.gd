extends Node
## Prints what a whole frame of guards costs, by hand and in each way of using Appetite.
## It is a scene, so that it also runs in an exported game: see `cargo xtask bench-godot`.
##
##     godot --headless --fixed-fps 60 --path . bench/frames/bench.tscn -- [GUARDS...]

const Level := preload("level.gd")
const Statistics := preload("../statistics.gd")
const StepsGuard := preload("steps_guard.gd")
## The guards' script, and whether the places of cover are dynamic.
const MODES: Dictionary[String, Array] = {
	"by hand": [preload("hand_guard.gd"), false],
	"ready-made steps": [StepsGuard, false],
	"ready-made steps, cover `dynamic`": [StepsGuard, true],
	"`step_started` and `_physics_process`": [preload("own_guard.gd"), false],
	"`action_process`": [preload("signal_guard.gd"), false],
}
const SIZES: Array[int] = [300, 3000]
const ROUNDS := 9
const WARM_UP_FRAMES := 30
## Long enough for a walk and a look.
const FRAMES := 450
const THREAD_TIME := "/proc/thread-self/schedstat"


func _ready() -> void:
	var sizes := Array(OS.get_cmdline_user_args()).map(func(word: String) -> int: return int(word))
	print("| guards | performed by | ms a frame | share | least | most |")
	print("|---|---|---|---|---|---|")
	for size: int in sizes if sizes else SIZES:
		var times: Dictionary[String, Array] = {}
		# The modes take turns, so that a busy spell of the machine slows them alike.
		for _round in ROUNDS:
			for mode in MODES:
				times.get_or_add(mode, []).append(await _measure(mode, size))
		for mode in MODES:
			_print_row(size, mode, times[mode], times["by hand"])
	print("A time and a share are each the median of %d rounds." % ROUNDS)
	get_tree().quit()


func _measure(mode: String, size: int) -> float:
	var level := Level.new(MODES[mode][0], size, MODES[mode][1])
	add_child(level)
	for _frame in WARM_UP_FRAMES:
		await get_tree().physics_frame
	var start := _milliseconds()
	for _frame in FRAMES:
		await get_tree().physics_frame
	var mean := (_milliseconds() - start) / FRAMES
	await get_tree().process_frame
	level.free()
	Appetite.reset()
	return mean


## A share compares two times of one round, since the machine's speed drifts between rounds.
func _print_row(size: int, mode: String, times: Array, by_hand: Array) -> void:
	var shares := range(ROUNDS).map(func(it: int) -> float: return times[it] / by_hand[it])
	var share := Statistics.median(shares)
	var row := [size, mode, Statistics.median(times), share, shares.min(), shares.max()]
	print("| %d | %s | %.3f | %.2f | %.2f | %.2f |" % row)


## The main thread's CPU time where the system tells it, which other programs disturb less.
func _milliseconds() -> float:
	if FileAccess.file_exists(THREAD_TIME):
		return (
			FileAccess.open(THREAD_TIME, FileAccess.READ).get_line().get_slice(" ", 0).to_float()
			/ 1e6
		)
	return Time.get_ticks_usec() / 1e3
