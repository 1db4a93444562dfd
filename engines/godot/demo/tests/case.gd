extends Node
## What the addon's tests share. Each test runs in a new one, which is in the tree.

const Command: GDScript = preload("command.gd")
const Log: GDScript = preload("log.gd")

const STARTER: String = "res://enemies.enf"
## A copy of the runtime's `frozen/tiers.enf`, whose sheets are beside it.
const TIERS: String = "res://tests/tiers.enf"

var errors: Log
var failures: PackedStringArray = []
var director: EnfiladeDirector
var target: EnfiladeTarget

var _folder: DirAccess = DirAccess.create_temp("enfilade")


func check(actual: Variant, expected: Variant = true) -> void:
	if typeof(actual) != typeof(expected) or actual != expected:
		var line: int = Engine.capture_script_backtraces()[0].get_frame_line(1)
		failures.append("line %d: %s, not %s" % [line, var_to_str(actual), var_to_str(expected)])


## An error that no test takes from the log fails it.
func check_logged(text: String) -> void:
	if not errors.take(text):
		failures.append("no error says: " + text)


## A director, and a target at the origin.
func start(tables: EnfiladeTables = load(STARTER)) -> void:
	director = EnfiladeDirector.new()
	director.tables = tables
	director.random_seed = 1
	add_child(director)
	target = EnfiladeTarget.new()
	target.name = "Target"
	add_child(target)


func spawn(archetype: String, distance: float = 10.0, label: String = "") -> EnfiladeEnemy:
	var enemy: EnfiladeEnemy = EnfiladeEnemy.new()
	enemy.name = label if label else archetype
	enemy.archetype = archetype
	enemy.target = target
	enemy.position = Vector3.FORWARD * distance
	add_child(enemy, true)
	return enemy


func play(seconds: float) -> void:
	for _tick: int in roundi(seconds * Engine.physics_ticks_per_second):
		await get_tree().physics_frame


## A list that gains the arguments of each emission.
func record(source: Signal) -> Array[Array]:
	var emissions: Array[Array] = []
	source.connect(func(...arguments: Array) -> void: emissions.append(arguments))
	return emissions


func write(file: String, bytes: PackedByteArray) -> String:
	var path: String = _folder.get_current_dir().path_join(file)
	FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes)
	return path


## Bakes rows of "name, bullets in a burst, health" over the last ones, and gives the file's path.
func bake(rows: String) -> String:
	var header: String = (
		"name,max_bullets_per_fire_task,health,weapon,max_fire_distance,min_fire_distance,"
		+ "min_time_between_bursts,enemy_recognition_time,accuracy,muzzle_velocity_multiplier,"
		+ "aim_tracking_lag,max_bullet_spread\n"
	)
	var rest: String = ",rifle,20,0,1,0.5,0.5,1,0,0\n"
	var weapons: String = "name,spread,fire_rate,magazine_size,reload_time,damage,muzzle_velocity\nrifle,1,600,500,2,8,300\n"
	var archetypes: String = header + rows.replace("\n", rest) + rest
	return bake_sheets({"archetypes": archetypes, "weapons": weapons, "fields": "name,type\nhealth,integer\n"})


## The same, for whole sheets as CSV.
func bake_sheets(sheets: Dictionary[String, String]) -> String:
	for sheet: String in sheets:
		write(sheet + ".csv", sheets[sheet].to_utf8_buffer())
	var path: String = _folder.get_current_dir().path_join("baked.enf")
	Command.output(["bake", _folder.get_current_dir(), "--output", path])
	return path
