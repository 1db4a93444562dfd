extends "case.gd"
## Each signal, and the calls that bring them about.


func test_a_crowd_fires_every_signal() -> void:
	start()
	var silent: Dictionary[String, bool] = {}
	var crowd: Array[EnfiladeEnemy] = [spawn("sniper"), spawn("charger", 1.5), spawn("veteran")]
	crowd[0].add_modifier("flinching")
	for _count: int in 8:
		crowd.append(spawn("rifleman"))
	for declared: Dictionary in ClassDB.class_get_signal_list(&"EnfiladeEnemy", true):
		var called: String = declared["name"]
		silent[called] = true
		for enemy: EnfiladeEnemy in crowd:
			enemy.connect(called, func(..._arguments: Array) -> void: silent.erase(called))
	check(silent.size(), 13)
	await play(40.0)
	check(silent.keys(), [])


func test_a_burst() -> void:
	start()
	var enemy: EnfiladeEnemy = spawn("rifleman")
	var granted: Array[Array] = record(enemy.ticket_granted)
	var windups: Array[Array] = record(enemy.windup_started)
	var shots: Array[Array] = record(enemy.shot_fired)
	var released: Array[Array] = record(enemy.ticket_released)
	var times: Array[float] = []
	enemy.shot_fired.connect(func(shot: EnfiladeShot) -> void: times.append(director.get_time() - shot.age))
	check(enemy.get_aim_point(), Vector3.INF)
	await play(2.5)
	check([granted, windups, released, shots.size()], [[["fire"]], [[0.5]], [["fire", ""]], 9])
	check(enemy.get_aim_point(), Vector3.ZERO)
	var warning: EnfiladeShot = shots[0][0]
	var last: EnfiladeShot = shots[8][0]
	check([warning.miss, warning.damage, last.miss, last.damage], [true, 0.0, false, 8.0])
	check([last.origin, last.aim, last.speed, last.bullet, last.pellet], [enemy.position, Vector3.ZERO, 150.0, 8, 0])
	check(last.direction.is_normalized() and last.direction.z > 0.9)
	# One tick to be seen, then recognition and the windup.
	check(absf(times[0] - (1.0 / 60.0 + 0.75 + 0.5)) < 2e-6)


func test_on_screen_there_is_no_windup_and_spread_scales() -> void:
	start()
	var enemy: EnfiladeEnemy = spawn("rifleman")
	enemy.on_screen = true
	enemy.spread_scale = 0.0
	var windups: Array[Array] = record(enemy.windup_started)
	var shots: Array[Array] = record(enemy.shot_fired)
	await play(2.0)
	check([windups, shots[8][0].direction.is_equal_approx(Vector3.BACK)], [[], true])


func test_attacks() -> void:
	start()
	target.position = Vector3.RIGHT
	var enemy: EnfiladeEnemy = spawn("charger", 4.0)
	var started: Array[Array] = record(enemy.attack_started)
	var landed: Array[Array] = record(enemy.attack_landed)
	var ended: Array[Array] = record(enemy.attack_ended)
	await play(1.0)
	enemy.position = Vector3.ZERO
	await play(1.0)
	enemy.order_attack("slash")
	await play(1.0)
	check(started, [["lunge"], ["slash"]] as Array[Array])
	check(landed, [["lunge", 30.0, Vector3.RIGHT, 1.5], ["slash", 20.0, Vector3.RIGHT, INF]] as Array[Array])
	check(ended, [["lunge", ""], ["slash", ""]] as Array[Array])
	enemy.order_attack("frag_grenade")
	check_logged("the enemy has no such gun or attack")
	enemy.order_attack("kick")
	check_logged('the tables have no attack called "kick"')


func test_advice_follows_the_distance() -> void:
	start()
	var enemy: EnfiladeEnemy = spawn("sniper")
	var advice: Array[Array] = record(enemy.advice_changed)
	for distance: float in [10.0, 50.0, 100.0]:
		enemy.position = Vector3.FORWARD * distance
		await play(0.5)
	check(advice, [["retreat"], ["hold"], ["advance"]] as Array[Array])


func test_the_one_who_is_denied_gets_a_fallback() -> void:
	start()
	director.difficulty = "easy"
	spawn("machine_gunner", 5.0)
	var tasks: Array[Array] = record(spawn("machine_gunner", 30.0).fallback_given)
	await play(2.0)
	check(tasks, [["take_cover"]] as Array[Array])


func test_what_cuts_a_burst_short() -> void:
	start()
	var causes: Dictionary[String, Callable] = {
		"lost_sight": func(enemy: EnfiladeEnemy) -> void: enemy.sees_target = false,
		"busy": func(enemy: EnfiladeEnemy) -> void: enemy.busy = true,
		"target_changed": func(enemy: EnfiladeEnemy) -> void: enemy.target = null,
		"reloaded": func(enemy: EnfiladeEnemy) -> void: enemy.reload(),
		"refitted": func(enemy: EnfiladeEnemy) -> void: enemy.weapon = "pump_shotgun",
		"ordered": func(enemy: EnfiladeEnemy) -> void: enemy.order_burst(),
	}
	for why: String in causes:
		var enemy: EnfiladeEnemy = spawn("rifleman")
		var released: Array[Array] = record(enemy.ticket_released)
		enemy.shot_fired.connect(causes[why].bind(enemy).unbind(1), CONNECT_ONE_SHOT)
		await play(2.0)
		check(released, [["fire", why]] as Array[Array])
		enemy.free()


