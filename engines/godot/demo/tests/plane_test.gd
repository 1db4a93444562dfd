extends "case.gd"
## The 2D nodes.

const PIXELS_PER_METRE: float = 32.0
const PLAYER_AT: Vector2 = Vector2(400.0, 300.0)

var _director: EnfiladeDirector2D
var _target: EnfiladeTarget2D


func test_a_ring_of_enemies_hits_as_often_as_the_simulator_says() -> void:
	_start(load(_bake(0.0)))
	var shots: Array[EnfiladeShot2D] = await _fire_from_all_round(10.0)
	var live: Array[EnfiladeShot2D] = shots.filter(func(shot: EnfiladeShot2D) -> bool: return not shot.miss)
	var hits: int = live.filter(func(shot: EnfiladeShot2D) -> bool: return _clearance(shot) <= 0.0).size()
	var flags: PackedStringArray = ["--enemy", "grunt@10m", "--set", "grunt.warning_shots=0", "--runs", "20", "--format", "json"]
	flags += PackedStringArray(["--player-health", "100000"])
	var json: String = Command.output(PackedStringArray(["sim", _folder.get_current_dir()]) + flags)
	var simulated: float = RegEx.create_from_string(r'"hit_rate": ?([0-9.]+)').search(json).get_string(1).to_float()
	# The share of a disc that is within the player's width.
	var part: float = 0.3 / (10.0 * tan(deg_to_rad(5.0)))
	var expected: float = 2.0 / PI * (asin(part) + part * sqrt(1.0 - part * part))
	check(live.size() > 20000)
	check(absf(float(hits) / live.size() - expected) < 0.01)
	check(absf(simulated - expected) < 0.01)
	check([live[0].speed, live[0].aim, live[0].weapon], [300.0 * PIXELS_PER_METRE, PLAYER_AT, "fan"])


func test_deliberate_misses_clear_a_circle_and_a_capsule() -> void:
	_start(load(_bake(0.0)))
	for height: float in [0.0, 1.8]:
		_target.height = height * PIXELS_PER_METRE
		var shots: Array[EnfiladeShot2D] = await _fire_from_all_round(0.5)
		var gaps: Array = shots.filter(func(shot: EnfiladeShot2D) -> bool: return shot.miss).map(_clearance)
		check(gaps.size() > 500 and gaps.min() > 0.2 and gaps.max() < 0.8)
		for enemy: EnfiladeEnemy2D in _director.get_enemies():
			enemy.free()


func test_weapons_that_are_not_level_are_refused_until_they_are_baked_level() -> void:
	_start(load(_bake(1.0)))
	check_logged('a 2D fight needs level shots: set vertical_spread to 0 for "fan"')
	var shots: Array[Array] = record(_spawn(Vector2.LEFT).shot_fired)
	await play(1.0)
	check(shots.size(), 0)
	_bake(0.0)
	await play(1.5)
	check(shots.size() > 0)
	_bake(0.5)
	await play(0.6)
	check_logged('for "fan", so the old tables play on')


func test_points_are_in_pixels_through_a_shift_and_a_save() -> void:
	_start(load(_bake(0.0)))
	var enemy: EnfiladeEnemy2D = _spawn(Vector2.LEFT)
	var overlay: EnfiladeOverlay = EnfiladeOverlay.new()
	overlay.director = _director
	add_child(overlay)
	var thrown: Array[Array] = record(enemy.attack_thrown)
	var landed: Array[Array] = record(_director.attack_landed)
	check(enemy.get_aim_point(), Vector2.INF)
	await play(0.1)
	enemy.order_attack("bomb")
	await play(0.5)
	check("grunt" in overlay.text)
	_director.shift_world(Vector2(100.0, 0.0))
	check(_director.restore(_director.save()))
	await play(1.0)
	check(thrown, [["bomb", PLAYER_AT, 1.0]] as Array[Array])
	check(landed, [["bomb", 40.0, PLAYER_AT + Vector2(100.0, 0.0), 64.0, enemy, _target]] as Array[Array])

	_director.pixels_per_metre = 16.0
	check_logged("pixels_per_metre cannot change once the fight has started")
	start(_director.tables)
	check(director.restore(_director.save()), false)
	check_logged("the fight was saved with another")


func test_a_2d_node_does_not_join_a_3d_director() -> void:
	start()
	add_child(EnfiladeTarget2D.new())
	check_logged("the tree has no EnfiladeDirector2D")


func _bake(vertical_spread: float) -> String:
	return bake_sheets({
		"archetypes": (
			"name,weapon,max_bullets_per_fire_task,max_fire_distance,min_time_between_bursts,enemy_recognition_time,"
			+ "accuracy,muzzle_velocity_multiplier,aim_tracking_lag,ticket_cost,warning_shots,attacks\n"
			+ "grunt,fan,200,11,1,0.1,1,1,0,0,3,bomb\n"
		),
		"weapons": (
			"name,spread,fire_rate,magazine_size,reload_time,damage,muzzle_velocity,pellets,vertical_spread\n"
			+ "fan,5,600,500,2,1,300,20,%s\n" % vertical_spread
		),
		"attacks": "name,ticket_pool,max_distance,windup,duration,cooldown,damage,blast_radius,fuse\nbomb,bombs,20,0.2,0.3,5,40,2,1\n",
		"tickets": "name,tickets,max_hold_time\nfire,2,30\nbombs,0,\n",
	})


func _start(tables: EnfiladeTables) -> void:
	_director = EnfiladeDirector2D.new()
	_director.tables = tables
	_director.pixels_per_metre = PIXELS_PER_METRE
	_director.random_seed = 1
	add_child(_director)
	_target = EnfiladeTarget2D.new()
	_target.position = PLAYER_AT
	_target.radius = 0.3 * PIXELS_PER_METRE
	add_child(_target)


func _spawn(bearing: Vector2) -> EnfiladeEnemy2D:
	var enemy: EnfiladeEnemy2D = EnfiladeEnemy2D.new()
	enemy.archetype = "grunt"
	enemy.target = _target
	enemy.position = PLAYER_AT + bearing * 10.0 * PIXELS_PER_METRE
	add_child(enemy)
	return enemy


func _fire_from_all_round(seconds: float) -> Array[EnfiladeShot2D]:
	var shots: Array[EnfiladeShot2D] = []
	for hour: int in 12:
		_spawn(Vector2.from_angle(TAU * hour / 12.0)).shot_fired.connect(func(shot: EnfiladeShot2D) -> void: shots.append(shot))
	await play(seconds)
	return shots


# In metres, from the shot's path to the target's body.
func _clearance(shot: EnfiladeShot2D) -> float:
	var axis: Vector2 = Vector2.UP * maxf(_target.height / 2.0 - _target.radius, 0.0)
	var sides: Array[float] = [shot.direction.cross(PLAYER_AT + axis - shot.origin), shot.direction.cross(PLAYER_AT - axis - shot.origin)]
	var nearest: float = 0.0 if sides[0] * sides[1] < 0.0 else minf(absf(sides[0]), absf(sides[1]))
	return (nearest - _target.radius) / PIXELS_PER_METRE
