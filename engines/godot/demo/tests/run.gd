extends Node
## One run of an encounter in the demo's arena. It clears the cover, presses the player's keys,
## carries the soldiers along and ends when he dies, as the simulator's scene has it. All else is the
## demo's own code.

signal ended(tally: Tally)

const Encounter: GDScript = preload("encounter.gd")
const ARENA: PackedScene = preload("res://arena.tscn")
const SOLDIER: PackedScene = preload("res://soldier.tscn")

## The simulator's strafe goes on for between these seconds to either side of its middle.
const SWING: Vector2 = Vector2(0.8, 1.2)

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
## The aimed shots that have not hit him. Those that have passed him by the end are misses.
var _flights: Array[Flight] = []


class Flight:
	var shot: EnfiladeShot
	var fired_at: float


class Tally:
	var seconds: float
	## The aimed ones that hit or missed.
	var shots: float = 0.0
	var hits: float = 0.0
	var damage: float = 0.0
	var killed_at: float = INF


func _init(encounter: Encounter, number: int, fault: String) -> void:
	_encounter = encounter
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
		soldier.enemy.shot_fired.connect(_note_shot)
	var bullets: Bullets = _arena.get_node(^"Bullets")
	bullets.player_hit.connect(_note_hit)
	_arena.player.wounded.connect(_note_wound)
	_arena.player.died.connect(_note_death, CONNECT_ONE_SHOT)
	if _encounter.figures["player_movement"] == "strafe":
		_swing = _draw_swing()
		_turns_at = _random.randf() * (_swing + _draw_swing())
		_goes_left = _random.randf() < 0.5
		_press_key()


func _physics_process(delta: float) -> void:
	if is_finite(_tally.killed_at) or _time + delta / 2.0 > _encounter.seconds:
		_end()
		return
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


func _end() -> void:
	_tally.seconds = minf(_tally.killed_at, _time)
	for flight: Flight in _flights:
		var way: float = (_arena.player.global_position - flight.shot.origin).dot(flight.shot.direction)
		if flight.fired_at + way / flight.shot.speed <= _tally.seconds:
			_tally.shots += 1.0
	process_mode = Node.PROCESS_MODE_DISABLED
	ended.emit(_tally)


func _note_shot(shot: EnfiladeShot) -> void:
	if not shot.miss:
		var flight: Flight = Flight.new()
		flight.shot = shot
		flight.fired_at = _time - shot.age
		_flights.append(flight)


func _note_hit(shot: EnfiladeShot) -> void:
	if is_inf(_tally.killed_at):
		_flights.assign(_flights.filter(func(flight: Flight) -> bool: return flight.shot != shot))
		_tally.shots += 1.0
		_tally.hits += 1.0


func _note_wound(damage: float) -> void:
	if is_inf(_tally.killed_at):
		_tally.damage += damage


func _note_death() -> void:
	_tally.killed_at = _time - get_physics_process_delta_time() / 2.0


func _draw_swing() -> float:
	return _random.randf_range(SWING.x, SWING.y)


func _press_key() -> void:
	Input.action_press(&"left" if _goes_left else &"right")
	Input.action_release(&"right" if _goes_left else &"left")
