class_name Grenades
extends Node3D
## Shows each grenade from its throw until it lands. One outlasts its thrower, so this listens to
## the director.

const RING: Mesh = preload("res://ring.tres")
const ARC_HEIGHT: float = 3.0

var game: GameTables

var _ball: SphereMesh = SphereMesh.new()


func _ready() -> void:
	_ball.radius = 0.12
	_ball.height = 0.24


func _on_attack_thrown(attack: String, point: Vector3, fuse: float, enemy: EnfiladeEnemy, _target: EnfiladeTarget) -> void:
	var grenade: MeshInstance3D = _add_mesh(_ball)
	var from: Vector3 = enemy.global_position if enemy else point
	var to: Vector3 = Vector3(point.x, _ball.radius, point.z)
	var fly: Callable = func(part: float) -> void:
		grenade.global_position = from.lerp(to, part) + Vector3.UP * ARC_HEIGHT * sin(PI * part)
	fly.call(0.0)
	var flight: Tween = create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	flight.tween_method(fly, 0.0, 1.0, fuse)
	flight.finished.connect(grenade.queue_free)

	var radius: Variant = game.attacks[attack].blast_radius
	if radius != null:
		var ring: MeshInstance3D = _add_mesh(RING)
		ring.global_position = Vector3(point.x, 0.02, point.z)
		ring.scale = Vector3(radius, 1.0, radius)
		flight.finished.connect(ring.queue_free)


func _add_mesh(mesh: Mesh) -> MeshInstance3D:
	var instance: MeshInstance3D = MeshInstance3D.new()
	instance.mesh = mesh
	add_child(instance)
	return instance
