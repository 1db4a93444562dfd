extends "squad.gd"
## The baseline: each enemy counts its timers down, and the nearest who are ready get the tickets.

const Gunner := preload("gunner.gd")
const TICKETS := 2
const RESCORE_INTERVAL := 0.5
const SNIPER := {
	nearest = 25.0, furthest = 80.0, recognition = 1.5, pause = 4.0, shot_interval = 1.5,
	reload = 3.0, spread = 0.004, burst = 1, magazine = 5,
}

var _gunners: Array[Gunner] = []
var _rescore := 0.0


func new_target() -> Node3D:
	return Node3D.new()


func new_enemy(kind: int) -> Node3D:
	var gunner := Gunner.new()
	if kind == 1:
		for property: String in SNIPER:
			gunner.set(property, SNIPER[property])
	gunner.shot_fired.connect(_on_shot_fired)
	gunner.tree_exiting.connect(func() -> void: _gunners.erase(gunner))
	_gunners.append(gunner)
	return gunner


func _physics_process(delta: float) -> void:
	_rescore -= delta
	if _rescore > 0.0:
		return
	_rescore += RESCORE_INTERVAL
	var free := TICKETS
	for gunner in _gunners:
		if gunner.burst_left > 0:
			free -= 1
	for _ticket in free:
		_grant_nearest()


func _grant_nearest() -> void:
	var best: Gunner
	for gunner in _gunners:
		if gunner.can_fire and gunner.burst_left == 0:
			if not best or gunner.distance < best.distance:
				best = gunner
	if best:
		best.start_burst()


func _on_shot_fired(_origin: Vector3, _direction: Vector3) -> void:
	shots += 1
