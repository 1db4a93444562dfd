extends SceneTree
## Plays the scene to both sides. `cargo xtask bench engines` says what it reads and prints.

const Directed := preload("directed.gd")
const Timers := preload("timers.gd")
const Squad := preload("squad.gd")

var _scene := FileAccess.get_file_as_bytes("res://scene.bin").to_float32_array()
var _other_work := PackedInt64Array()
## Sight is written in every tick, as in the demo, and not only when it changes.
var _always_looks := "--every-tick" in OS.get_cmdline_user_args()
var _last := Last.new()


## Ticks after every other node.
class Last:
	extends Node
	signal ticked

	func _physics_process(_delta: float) -> void:
		ticked.emit()


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	_other_work.resize(int(arguments[-1]) >> 3)
	_last.process_physics_priority = 1000
	root.add_child(_last)
	await physics_frame
	for _round in int(arguments[-2]):
		print("enfilade ", await _play(Directed.new()))
		print("timers ", await _play(Timers.new()))
	quit()


func _play(squad: Squad) -> String:
	root.add_child(squad)
	for _number in int(_scene[0]):
		squad.add_target(squad.new_target())
	var walkers: Array[Squad.Walker] = []
	for _number in int(_scene[1]):
		walkers.append(Squad.Walker.new())
	var frames := PackedStringArray()
	var at := 2
	while at < _scene.size():
		await physics_frame
		_other_work.fill(frames.size())
		for target in squad.targets:
			target.position = _point(at)
			at += 3
		var newcomers: Array[Squad.Walker] = []
		var turning: Array[Squad.Walker] = []
		var looking: Array[Squad.Walker] = []
		for walker in walkers:
			var is_new := _scene[at + 7] != 0.0
			var target := squad.targets[int(_scene[at + 4])]
			var sees_target := _scene[at + 5] != 0.0
			var on_screen := _scene[at + 6] != 0.0
			var has_changed := sees_target != walker.sees_target or on_screen != walker.on_screen
			if is_new or has_changed or _always_looks:
				looking.append(walker)
			if is_new or target != walker.target:
				turning.append(walker)
			walker.muzzle = _point(at)
			walker.kind = int(_scene[at + 3])
			walker.target = target
			walker.sees_target = sees_target
			walker.on_screen = on_screen
			if is_new:
				newcomers.append(walker)
			else:
				walker.node.position = walker.muzzle
			at += 8

		var started := Time.get_ticks_usec()
		for walker in newcomers:
			squad.replace(walker, squad.new_enemy(walker.kind))
		squad.sense(looking, turning)
		await _last.ticked
		frames.append("%de-6" % (Time.get_ticks_usec() - started))
	squad.queue_free()
	return "%d %s" % [squad.shots, " ".join(frames)]


func _point(at: int) -> Vector3:
	return Vector3(_scene[at], _scene[at + 1], _scene[at + 2])
