extends "case.gd"
## Loading, reading and reloading the tables.


func test_fields_come_by_name_as_godots_values() -> void:
	var tables: EnfiladeTables = load(STARTER)
	check(tables.get_value("Archetypes", "Rifleman", "Accuracy"), 0.33)
	check(tables.get_value("weapons", "pump_shotgun", "pellets"), 8)
	check(tables.get_value("weapons", "marksman_rifle", "muzzle_velocity"), null)
	check(tables.get_value("attacks", "lunge", "committed"), true)
	check(tables.get_value("archetypes", "sniper", "weapon"), "marksman_rifle")
	check(tables.get_value("archetypes", "charger", "attacks"), PackedStringArray(["lunge", "slash"]))
	check(tables.get_value("archetypes", "charger", "fallback_tasks"), {"circle": 3.0, "taunt": 1.0})
	check(tables.get_value("difficulties", "hard", "substitutes"), {"sniper": "elite_sniper"})
	var curve: PackedVector2Array = [Vector2(5, 1), Vector2(8, 2.4)]
	check(tables.get_value("archetypes", "shotgunner", "spread_by_distance"), curve)


func test_a_table_of_the_teams_own() -> void:
	var tables: EnfiladeTables = load(STARTER)
	check(tables.get_table_names()[-1], "Loot")
	check(tables.get_row_names("loot"), PackedStringArray(["ammo", "medkit", "scope"]))
	check(tables.get_row("loot", "scope"), {"amount": null, "chance": 10.0, "dropped_by": PackedStringArray(["sniper"])})


## The file is a copy of the runtime's `frozen/types.enf`.
func test_every_type_of_the_teams_own() -> void:
	var tables: EnfiladeTables = load("res://tests/types.enf")
	var sword: Dictionary = tables.get_row("items", "sword")
	check(sword["price"], 199999.99)
	check(sword["ratio"], 1.0 / 3.0)
	check(sword["serial"], 9007199254740993)
	check([sword["rare"], sword["label"], sword["icon"], sword["unused"]], [true, "Épée", "items", null])
	check(sword["released"], "2025-03-01T10:30:00")
	check(Time.get_unix_time_from_datetime_string(sword["released"]), 1740825000)
	check(sword["parts"], PackedStringArray(["1-11", "-1"]))
	check(sword["offsets"], PackedFloat64Array([0.1, -2.5, 0.1]))
	check(sword["seeds"], PackedInt64Array([5000000000, -1]))
	check(sword["lit"], [true, false])
	check(sword["tags"], PackedStringArray(["sharp", "old"]))
	check(sword["sales"], PackedStringArray(["2024-02-29T00:00:00", "1969-12-31T23:59:59"]))
	check(sword["cost"], {"-1": 5000000000, "sword": 2})
	check(sword["ranks"], {2: "bronze", 10: "gold"})
	check(sword["falloff"], {0.1: 1.0, 20.0: 0.25})
	check(sword["opens"], {"shop": "2025-03-01T00:00:00"})
	check(tables.get_value("items", "-1", "levels"), PackedInt64Array())
	check(tables.get_value("items", "1_11", "levels"), null)


func test_a_wrong_name_is_an_error() -> void:
	var tables: EnfiladeTables = load(STARTER)
	check(tables.get_row_names("waves"), PackedStringArray())
	check_logged('res://enemies.enf: there is no table called "waves"')
	check(tables.get_row("loot", "hat"), {})
	check_logged('Loot has no row called "hat"')
	check(tables.get_value("loot", "ammo", "price"), null)
	check_logged('Loot has no field called "price"')
	check(EnfiladeTables.new().get_table_names(), PackedStringArray())
	check_logged("the tables are empty")


func test_a_missing_or_damaged_file_is_an_error() -> void:
	var good: PackedByteArray = FileAccess.get_file_as_bytes(STARTER)
	var flipped: PackedByteArray = good.duplicate()
	flipped[100] ^= 1
	var files: Dictionary[String, String] = {
		"res://missing.enf": "there is no such file",
		write("flipped.enf", flipped): "the file is damaged",
		write("short.enf", good.slice(0, 100)): "the file is cut short",
		write("empty.enf", []): "the file is cut short",
		write("text.enf", "name,accuracy".repeat(9).to_utf8_buffer()): "this is not the kind of file",
	}
	for path: String in files:
		check(ResourceLoader.load(path) == null)
		check_logged("%s: %s" % [path, files[path]])
		check_logged("Failed loading resource")
		check_logged("Error loading resource")


func test_they_load_on_another_thread_and_can_be_copied() -> void:
	var path: String = bake("grunt,3,50")
	ResourceLoader.load_threaded_request(path)
	var copy: EnfiladeTables = ResourceLoader.load_threaded_get(path).duplicate()
	start(copy)
	await play(1.0)
	check(spawn("grunt").get_field("health"), 50)


func test_a_new_bake_reaches_the_running_fight() -> void:
	start(load(bake("grunt,3,50")))
	var grunt: EnfiladeEnemy = spawn("grunt")
	var shots: Array[Array] = record(grunt.shot_fired)
	var healths: Array = []
	director.tables_changed.connect(func() -> void: healths.append(grunt.get_field("health")))
	director.tables.changed.connect(func() -> void: healths.append(director.tables.get_row("archetypes", "grunt")["health"]))
	await play(1.0)
	check(shots.size(), 3)
	bake("aardvark,1,1\ngrunt,5,70")
	await play(1.5)
	check(shots.size(), 3 + 5)
	check(healths, [70, 70])


func test_a_bad_bake_is_logged_once_and_the_last_good_tables_play_on() -> void:
	var path: String = bake("grunt,3,50")
	start(load(path))
	var grunt: EnfiladeEnemy = spawn("grunt")
	var shots: Array[Array] = record(grunt.shot_fired)
	write("baked.enf", FileAccess.get_file_as_bytes(path).slice(0, 60))
	await play(2.5)
	check_logged("baked.enf: the file is cut short")
	DirAccess.remove_absolute(path)
	await play(1.2)
	check_logged("there is no such file")
	bake("someone_else,1,1")
	await play(1.2)
	check_logged('the fight uses "grunt", which the tables lack, so the old tables play on')
	check([shots.size(), grunt.get_field("health")], [4 * 3, 50])
	bake("grunt,3,60")
	await play(0.6)
	check(grunt.get_field("health"), 60)


func test_an_enemy_joins_once_its_archetype_is_baked() -> void:
	start(load(bake("grunt,3,50")))
	var boss: EnfiladeEnemy = spawn("boss")
	check_logged('/boss: the tables have no archetype called "boss"')
	bake("boss,3,900")
	await play(0.6)
	check(boss.get_field("health"), 900)


func test_without_watching_only_reload_reads_the_file() -> void:
	start(load(bake("grunt,3,50")))
	director.watch_tables = false
	var grunt: EnfiladeEnemy = spawn("grunt")
	bake("grunt,3,70")
	await play(1.0)
	check(grunt.get_field("health"), 50)
	check([director.tables.reload(), director.tables.reload()], [true, false])
	await play(0.1)
	check(grunt.get_field("health"), 70)
