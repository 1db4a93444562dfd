## A row of Encounters and the simulator's figures for it, as the command prints them.

const Command: GDScript = preload("command.gd")

var figures: Dictionary
var seconds: int

var _cells: Dictionary[String, String] = {}


func _init(workbook: String, row: String, run_seconds: int, runs: int) -> void:
	seconds = run_seconds
	var flags: PackedStringArray = ["--encounter", row, "--seconds", str(seconds), "--runs", str(runs)]
	# The test's player does not dodge, and its soldiers are carried along at any speed.
	flags += PackedStringArray(["--player-reaction-time", "none", "--set", "rifleman.move_speed=20"])
	var json: String = Command.output(PackedStringArray(["sim", workbook, "--format", "json"]) + flags)
	figures = JSON.parse_string(json)["encounters"][0]

	var explained: String = Command.output(["explain", row, workbook])
	for line: RegExMatch in RegEx.create_from_string(r"(?m)^  (\w+) +(\S+)").search_all(explained):
		_cells[line.get_string(1)] = line.get_string(2)
	assert(_cells["enemy_movement"] == "follow" and figures["player_movement"] in ["still", "strafe"])
	assert(_cells["player_cover_time"] == "none" and number("player_regen_rate") == 0.0)
	assert(number("player_damage_per_second") == 0.0 and number("arc") < 90.0)


func number(field: String) -> float:
	assert(_cells[field].is_valid_float())
	return _cells[field].to_float()


## From the player to an enemy's muzzle.
func offset(index: int) -> Vector3:
	var enemies: Array = figures["enemies"]
	var along: float = index / (enemies.size() - 1.0) - 0.5 if enemies.size() > 1 else 0.0
	return Vector3.FORWARD.rotated(Vector3.UP, deg_to_rad(number("arc")) * along) * enemies[index]["distance"]
