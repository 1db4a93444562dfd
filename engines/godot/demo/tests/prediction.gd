extends SceneTree
## Records a playtest with one tuning, has `enfilade sim` predict another, and then plays that one.
##
##     godot --headless --fixed-fps 60 --script tests/prediction.gd -- SHEETS RUNS
##
## It passes only if the prediction agrees with the runs, and each faulty one does not.

const Command: GDScript = preload("command.gd")
const Playtest: GDScript = preload("playtest.gd")
const Ratio: GDScript = preload("ratio.gd")

## The other tuning: for each of its changes, the cells, as `--set` names them.
const CHANGES: Dictionary[String, Dictionary] = {
	"accuracy": {"rifleman.accuracy": "0.6", "veteran.accuracy": "0.7"},
	"pauses": {
		"rifleman.min_time_between_bursts": "3",
		"rifleman.max_time_between_bursts": "4",
		"shotgunner.min_time_between_bursts": "2",
		"shotgunner.max_time_between_bursts": "3",
	},
	"tickets": {"fire.tickets": "3"},
}
## So many that nearly all the sampling error is Godot's.
const SIMULATED_RUNS: int = 2000

var _folder: DirAccess = DirAccess.create_temp("enfilade")
var _sheets: String = OS.get_cmdline_user_args()[0]
var _hit_rate: Ratio
var _damage: Ratio


func _initialize() -> void:
	await process_frame
	var file: String = _folder.get_current_dir().path_join("playtest.enr")
	var tables: EnfiladeTables = _bake("recorded", {})
	var recorded: Playtest.Tally = await _play(Playtest.new(tables, -1, file))
	var retuned: EnfiladeTables = _bake("retuned", _cells())
	var runs: Array[Playtest.Tally] = []
	for number: int in OS.get_cmdline_user_args()[1].to_int():
		runs.append(await _play(Playtest.new(retuned, number + 1)))
	_hit_rate = Ratio.new(runs, &"hits", &"shots")
	_damage = Ratio.new(runs, &"damage", &"runs")

	var hidden: float = float(recorded.ticks_hidden) / (recorded.ticks_hidden + recorded.ticks_seen)
	print("a playtest with %d damage: enemies walk %d m, and lack sight %d%% of the time" % [
		recorded.damage, recorded.metres_walked, 100.0 * hidden
	])
	var passes: bool = runs.all(func(run: Playtest.Tally) -> bool: return run.paths == recorded.paths)
	print("%d runs of the other tuning, on %s paths" % [runs.size(), "the same" if passes else "OTHER"])
	passes = _agrees("the prediction", recorded.recording, _cells()) and passes
	for change: String in CHANGES:
		passes = not _agrees("fault: the old " + change, recorded.recording, _cells(change)) and passes
	for fault: String in ["radius", "cover"]:
		var faulty: Playtest.Tally = await _play(Playtest.new(tables, -1, file, fault))
		passes = not _agrees("fault: recorded with the wrong " + fault, faulty.recording, _cells()) and passes
	quit(0 if passes else 1)


func _play(playtest: Playtest) -> Playtest.Tally:
	root.add_child(playtest)
	var tally: Playtest.Tally = await playtest.ended
	playtest.queue_free()
	await playtest.tree_exited
	await process_frame
	return tally


func _cells(without: String = "") -> Dictionary:
	var cells: Dictionary = {}
	for change: String in CHANGES:
		if change != without:
			cells.merge(CHANGES[change])
	return cells


# Bakes a copy of the sheets, with these cells typed into it.
func _bake(label: String, cells: Dictionary) -> EnfiladeTables:
	var copy: String = _folder.get_current_dir().path_join(label)
	_folder.make_dir(copy)
	for sheet: String in DirAccess.get_files_at(_sheets):
		var lines: PackedStringArray = FileAccess.get_file_as_string(_sheets.path_join(sheet)).split("\n", false)
		var fields: PackedStringArray = lines[0].split(";")
		for index: int in lines.size():
			var row: PackedStringArray = lines[index].split(";")
			for column: int in fields.size():
				row[column] = cells.get("%s.%s" % [row[0], fields[column]], row[column])
			lines[index] = ";".join(row)
		FileAccess.open(copy.path_join(sheet), FileAccess.WRITE).store_string("\n".join(lines))
	Command.output(["bake", copy, "--output", copy + ".enf"])
	return load(copy + ".enf")


func _agrees(label: String, recording: String, cells: Dictionary) -> bool:
	var arguments: PackedStringArray = ["sim", _sheets, "--recording", recording, "--format", "json"]
	# The demo's player is back at full health as soon as he dies, and a run would end there.
	arguments += PackedStringArray(["--runs", str(SIMULATED_RUNS), "--player-health", "100000"])
	for cell: String in cells:
		arguments += PackedStringArray(["--set", "%s=%s" % [cell, cells[cell]]])
	var figures: Dictionary = JSON.parse_string(Command.output(arguments))["encounters"][0]
	print(label)
	var gaps: Array[float] = [_hit_rate.compare(figures, "hit_rate"), _damage.compare(figures, "damage_taken")]
	assert(gaps.all(is_finite))
	var agrees: bool = gaps.all(func(gap: float) -> bool: return absf(gap) <= Ratio.TOLERANCE)
	print("  they agree" if agrees else "  they disagree")
	return agrees
