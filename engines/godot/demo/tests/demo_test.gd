extends "case.gd"
## The parts of the demo that the agreement with the simulator leaves out.

var _arena: Arena = preload("res://arena.tscn").instantiate()


func _ready() -> void:
	seed(1)
	(_arena.get_node(^"Director") as EnfiladeDirector).random_seed = 1
	add_child(_arena)


func test_soldiers_come_into_range_and_kill_a_player_who_stands_still() -> void:
	var shotgunner: Soldier = _arena.get_node(^"Soldiers/Hazel")
	var deaths: Array[Array] = record(_arena.player.died)
	await play(30.0)
	var distance: float = shotgunner.enemy.global_position.distance_to(_arena.player.global_position)
	check(distance <= shotgunner.enemy.get_field("max_fire_distance"))
	check(deaths.size() > 0)


func test_cover_blocks_sight_and_stops_bullets() -> void:
	var gunner: Soldier = _keep_only(^"Soldiers/Elm")
	gunner.position = Vector3(0.0, 0.9, -10.0)
	gunner.enemy.spread_scale = 0.0
	await _arena.player.wounded
	(_arena.get_node(^"Cover/Wall1") as Node3D).position = Vector3(0.0, 0.0, -2.0)
	await play(0.5)
	var wounds: Array[Array] = record(_arena.player.wounded)
	var shots: Array[Array] = record(gunner.enemy.shot_fired)
	await play(1.0)
	check([gunner.enemy.sees_target, gunner.enemy.get_status()["suppressing"]], [false, true])
	check([shots.is_empty(), wounds], [false, []])


func test_the_player_shoots_back() -> void:
	var count: int = _arena.director.get_enemies().size()
	Input.action_press(&"shoot")
	await play(8.0)
	Input.action_release(&"shoot")
	check(_arena.director.get_enemies().size() < count)


func test_a_dead_soldiers_grenade_is_shown_and_hurts() -> void:
	var veteran: Soldier = _keep_only(^"Soldiers/Cedar")
	veteran.position = Vector3(0.0, 0.9, -10.0)
	veteran.enemy.hold_fire = true
	await veteran.enemy.attack_thrown
	veteran.hurt(INF)
	var wounds: Array[Array] = record(_arena.player.wounded)
	await play(0.5)
	check([wounds, _arena.get_node(^"Grenades").get_child_count()], [[], 2])
	await play(2.0)
	check([wounds, _arena.get_node(^"Grenades").get_child_count()], [[[40.0]], 0])


func test_an_elite_has_more_health_and_a_sniper_draws_his_pistol() -> void:
	var elite: Soldier = _keep_only(^"Soldiers/Oak")
	check(elite.health > elite.enemy.get_field("health"))
	elite.position = Vector3(0.0, 0.9, -4.0)
	elite.move_speed = 0.0
	elite.enemy.archetype = "sniper"
	var shots: Array[Array] = record(elite.enemy.shot_fired)
	var wounds: Array[Array] = record(_arena.player.wounded)
	await play(8.0)
	check([shots[0][0].weapon, wounds.is_empty()], ["pistol", false])


func _keep_only(path: NodePath) -> Soldier:
	var kept: Soldier = _arena.get_node(path)
	for soldier: Soldier in _arena.soldiers.get_children():
		if soldier != kept:
			soldier.free()
	return kept
