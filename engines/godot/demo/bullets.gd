class_name Bullets
extends MultiMeshInstance3D
## Flies every shot through the physics world, and draws its tracer. Its physics priority puts it
## after the director, so a shot starts to fly in the tick that fired it.

signal player_hit(shot: EnfiladeShot)

const RANGE: float = 100.0
const TRACER_SECONDS: float = 0.5
const LIVE: Color = Color("ffb454")
const MEANT_TO_MISS: Color = Color("7fd4ff")

@export var player: Player

var _bullets: Array[Bullet] = []
var _ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.new()


class Bullet:
	var shot: EnfiladeShot
	## Seconds from its firing to the end of this tick.
	var age: float
	var flown: float = 0.0
	var is_spent: bool = false


## Stretches a mesh that is a metre long, along z, between two points.
static func beam(from: Vector3, to: Vector3) -> Transform3D:
	var stretch: Vector3 = Vector3(1.0, 1.0, from.distance_to(to))
	return Transform3D(Basis.looking_at(to - from), from.lerp(to, 0.5)).scaled_local(stretch)


func fire(shot: EnfiladeShot) -> void:
	var bullet: Bullet = Bullet.new()
	bullet.shot = shot
	bullet.age = shot.age
	_bullets.append(bullet)


func _physics_process(delta: float) -> void:
	var kept: Array[Bullet] = []
	for bullet: Bullet in _bullets:
		if not bullet.is_spent:
			_fly(bullet)
		bullet.age += delta
		if not bullet.is_spent or _fade(bullet) > 0.0:
			kept.append(bullet)
	_bullets = kept


func _process(_delta: float) -> void:
	multimesh.visible_instance_count = mini(_bullets.size(), multimesh.instance_count)
	for index: int in multimesh.visible_instance_count:
		var bullet: Bullet = _bullets[index]
		var shot: EnfiladeShot = bullet.shot
		var tip: Vector3 = shot.origin + shot.direction * maxf(bullet.flown, 0.01)
		multimesh.set_instance_transform(index, beam(shot.origin, tip))
		multimesh.set_instance_color(index, Color(MEANT_TO_MISS if shot.miss else LIVE, _fade(bullet)))


func _fade(bullet: Bullet) -> float:
	return maxf(1.0 - bullet.age / TRACER_SECONDS, 0.0)


func _fly(bullet: Bullet) -> void:
	var shot: EnfiladeShot = bullet.shot
	var from: float = bullet.flown
	var to: float = minf(shot.speed * bullet.age, RANGE)
	var wall: float = _cast(_place(shot, from), _place(shot, to), Layers.COVER | Layers.GROUND)
	to = lerpf(from, to, minf(wall, 1.0))
	var body: float = _cast(_past_player(bullet, from), _past_player(bullet, to), Layers.PLAYER)
	bullet.flown = lerpf(from, to, minf(body, 1.0))
	bullet.is_spent = is_finite(wall) or is_finite(body) or to >= RANGE
	if is_finite(body) and not shot.miss:
		player_hit.emit(shot)
		player.hurt(shot.damage)


func _place(shot: EnfiladeShot, distance: float) -> Vector3:
	return shot.origin + shot.direction * distance


# The player moves while a bullet does, but the physics world has him still, and a tick behind.
# So each end of the ray is moved by how far he really was from there, when the bullet was at it.
func _past_player(bullet: Bullet, distance: float) -> Vector3:
	var held: Transform3D = PhysicsServer3D.body_get_state(player.get_rid(), PhysicsServer3D.BODY_STATE_TRANSFORM)
	var real: Vector3 = player.position_ago(bullet.age - distance / bullet.shot.speed)
	return _place(bullet.shot, distance) + held.origin - real


# The part of the way at which it meets something, or INF.
func _cast(from: Vector3, to: Vector3, mask: int) -> float:
	if from.is_equal_approx(to):
		return INF
	_ray.from = from
	_ray.to = to
	_ray.collision_mask = mask
	var hit: Dictionary = get_world_3d().direct_space_state.intersect_ray(_ray)
	return from.distance_to(hit["position"]) / from.distance_to(to) if hit else INF
