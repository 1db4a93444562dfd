extends Node
## One playtest of the demo's arena as it stands, by a player who runs from wall to wall and shoots
## back. Nobody's steps depend on the fire, so everyone takes the same path under any tuning.

signal ended(tally: Tally)

const ARENA: PackedScene = preload("res://arena.tscn")

## Where he runs, as x and z, for how many seconds in all, and whether he shoots meanwhile.
const LEGS: Array[Array] = [
	[Vector2(0.0, 0.0), 2.5, false],
	[Vector2(-4.5, -2.0), 3.0, false],
	[Vector2(-1.0, 0.0), 3.0, false],
	[Vector2(6.2, -0.5), 3.5, false],
	[Vector2(2.5, -1.0), 3.5, true],
	[Vector2(3.7, -9.0), 3.5, false],
	[Vector2(0.0, -7.0), 3.0, true],
	[Vector2(-3.8, -11.0), 3.0, false],
]
const SECONDS_BETWEEN_SIDESTEPS: float = 2.5
## Long enough for a dead man's grenade to land.
const LAST_FUSE_SECONDS: float = 1.5

var _arena: Arena = ARENA.instantiate()
var _tally: Tally = Tally.new()
var _goal: Vector2
var _ticks: int = 0
var _shooters: Dictionary[EnfiladeShot, int] = {}


class Tally:
	var runs: float = 1.0
	var shots: float = 0.0
	var hits: float = 0.0
	## Those on a part of him that showed while his centre was hidden, which no recording knows of.
	var unseen_hits: float = 0.0
	var damage: float = 0.0
	## A hash of everyone's place in every tick.
	var paths: int = 0
	var metres_walked: float = 0.0
	var ticks_seen: int = 0
	var ticks_hidden: int = 0
	var recording: String


func _init(tables: EnfiladeTables, number: int, record_to: String = "", fault: String = "") -> void:
	# After the bodies move and look, and before the director does.
	process_physics_priority = 50
	var director: EnfiladeDirector = _arena.get_node(^"Director")
	director.tables = tables
	director.random_seed = number
	director.record_to = record_to
	match fault:
		"radius":
			(_arena.get_node(^"Player/Target") as EnfiladeTarget).radius *= 1.2
		"cover":
			for wall: StaticBody3D in _arena.get_node(^"Cover").get_children():
				wall.collision_layer = 0
	add_child(_arena)


func _ready() -> void:
	_arena.propagate_call(&"set_process", [false])
	for soldier: Soldier in _arena.soldiers.get_children():
		# The demo's soldiers sidestep when they are denied a ticket, and stand still to throw.
		soldier.enemy.fallback_given.disconnect(soldier._on_fallback_given)
		soldier.enemy.attack_started.disconnect(soldier._on_attack_started)
		soldier.enemy.shot_fired.connect(_note_shot.bind(soldier.enemy.get_instance_id()))
	(_arena.get_node(^"Bullets") as Bullets).player_hit.connect(_note_hit)
	_arena.player.wounded.connect(func(damage: float) -> void: _tally.damage += damage)

	for leg: Array in LEGS:
		_goal = leg[0]
		_press(&"shoot", float(leg[2]))
		await _wait(leg[1])
	for soldier: Soldier in _arena.soldiers.get_children():
		soldier.hurt(INF)
	await _wait(LAST_FUSE_SECONDS)
	for action: StringName in [&"left", &"right", &"forward", &"back", &"shoot"]:
		_press(action, 0.0)
	set_physics_process(false)
	_arena.director.record_to = ""
	_tally.recording = _arena.director.get_recording_file()
	ended.emit(_tally)


func _physics_process(delta: float) -> void:
	_ticks += 1
	var place: Vector3 = _arena.player.position
	var way: Vector2 = _goal - Vector2(place.x, place.z)
	way = way.normalized() if way.length() > 0.1 else Vector2.ZERO
	_press(&"left", -way.x)
	_press(&"right", way.x)
	_press(&"forward", -way.y)
	_press(&"back", way.y)

	var period: int = roundi(SECONDS_BETWEEN_SIDESTEPS / delta)
	for soldier: Soldier in _arena.soldiers.get_children():
		var own: int = _ticks + soldier.name.hash() % (2 * period)
		if own % period == 0:
			soldier.sidestep(1.0 if own % (2 * period) == 0 else -1.0)
		_tally.paths = hash([_tally.paths, place, soldier.position])
		_tally.metres_walked += soldier.velocity.length() * delta
		_tally.ticks_seen += int(soldier.enemy.sees_target)
		_tally.ticks_hidden += int(not soldier.enemy.sees_target)


func _note_shot(shot: EnfiladeShot, shooter: int) -> void:
	_tally.shots += float(not shot.miss)
	_shooters[shot] = shooter


func _note_hit(shot: EnfiladeShot) -> void:
	var shooter: EnfiladeEnemy = instance_from_id(_shooters[shot])
	_tally.hits += 1.0
	_tally.unseen_hits += float(shooter != null and not shooter.sees_target)


func _wait(seconds: float) -> void:
	for _tick: int in roundi(seconds * Engine.physics_ticks_per_second):
		await get_tree().physics_frame


func _press(action: StringName, strength: float) -> void:
	if strength > 0.0:
		Input.action_press(action, strength)
	else:
		Input.action_release(action)
