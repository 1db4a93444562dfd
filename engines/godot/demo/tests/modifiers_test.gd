extends "case.gd"
## In these tables `elite` scales health by 1.5 and damage by 1.25, and `flinch` lasts 0.75 s.


func test_they_scale_shots_and_the_teams_own_fields() -> void:
	start(load(TIERS))
	var enemy: EnfiladeEnemy = spawn("soldier", 4.0)
	var shots: Array[Array] = record(enemy.shot_fired)
	enemy.add_modifier("Elite")
	await play(1.3)
	check([enemy.get_field("health"), enemy.get_scaled_field("health"), shots[-1][0].damage], [100, 150, 10.0])
	director.difficulty = "hard"
	check(enemy.get_scaled_field("health"), 165)
	enemy.remove_modifier("elite")
	check([enemy.get_modifiers(), enemy.get_scaled_field("health")], [PackedStringArray(), 110])
	check(director.tables.get_value("modifiers", "elite", "health_scale"), 1.5)
	check(director.tables.get_value("archetypes", "officer", "modifiers"), PackedStringArray(["elite"]))


func test_a_duration_outlasts_a_swap_and_a_save_and_ends_with_a_signal() -> void:
	start(load(TIERS))
	var enemy: EnfiladeEnemy = spawn("officer")
	enemy.add_modifier("flinch")
	await play(0.25)
	director.tables = director.tables.duplicate()
	await play(0.25)
	var saved: Dictionary = director.save()
	enemy.free()
	enemy = spawn("officer")
	check(director.restore(saved))
	var ended: Array[Array] = record(enemy.modifier_ended)
	await play(0.2)
	check([ended, enemy.get_modifiers()], [[], PackedStringArray(["elite", "flinch"])])
	await play(0.1)
	check([ended, enemy.get_modifiers()], [[["flinch"]], PackedStringArray(["elite"])])


func test_the_starting_list_is_added_at_each_join_and_may_be_replaced() -> void:
	start(load(TIERS))
	var enemy: EnfiladeEnemy = spawn("soldier")
	enemy.starting_modifiers = ["flinch"]
	enemy.starting_modifiers = ["elite"]
	check(enemy.get_modifiers(), PackedStringArray(["elite"]))
	enemy.remove_modifier("elite")
	remove_child(enemy)
	add_child(enemy)
	check(enemy.get_scaled_field("health"), 150)


func test_a_wrong_name_is_an_error_and_changes_nothing() -> void:
	start(load(TIERS))
	var enemy: EnfiladeEnemy = EnfiladeEnemy.new()
	enemy.archetype = "soldier"
	enemy.starting_modifiers = ["elit"]
	add_child(enemy)
	check_logged('the tables have no modifier called "elit"')
	check(director.get_enemies().size(), 0)
	enemy.starting_modifiers = ["elite"]
	enemy.starting_modifiers = ["flinch", "tiny"]
	check_logged('no modifier called "tiny"')
	enemy.add_modifier("huge")
	check_logged('no modifier called "huge"')
	check(enemy.get_scaled_field("accuracy"), null)
	check_logged('no field of your own called "accuracy"')
	check([enemy.get_modifiers(), enemy.starting_modifiers], [PackedStringArray(["elite"]), PackedStringArray(["elite"])])


func test_the_overlay_shows_them() -> void:
	start(load(TIERS))
	var enemy: EnfiladeEnemy = spawn("officer", 22.0)
	enemy.hold_fire = true
	var overlay: EnfiladeOverlay = EnfiladeOverlay.new()
	overlay.director = director
	add_child(overlay)
	await play(1.0)
	check("officer\tofficer+elite\tholding fire" in overlay.text)
