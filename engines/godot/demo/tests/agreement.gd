extends SceneTree
## Plays one of the starter's encounters in the demo's arena, and compares it with `enfilade sim`.
##
##     godot --headless --fixed-fps 60 --script tests/agreement.gd -- WORKBOOK ENCOUNTER RUNS [FAULT]
##
## With a fault, which is "radius" or "lag", it passes only if the two disagree.

const Encounter: GDScript = preload("encounter.gd")
const Ratio: GDScript = preload("ratio.gd")
const Run: GDScript = preload("run.gd")

const SECONDS: int = 20
## So many that nearly all the sampling error is Godot's.
const SIMULATED_RUNS: int = 10000
const PERCENTILES: Dictionary[String, float] = {"p10": 0.1, "median": 0.5, "p90": 0.9}


func _initialize() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	var fault: String = arguments[3] if arguments.size() > 3 else ""
	var encounter: Encounter = Encounter.new(arguments[0], arguments[1], SECONDS, SIMULATED_RUNS)
	var runs: Array[Run.Tally] = []
	await process_frame
	for number: int in arguments[2].to_int():
		var run: Run = Run.new(encounter, number + 1, fault)
		root.add_child(run)
		runs.append(await run.ended)
		run.queue_free()
		await run.tree_exited

	print("%s: %d runs of up to %d s%s" % [arguments[1], runs.size(), SECONDS, ", with the fault " + fault if fault else ""])
	var gaps: Array[float] = [
		Ratio.new(runs, &"hits", &"shots").compare(encounter.figures, "hit_rate"),
		Ratio.new(runs, &"damage", &"seconds").compare(encounter.figures, "damage_per_second"),
	]
	for percentile: String in PERCENTILES:
		gaps.append(_compare_time_to_kill(percentile, encounter, runs))
	var agrees: bool = gaps.all(func(gap: float) -> bool: return absf(gap) <= Ratio.TOLERANCE)
	var disagrees: bool = gaps.any(func(gap: float) -> bool: return absf(gap) > Ratio.TOLERANCE)
	print("  they agree" if agrees else "  they disagree")
	quit(0 if (disagrees if fault else agrees) else 1)


# If both play the same fight, the runs that end by the simulator's percentile are a binomial count.
func _compare_time_to_kill(percentile: String, encounter: Encounter, runs: Array[Run.Tally]) -> float:
	var times: Array[float] = []
	for run: Run.Tally in runs:
		times.append(run.killed_at)
	times.sort()
	var share: float = PERCENTILES[percentile]
	var expected: float = encounter.figures["time_to_kill"][percentile]
	var error: float = sqrt(share * (1.0 - share) * (1.0 / runs.size() + 1.0 / SIMULATED_RUNS))
	var gap: float = (share - float(times.bsearch(expected, false)) / runs.size()) / error
	var found: float = times[ceili(share * runs.size()) - 1]
	print("  %-20s Godot %7.2f s          sim %7.2f s z %+.1f" % ["time_to_kill " + percentile, found, expected, gap])
	return gap
