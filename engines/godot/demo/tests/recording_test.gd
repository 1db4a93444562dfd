extends "case.gd"
## Recording a fight in a file. The runtime's `replay` example, which ENFILADE_REPLAY names, reads it.

var _file: String = _folder.get_current_dir().path_join("new/fight.enr")
var _tables: String = ProjectSettings.globalize_path(STARTER)


func test_the_demos_file_gives_its_shots_and_its_damage() -> void:
	var arena: Arena = preload("res://arena.tscn").instantiate()
	(arena.get_node(^"Director") as EnfiladeDirector).record_to = _file
	(arena.get_node(^"Director") as EnfiladeDirector).random_seed = 1
	add_child(arena)
	var fired: Array[Vector3] = []
	for enemy: EnfiladeEnemy in arena.director.get_enemies():
		enemy.shot_fired.connect(func(shot: EnfiladeShot) -> void: fired.append(shot.direction))
	var wounds: Array[Array] = record(arena.player.wounded)
	await play(4.0)
	arena.director.difficulty = "hard"
	arena.director.get_enemies()[0].starting_modifiers = ["elite"]
	arena.soldiers.get_child(1).free()
	await play(6.0)
	arena.free()
	var played: String = _replay(_file)
	check(fired.size() > 30 and wounds.size() > 3)
	check(_directions(played), fired)
	check(played.count("ReportDamage"), wounds.size())
	check("it ends after 10.000 s" in played)


func test_a_2d_fight_is_recorded_from_its_middle() -> void:
	_tables = bake_sheets({
		"archetypes": (
			"name,weapon,max_bullets_per_fire_task,max_fire_distance,min_time_between_bursts,"
			+ "enemy_recognition_time,accuracy,muzzle_velocity_multiplier,aim_tracking_lag\ngrunt,gun,9,20,1,0.1,0.5,1,0\n"
		),
		"weapons": "name,spread,fire_rate,magazine_size,reload_time,damage,muzzle_velocity,vertical_spread\ngun,1,600,30,2,8,300,0\n",
	})
	var flat: EnfiladeDirector2D = EnfiladeDirector2D.new()
	flat.tables = load(_tables)
	add_child(flat)
	var enemy: EnfiladeEnemy2D = EnfiladeEnemy2D.new()
	enemy.archetype = "grunt"
	enemy.target = EnfiladeTarget2D.new()
	enemy.position = Vector2(900.0, 0.0)
	add_child(enemy.target)
	add_child(enemy)
	await play(0.5)
	flat.record_to = _file
	var shots: Array[Array] = record(enemy.shot_fired)
	await play(3.0)
	enemy.target.report_damage(7.0)
	flat.record_to = ""
	var played: String = _replay(flat.get_recording_file())
	var directions: Array[Vector3] = _directions(played)
	check(shots.size() > 9 and directions.size() == shots.size())
	for index: int in mini(shots.size(), directions.size()):
		check(Vector2(directions[index].x, directions[index].y).is_equal_approx(shots[index][0].direction))
	check(", 7.0)" in played and "it ends after 3.000 s" in played)


func test_the_simulator_finds_where_a_new_enemy_stood_and_what_the_game_dealt() -> void:
	start()
	director.record_to = _file
	spawn("rifleman", 12.0)
	await play(1.0)
	spawn("veteran", 17.0)
	target.report_damage(7.0)
	await play(1.0)
	director.record_to = ""
	var flags: PackedStringArray = ["sim", _tables, "--recording", _file]
	var figures: Dictionary = JSON.parse_string(Command.output(flags + PackedStringArray(["--format", "json"])))
	var enemies: Array = figures["encounters"][0]["enemies"]
	check(enemies.map(func(enemy: Dictionary) -> float: return enemy["distance"]), [12.0, 17.0])
	check("reported 7.0 damage" in Command.output(flags))


func test_a_crash_would_lose_a_quarter_of_a_second() -> void:
	start()
	check(director.get_recording_file(), "")
	director.record_to = _file
	for _look: int in 4:
		await play(0.4)
		var kept: float = _replay(_file).get_slice("it is cut short after ", 1).to_float()
		check(kept > director.get_time() - 0.27)


func test_a_restored_fight_has_a_file_of_its_own_and_no_file_is_written_over() -> void:
	start()
	director.record_to = _file
	var enemy: EnfiladeEnemy = spawn("rifleman")
	await play(1.0)
	var saved: Dictionary = director.save()
	await play(1.0)
	check(director.restore(saved))
	var shots: Array[Array] = record(enemy.shot_fired)
	await play(5.0)
	director.record_to = ""
	check(director.get_recording_file(), _file.replace(".enr", "-2.enr"))
	check("it ends after 2.000 s" in _replay(_file))
	var fired: Array = shots.map(func(shot: Array) -> Vector3: return shot[0].direction)
	check(fired.size() > 0 and fired == _directions(_replay(director.get_recording_file())))


func test_new_tables_go_on_in_the_same_file() -> void:
	_tables = bake("grunt,3,100")
	start(load(_tables))
	director.record_to = _file
	await play(0.5)
	bake("grunt,5,100")
	await play(1.0)
	director.record_to = ""
	var played: String = _replay(_file)
	check("SetTables" in played and "it ends after 1.500 s" in played)


func test_a_path_of_godots_own_is_found_on_the_disk() -> void:
	start()
	director.record_to = "user://recording_test.enr"
	await play(0.1)
	director.record_to = ""
	check(director.get_recording_file().get_base_dir(), OS.get_user_data_dir())
	check(DirAccess.remove_absolute(director.get_recording_file()), OK)


func test_a_file_that_cannot_be_made_is_logged_once_and_the_fight_goes_on() -> void:
	start()
	director.record_to = write("taken", [0]).path_join("fight.enr")
	var shots: Array[Array] = record(spawn("rifleman").shot_fired)
	await play(3.0)
	check_logged("it cannot record to ")
	check([director.record_to, director.get_recording_file(), shots.is_empty()], ["", "", false])


func _replay(file: String) -> String:
	return Command.output([_tables, file], "ENFILADE_REPLAY")


func _directions(played: String) -> Array[Vector3]:
	var directions: Array[Vector3] = []
	for found: RegExMatch in RegEx.create_from_string(r"direction: \[(.*?)\]").search_all(played):
		var axes: PackedFloat64Array = found.get_string(1).split_floats(", ")
		directions.append(Vector3(axes[0], axes[1], axes[2]))
	return directions
