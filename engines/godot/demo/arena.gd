class_name Arena
extends Node3D
## Introduces the soldiers to the player, deals their blows and blasts, and lets him shoot back.

const PLAYER_DAMAGE_PER_SECOND: float = 50.0

var _deaths: int = 0

@onready var director: EnfiladeDirector = $Director
@onready var player: Player = $Player
@onready var soldiers: Node3D = $Soldiers
@onready var _bullets: Bullets = $Bullets
@onready var _caption: Label = $Caption


func _ready() -> void:
	for soldier: Soldier in soldiers.get_children():
		soldier.player = player
		soldier.bullets = _bullets
		soldier.enemy.target = player.target
	_bind_tables()
	director.tables_changed.connect(_bind_tables)


func _bind_tables() -> void:
	var game: GameTables = GameTables.bind(director.tables)
	# After a hot reload that changed a field's type, the old rows stay.
	if game == null:
		return
	($Grenades as Grenades).game = game
	for soldier: Soldier in soldiers.get_children():
		soldier.game = game
		soldier.read_tables()


func _physics_process(delta: float) -> void:
	var victim: Soldier = _nearest_in_sight() if Input.is_action_pressed(&"shoot") else null
	if victim:
		victim.hurt(PLAYER_DAMAGE_PER_SECOND * delta)


func _process(_delta: float) -> void:
	var keys: String = "WASD: run\nSpace: shoot the nearest in sight"
	_caption.text = "Health %d, deaths %d\n%s" % [player.health, _deaths, keys]


func _nearest_in_sight() -> Soldier:
	var nearest: Soldier = null
	var least: float = INF
	for soldier: Soldier in soldiers.get_children():
		var distance: float = soldier.global_position.distance_to(player.global_position)
		if soldier.enemy.sees_target and distance < least:
			nearest = soldier
			least = distance
	return nearest


# The director's signal and not the soldier's, since a grenade may outlast its thrower.
func _on_attack_landed(
	_attack: String, damage: float, point: Vector3, blast_radius: float, _enemy: EnfiladeEnemy, _target: EnfiladeTarget
) -> void:
	if player.global_position.distance_to(point) <= blast_radius:
		player.hurt(damage)


func _on_player_died() -> void:
	_deaths += 1
