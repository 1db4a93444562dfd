class_name Soldier
extends CharacterBody3D
## The game's side of an enemy: it looks, walks as advised, and acts on the signals.

const SIDESTEP_SECONDS: float = 0.6
const CALM: Color = Color("7d8796")
const HAS_TICKET: Color = Color("ff6a3d")
const WARNING: Color = Color("ffd23d")

@export var archetype: String = GameTables.ArchetypeNames.RIFLEMAN
@export var modifiers: PackedStringArray = []

var player: Player
var bullets: Bullets
var game: GameTables
var health: float
var move_speed: float

var _advice: String = "hold"
var _sidestep: float = 0.0
var _is_attacking: bool = false
var _is_warning: bool = false

@onready var enemy: EnfiladeEnemy = $Muzzle
@onready var _paint: StandardMaterial3D = ($Body as MeshInstance3D).material_override
@onready var _tag: Label3D = $Tag
@onready var _laser: MeshInstance3D = $Laser
@onready var _blast: MeshInstance3D = $Blast


# Before its children enter, so that the muzzle joins the fight as this archetype.
func _enter_tree() -> void:
	($Muzzle as EnfiladeEnemy).archetype = archetype
	($Muzzle as EnfiladeEnemy).starting_modifiers = modifiers


func _ready() -> void:
	_tag.text = name
	health = enemy.get_scaled_field(GameTables.FieldNames.HEALTH)
	read_tables()


func read_tables() -> void:
	move_speed = enemy.get_scaled_field(GameTables.FieldNames.MOVE_SPEED)


func _physics_process(delta: float) -> void:
	look_at(player.global_position)
	_walk(delta)
	var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(
		global_position, player.global_position, Layers.COVER
	)
	enemy.sees_target = get_world_3d().direct_space_state.intersect_ray(ray).is_empty()
	enemy.on_screen = player.camera.is_position_in_frustum(global_position)


func _process(_delta: float) -> void:
	var aim: Vector3 = enemy.get_aim_point()
	_laser.visible = _is_warning and aim.is_finite() and not aim.is_equal_approx(enemy.global_position)
	if _laser.visible:
		_laser.global_transform = Bullets.beam(enemy.global_position, aim)
	if _blast.visible and aim.is_finite():
		_blast.global_position = Vector3(aim.x, 0.02, aim.z)


func hurt(damage: float) -> void:
	health -= damage
	if health <= 0.0:
		queue_free()


## To its right with 1, and to its left with -1.
func sidestep(side: float) -> void:
	_sidestep = SIDESTEP_SECONDS * side


func _walk(delta: float) -> void:
	var way: Vector3 = basis.x * signf(_sidestep)
	_sidestep = move_toward(_sidestep, 0.0, delta)
	match _advice:
		"advance":
			way -= basis.z
		"retreat":
			way += basis.z
	velocity = Vector3.ZERO if _is_attacking else way.slide(Vector3.UP).normalized() * move_speed
	if velocity:
		move_and_slide()


func _on_advice_changed(advice: String) -> void:
	_advice = advice


func _on_fallback_given(task: String) -> void:
	if task in ["reposition", "circle"]:
		sidestep(1.0 if randf() < 0.5 else -1.0)


func _on_ticket_granted(_pool: String) -> void:
	_paint.albedo_color = HAS_TICKET


func _on_windup_started(_seconds: float) -> void:
	_is_warning = true
	_paint.albedo_color = WARNING


func _on_shot_fired(shot: EnfiladeShot) -> void:
	if _is_warning:
		_is_warning = false
		_paint.albedo_color = HAS_TICKET
	bullets.fire(shot)


func _on_ticket_released(_pool: String, _cut_short: String) -> void:
	_is_warning = false
	_paint.albedo_color = CALM


func _on_attack_started(attack: String) -> void:
	_is_attacking = true
	_is_warning = game.attacks[attack].weapon != null
	var radius: Variant = game.attacks[attack].blast_radius
	if radius != null:
		_blast.scale = Vector3(radius, 1.0, radius)
		_blast.show()


# From here on, `grenades.gd` shows it.
func _on_attack_thrown(_attack: String, _point: Vector3, _fuse: float) -> void:
	_blast.hide()


func _on_attack_ended(_attack: String, _cut_short: String) -> void:
	_is_attacking = false
	_blast.hide()
