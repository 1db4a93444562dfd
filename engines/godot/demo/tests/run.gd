extends Node
## One run of an encounter in the demo's arena. It clears the cover, presses the player's keys and
## carries the soldiers along, as the simulator's scene has it. All else is the demo's own code.

signal ended(tally: Tally)

const Encounter: GDScript = preload("encounter.gd")
const ARENA: PackedScene = preload("res://arena.tscn")
const SOLDIER: PackedScene = preload("res://soldier.tscn")

## The simulator's strafe goes on for between these seconds to either side of its middle.
const SWING: Vector2 = Vector2(0.8, 1.2)
## Long enough for what is in flight at the end to land.
const LAST_FLIGHT_SECONDS: float = 0.25

var _encounter: Encounter
var _arena: Arena = ARENA.instantiate()
var _tally: Tally = Tally.new()
var _random: RandomNumberGenerator = RandomNumberGenerator.new()
## The fight starts when the first tick has reported everyone's place.
var _ticks: int = -1
var _time: float
var _turns_at: float = INF
var _swing: float
var _goes_left: bool


class Tally:
	var seconds: float
	var shots: float = 0.0
	var hits: float = 0.0
	var damage: float = 0.0
	var killed_at: float = INF


func _init(encounter: Encounter, number: int, fault: String) -> void:
	_encounter = encounter
	_tally.seconds = encounter.seconds
	_random.seed = hash(number)
	# After the bodies move, and before the director looks.
	process_physics_priority = 50

	var director: EnfiladeDirector = _arena.get_node(^"Director")
	director.random_seed = number
	director.difficulty = encounter.figures["difficulty"] if encounter.figures["difficulty"] else ""
	var player: Player = _arena.get_node(^"Player")
	player.speed = encounter.number("player_speed")
	player.full_health = encounter.number("player_health")
	var capsule: CapsuleShape3D = CapsuleShape3D.new()
	capsule.radius = encounter.number("player_radius")
	capsule.height = encounter.number("player_height")
	(player.get_node(^"Shape") as CollisionShape3D).shape = capsule
	var target: EnfiladeTarget = player.get_node(^"Target")
	target.radius = capsule.radius
	target.height = capsule.height
	match fault:
		"radius":
			capsule.radius *= 1.1
		"lag":
			director.process_physics_priority = -1

	_arena.get_node(^"Cover").free()
	var soldiers: Node = _arena.get_node(^"Soldiers")
	for soldier: Node in soldiers.get_children():
		soldier.free()
	for index: int in encounter.figures["enemies"].size():
		var soldier: Soldier = SOLDIER.instantiate()
		soldier.archetype = encounter.figures["enemies"][index]["archetype"]
		soldier.position = player.position + encounter.offset(index)
		soldiers.add_child(soldier)
	add_child(_arena)


func _ready() -> void:
	_arena.propagate_call(&"set_process", [false])
	for soldier: Soldier in _arena.soldiers.get_children():
		soldier.move_speed = 0.0
		soldier.enemy.shot_fired.connect(func(_shot: EnfiladeShot) -> void: _tally.shots += 1.0)
	var bullets: Bullets = _arena.get_node(^"Bullets")
	bullets.player_hit.connect(func() -> void: _tally.hits += 1.0)
	_arena.player.wounded.connect(func(damage: float) -> void: _tally.damage += damage)
	_arena.player.died.connect(_note_death, CONNECT_ONE_SHOT)
	if _encounter.figures["player_movement"] == "strafe":
		_swing = _draw_swing()
		_turns_at = _random.randf() * (_swing + _draw_swing())
		_goes_left = _random.randf() < 0.5
		_press_key()


func _physics_process(delta: float) -> void:
	_ticks += 1
	_time = _ticks * delta
	for index: int in _arena.soldiers.get_child_count():
		var soldier: Soldier = _arena.soldiers.get_child(index)
		var post: Vector3 = _arena.player.global_position + _encounter.offset(index)
		soldier.global_position += post - soldier.enemy.global_position
	if _time + delta / 2.0 >= _turns_at:
		var back: float = _swing
		_swing = _draw_swing()
		_turns_at += back + _swing
		_goes_left = not _goes_left
		_press_key()
	if _time > _tally.seconds + delta / 2.0:
		_arena.director.process_mode = Node.PROCESS_MODE_DISABLED
	if _time > _tally.seconds + LAST_FLIGHT_SECONDS:
		set_physics_process(false)
		ended.emit(_tally)


func _note_death() -> void:
	_tally.killed_at = _time - get_physics_process_delta_time() / 2.0


func _draw_swing() -> float:
	return _random.randf_range(SWING.x, SWING.y)


func _press_key() -> void:
	Input.action_press(&"left" if _goes_left else &"right")
	Input.action_release(&"right" if _goes_left else &"left")
