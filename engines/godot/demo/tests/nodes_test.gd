extends "case.gd"
## Joining, leaving, and what a game may do at awkward moments.


class Scripted:
	extends EnfiladeDirector

	var ticks: int = 0

	func _enter_tree() -> void:
		ticks = 0

	func _physics_process(_delta: float) -> void:
		ticks += 1


func test_an_unknown_archetype_is_an_error_and_can_be_mended() -> void:
	start()
	var enemy: EnfiladeEnemy = spawn("riflman")
	check_logged('/riflman: the tables have no archetype called "riflman"')
	await play(1.0)
	check(director.get_enemies().size(), 0)
	check(enemy.get_status(), {})
	check_logged("it has not joined the fight")
	enemy.archetype = "rifleman"
	enemy.archetype = "dragon"
	check_logged('no archetype called "dragon"')
	enemy.weapon = "bow"
	check_logged('no weapon called "bow"')
	check([enemy.archetype, enemy.weapon, enemy.get_field("health")], ["rifleman", "", 100])
	enemy.archetype = "veteran"
	check(enemy.get_field("health"), 140)


func test_no_director_is_an_error() -> void:
	spawn("rifleman").order_burst()
	check_logged("the tree has no EnfiladeDirector")
	check_logged("it is in no fight")


func test_no_tables_is_one_error_and_they_may_come_late() -> void:
	start(null)
	var shots: Array[Array] = record(spawn("rifleman").shot_fired)
	await play(1.0)
	check_logged("it has no tables")
	director.tables = load(STARTER)
	await play(2.5)
	check(shots.size(), 9)


func test_a_difficulty_brings_its_stand_in() -> void:
	start()
	var enemy: EnfiladeEnemy = spawn("sniper")
	director.difficulty = "hard"
	director.difficulty = "nightmare"
	check_logged('no difficulty called "nightmare"')
	check([director.difficulty, enemy.get_status()["stand_in"], enemy.get_field("warning_shots")], ["hard", "elite_sniper", 0])
	director.difficulty = ""
	check(enemy.get_field("warning_shots"), 1)


func test_one_who_is_freed_gives_up_its_ticket() -> void:
	start()
	director.difficulty = "easy"
	var holder: EnfiladeEnemy = spawn("machine_gunner", 5.0)
	var next: EnfiladeEnemy = spawn("machine_gunner", 30.0)
	await play(2.0)
	check([holder.get_status()["ticket"], next.get_status()["denial"]], ["fire", "outscored"])
	holder.free()
	await play(0.6)
	check([director.get_enemies().size(), next.get_status()["ticket"]], [1, "fire"])


func test_nodes_leave_and_join_with_the_tree() -> void:
	start()
	var enemy: EnfiladeEnemy = spawn("rifleman")
	remove_child(enemy)
	remove_child(target)
	check(director.get_enemies().size(), 0)
	add_child(enemy)
	await play(0.1)
	check(enemy.get_status()["state"], "no_target")
	add_child(target)
	await play(0.1)
	check(enemy.get_status()["state"], "recognising")
	target.free()
	await play(0.1)
	check([enemy.target == null, enemy.get_status()["state"]], [true, "no_target"])
	director.free()
	enemy.reload()
	check_logged("it is in no fight")


func test_each_joins_the_nearest_director() -> void:
	start()
	var room: Node = Node.new()
	var enemy: EnfiladeEnemy = spawn("rifleman")
	var inner: EnfiladeDirector = director.duplicate()
	enemy.reparent(room)
	room.add_child(EnfiladeTarget.new())
	room.add_child(inner)
	add_child(room)
	await play(0.1)
	check([director.get_enemies().size(), inner.get_enemies().size()], [0, 1])
	check(enemy.get_status()["state"], "no_target")


func test_a_handler_may_free_a_node_that_has_events_to_come() -> void:
	start()
	var first: EnfiladeEnemy = spawn("rifleman")
	var second: EnfiladeEnemy = spawn("rifleman")
	var granted: Array[Array] = record(second.ticket_granted)
	first.ticket_granted.connect(second.free.unbind(1))
	first.ticket_granted.connect(target.free.unbind(1))
	first.ticket_granted.connect(first.queue_free.unbind(1))
	await play(1.0)
	check([granted, director.get_enemies().size()], [[], 0])


func test_a_handler_may_free_the_director() -> void:
	start()
	spawn("shotgunner", 5.0).shot_fired.connect(director.free.unbind(1), CONNECT_ONE_SHOT)
	await play(2.0)
	check(is_instance_valid(director), false)


func test_a_handler_that_frees_the_whole_scene_gets_only_godots_error() -> void:
	start()
	var enemy: EnfiladeEnemy = spawn("shotgunner", 5.0)
	var scene: Node = Node.new()
	for node: Node in [director, target, enemy]:
		node.reparent(scene)
	add_child(scene)
	enemy.shot_fired.connect(scene.free.unbind(1))
	await play(2.0)
	check(is_instance_valid(director), false)
	check_logged("while a signal is being emitted")


