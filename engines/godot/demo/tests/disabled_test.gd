extends "case.gd"
## Nodes that are disabled or paused while the director runs.


func test_a_pooled_enemy_does_nothing_until_it_is_enabled() -> void:
	start()
	var pool: Node = Node.new()
	pool.process_mode = Node.PROCESS_MODE_DISABLED
	add_child(pool)
	var enemy: EnfiladeEnemy = spawn("rifleman")
	enemy.reparent(pool)
	var shots: Array[Array] = record(enemy.shot_fired)
	var granted: Array[Array] = record(enemy.ticket_granted)
	await play(10.0)
	enemy.order_burst()
	await play(10.0)
	check([shots.size(), granted.size(), enemy.get_status()["state"], enemy.get_field("health")], [0, 0, "disabled", 100])
	pool.process_mode = Node.PROCESS_MODE_INHERIT
	await play(0.7)
	check(enemy.get_status()["state"], "recognising")
	await play(2.0)
	check(shots.size(), 9)


func test_disabling_either_side_stops_a_burst_in_the_same_tick() -> void:
	start()
	# Before each of the six ticks between two shots.
	for ticks: int in 12:
		var enemy: EnfiladeEnemy = spawn("rifleman")
		var disabled: Node = enemy if ticks < 6 else target as Node
		await enemy.shot_fired
		await play((ticks % 6 + 1) / 60.0)
		var shots: Array[Array] = record(enemy.shot_fired)
		var released: Array[Array] = record(enemy.ticket_released)
		disabled.process_mode = Node.PROCESS_MODE_DISABLED
		await play(4.0)
		check([shots.size(), released, enemy.get_status()["ticket"]], [0, [["fire", "target_changed"]], ""])
		disabled.process_mode = Node.PROCESS_MODE_INHERIT
		await play(3.0)
		check(shots.size() > 0)
		enemy.free()


func test_a_committed_attack_ends_with_its_enemy_disabled() -> void:
	start()
	var enemy: EnfiladeEnemy = spawn("charger", 4.0)
	var landed: Array[Array] = record(director.attack_landed)
	var ended: Array[Array] = record(enemy.attack_ended)
	await enemy.attack_started
	enemy.process_mode = Node.PROCESS_MODE_DISABLED
	await play(3.0)
	check([landed.size(), ended.size(), enemy.get_status()["ticket"]], [0, 1, ""])


func test_a_pause_holds_a_burst_though_the_director_always_processes() -> void:
	start()
	director.process_mode = Node.PROCESS_MODE_ALWAYS
	var enemy: EnfiladeEnemy = spawn("rifleman")
	var shots: Array[Array] = record(enemy.shot_fired)
	await enemy.shot_fired
	get_tree().paused = true
	var time: float = director.get_time()
	await play(5.0)
	get_tree().paused = false
	check([shots.size(), director.get_time()], [1, time])
	await play(1.0)
	check(shots.size(), 9)


func test_only_those_who_are_not_paused_fight_on() -> void:
	start()
	var awake: EnfiladeEnemy = spawn("rifleman")
	for node: Node in [director, target, awake]:
		node.process_mode = Node.PROCESS_MODE_ALWAYS
	var shots: Array[Array] = record(awake.shot_fired)
	var paused_shots: Array[Array] = record(spawn("rifleman").shot_fired)
	get_tree().paused = true
	await play(2.5)
	get_tree().paused = false
	check([shots.size(), paused_shots.size()], [9, 0])
