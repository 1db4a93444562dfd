extends "squad.gd"
## Our side: the nodes of docs/godot.md.

const KINDS: Array[String] = ["rifleman", "sniper"]


func _ready() -> void:
	var director := EnfiladeDirector.new()
	director.random_seed = 1
	# As in an exported game.
	director.watch_tables = false
	director.tables = load("res://scene.enf")
	add_child(director)


func new_target() -> Node3D:
	return EnfiladeTarget.new()


func new_enemy(kind: int) -> Node3D:
	var enemy := EnfiladeEnemy.new()
	enemy.archetype = KINDS[kind]
	enemy.shot_fired.connect(_on_shot_fired)
	return enemy


func _on_shot_fired(_shot: EnfiladeShot) -> void:
	shots += 1