func test_an_ordered_burst_waits_for_its_animation() -> void:
	start()
	var enemy: EnfiladeEnemy = spawn("sniper", 50.0)
	var shots: Array[Array] = record(enemy.shot_fired)
	var ended: Array[Array] = record(enemy.burst_ended)
	enemy.windup_started.connect(func(_seconds: float) -> void: check(enemy.prolong_windup(INF)))
	await play(0.1)
	enemy.order_burst()
	await play(3.0)
	check(shots.size(), 0)
	enemy.prolong_windup(NAN)
	check_logged("seconds is out of range")
	enemy.prolong_windup(0.0)
	await play(1.0)
	check([shots.size(), shots[0][0].speed, ended], [1, INF, [[""]]])
	check(enemy.get_status()["rounds_left"], 4)
	enemy.refill()
	check(enemy.get_status()["rounds_left"], 5)


func test_reported_damage_brings_mercy_whose_misses_clear_the_body() -> void:
	start()
	target.radius = 2.0
	target.height = 8.0
	var enemy: EnfiladeEnemy = spawn("elite_sniper", 50.0)
	var shots: Array[Array] = record(enemy.shot_fired)
	await play(3.0)
	target.report_damage(99.0)
	await play(1.0)
	var shot: EnfiladeShot = shots[0][0]
	var clearance: float = shot.direction.cross(shot.origin).length() - target.radius
	check(shot.miss and clearance > 0.2 and clearance < 0.8)
	target.report_damage(-1.0)
	check_logged("damage is out of range")
	target.radius = -1.0
	check_logged("radius is out of range")
	target.height = NAN
	check_logged("height is out of range")
	check([target.radius, target.height], [2.0, 8.0])


func test_aim_keeps_its_lag_over_a_teleport_and_never_takes_the_way_between() -> void:
	start()
	var enemy: EnfiladeEnemy = spawn("veteran", 5.0)
	await play(1.0)
	target.position = Vector3.RIGHT * 5.0
	target.report_teleport()
	# Its lag is four and a half ticks.
	for tick: int in 8:
		await get_tree().physics_frame
		check(enemy.get_aim_point(), Vector3.ZERO if tick < 5 else target.position)


func test_a_fuse_lands_after_its_thrower_is_freed_where_the_world_has_moved() -> void:
	start(load(TIERS))
	var enemy: EnfiladeEnemy = spawn("soldier")
	var thrown: Array[Array] = record(director.attack_thrown)
	var landed: Array[Array] = record(director.attack_landed)
	await enemy.attack_thrown
	await play(0.1)
	check(thrown, [["grenade", Vector3.ZERO, 3.5, enemy, target]] as Array[Array])
	enemy.free()
	target.position += Vector3.RIGHT * 1000.0
	director.shift_world(Vector3.RIGHT * 1000.0)
	director.shift_world(Vector3.INF)
	check_logged("position")
	await play(3.3)
	check(landed.size(), 0)
	await play(0.2)
	check(landed, [["grenade", 40.0, target.position, 3.0, null, target]] as Array[Array])


func test_a_landing_that_nobody_can_hear_is_an_error() -> void:
	start(load(TIERS))
	var enemy: EnfiladeEnemy = spawn("soldier")
	await enemy.attack_thrown
	enemy.queue_free()
	await play(4.0)
	check_logged("an attack landed after its enemy had left")


func test_a_shot_names_its_weapon() -> void:
	start(load(TIERS))
	var shots: Array[Array] = record(spawn("officer", 5.0).shot_fired)
	await play(2.0)
	var weapons: Array = shots.map(func(arguments: Array) -> String: return arguments[0].weapon)
	check(weapons.slice(0, 4), ["pistol", "pistol", "pistol", "rifle"])


func test_held_fire_keeps_its_ticket_for_a_time() -> void:
	start(load(TIERS))
	var enemy: EnfiladeEnemy = spawn("soldier", 4.0)
	var shots: Array[Array] = record(enemy.shot_fired)
	var released: Array[Array] = record(enemy.ticket_released)
	await enemy.shot_fired
	enemy.hold_fire = true
	await play(0.5)
	check([shots.size(), enemy.get_status()["state"], enemy.get_status()["ticket"]], [1, "holding_fire", "fire"])
	enemy.hold_fire = false
	await enemy.shot_fired
	enemy.hold_fire = true
	await play(3.0)
	check([shots.size(), shots[1][0].bullet, released], [2, 1, [["fire", "held_too_long"]]])


func test_flat_spread_and_misses_are_level_whichever_way_is_up() -> void:
	start(null)
	director.up = Vector3.RIGHT
	director.tables = load(TIERS)
	var shots: Array[Array] = record(spawn("zombie").shot_fired)
	await play(5.0)
	var ways: Array = shots.map(func(arguments: Array) -> Vector3: return arguments[0].direction)
	check(ways.size() > 5 and ways.all(func(way: Vector3) -> bool: return way.x == 0.0 and way.y != 0.0))
	director.up = Vector3.UP
	check_logged("up cannot change once the fight has started")