func test_a_handler_may_call_anything() -> void:
	start()
	var enemy: EnfiladeEnemy = spawn("shotgunner", 5.0)
	var meddle: Callable = func(_shot: EnfiladeShot) -> void:
		director.difficulty = "hard"
		director.tables = director.tables.duplicate()
		check(director.restore(director.save()))
		enemy.archetype = "veteran"
		target.report_damage(1.0)
		spawn("sniper")
	enemy.shot_fired.connect(meddle, CONNECT_ONE_SHOT)
	await play(2.0)
	check([director.get_enemies().size(), enemy.get_field("health")], [2, 140])


# As `change_scene_to_file` does, when a shot kills the player.
func test_a_handler_may_take_the_whole_scene_out_of_the_tree() -> void:
	start()
	var enemy: EnfiladeEnemy = spawn("shotgunner", 5.0)
	var tree: SceneTree = get_tree()
	var shots: Array[Array] = record(enemy.shot_fired)
	enemy.shot_fired.connect(tree.root.remove_child.bind(self).unbind(1))
	await tree.create_timer(2.0).timeout
	check([shots.size(), director.get_enemies().size()], [1, 0])


func test_the_fight_pauses_with_the_tree() -> void:
	start()
	await play(1.0)
	get_tree().paused = true
	await play(1.0)
	get_tree().paused = false
	check(is_equal_approx(director.get_time(), 1.0))


# The editor saves any property that differs from a new node's.
func test_the_director_runs_after_the_bodies_with_no_default_for_the_editor_to_undo() -> void:
	check(ClassDB.class_get_property_default_value(&"EnfiladeDirector", &"process_physics_priority"), 0)
	start()
	check(director.process_physics_priority, 100)


func test_a_script_may_extend_a_node() -> void:
	var scripted: Scripted = Scripted.new()
	scripted.tables = load(STARTER)
	add_child(scripted)
	await play(1.0)
	check(scripted.ticks == 60 and is_equal_approx(scripted.get_time(), 1.0))


func test_a_restored_fight_goes_on_as_the_first_did() -> void:
	start()
	director.difficulty = "hard"
	spawn("rifleman", 12.0, "Other")
	var enemy: EnfiladeEnemy = spawn("veteran")
	await play(1.3)
	var saved: Dictionary = bytes_to_var(var_to_bytes(director.save()))
	var first: Array[Vector3] = await _directions(enemy)

	for child: Node in get_children():
		child.free()
	start()
	enemy = spawn("sniper", 10.0, "veteran")
	spawn("rifleman", 12.0, "Other")
	check(director.restore(saved))
	check([director.difficulty, enemy.archetype], ["hard", "veteran"])
	check(first.size() > 9)
	check(await _directions(enemy), first)


func test_a_restore_drops_those_who_are_gone_and_admits_newcomers() -> void:
	start()
	director.difficulty = "easy"
	var holder: EnfiladeEnemy = spawn("machine_gunner")
	await play(2.0)
	var saved: Dictionary = director.save()
	holder.free()
	var newcomer: EnfiladeEnemy = spawn("shotgunner", 5.0)
	check(director.restore(saved))
	await play(1.3)
	check(newcomer.get_status()["ticket"], "fire")

	check(director.restore({}), false)
	check_logged("this is not a dictionary that `save` gave")
	saved["fight"] = saved["fight"].slice(0, 40)
	check(director.restore(saved), false)
	check_logged("the saved fight cannot be restored")
	check(newcomer.get_status()["ticket"], "fire")


func test_the_overlay_shows_tickets_and_reasons() -> void:
	start()
	director.difficulty = "easy"
	spawn("machine_gunner", 5.0, "[b]Near")
	spawn("machine_gunner", 30.0, "Far")
	spawn("sniper", 10.0, "Close")
	var overlay: EnfiladeOverlay = EnfiladeOverlay.new()
	overlay.director = director
	add_child(overlay)
	await play(2.0)
	var lines: PackedStringArray = overlay.text.split("\n")
	check(lines.size(), 5)
	check(lines[1].match("[b]Near\tmachine_gunner\twinding up\tfire\t*\t100\thold"))
	check(lines[2].match("Far\tmachine_gunner\tdenied: outscored\t-\t*\t100\thold"))
	check(lines[3], "Close\tsniper\ttoo near\t-\t0.00\t5\tretreat")
	check(lines[4], "fire tickets: [b]Near")
	director.free()
	await play(0.1)
	check(overlay.text, "no director")


func _directions(enemy: EnfiladeEnemy) -> Array[Vector3]:
	var directions: Array[Vector3] = []
	enemy.shot_fired.connect(func(shot: EnfiladeShot) -> void: directions.append(shot.direction))
	await play(8.0)
	return directions.duplicate()
