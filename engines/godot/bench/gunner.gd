extends Node3D
## One enemy of the baseline. Its values are a rifleman's at first.

signal shot_fired(origin: Vector3, direction: Vector3)

const SIGHT_GRACE := 0.25

var nearest := 0.0
var furthest := 20.0
var recognition := 0.75
var pause := 2.0
var shot_interval := 0.1
var reload := 2.0
var spread := 0.05
var burst := 9
var magazine := 30

var target: Node3D:
	set(value):
		target = value
		_seen_for = 0.0
		_grace = 0.0
var sees_target := true
var on_screen := false
var distance := 0.0
var can_fire := false
## It has a ticket while this is above 0.
var burst_left := 0

var _grace := 0.0
var _seen_for := 0.0
var _rest := 0.0
var _next_shot := 0.0
var _spent := 0


func _physics_process(delta: float) -> void:
	distance = global_position.distance_to(target.global_position)
	_grace = SIGHT_GRACE if sees_target else _grace - delta
	_seen_for = _seen_for + delta if _grace > 0.0 else 0.0
	_rest -= delta
	can_fire = (
		_seen_for >= recognition and _rest <= 0.0 and distance >= nearest and distance <= furthest
	)
	if burst_left > 0:
		_fire(delta)


func start_burst() -> void:
	burst_left = burst
	_next_shot = 0.0


func _fire(delta: float) -> void:
	_next_shot -= delta
	if not can_fire:
		burst_left = 0
	elif _next_shot <= 0.0:
		var aim := global_position.direction_to(target.global_position)
		var error := Vector3(randf_range(-1, 1), randf_range(-1, 1), randf_range(-1, 1))
		shot_fired.emit(global_position, (aim + error * spread).normalized())
		_next_shot += shot_interval
		burst_left -= 1
		_spent += 1
		if _spent == magazine:
			_spent = 0
			burst_left = 0
			_rest = reload
	if burst_left == 0:
		_rest = maxf(_rest, pause)
		can_fire = false
