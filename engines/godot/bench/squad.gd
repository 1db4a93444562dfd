extends Node3D
## What both sides have in common.

var targets: Array[Node3D] = []
var shots := 0


## What the game knows of an enemy.
class Walker:
	var node: Node3D
	var muzzle: Vector3
	var kind: int
	var target: Node3D
	var sees_target: bool
	var on_screen: bool


func add_target(target: Node3D) -> void:
	targets.append(target)
	add_child(target)


func replace(walker: Walker, enemy: Node3D) -> void:
	if walker.node:
		walker.node.free()
	walker.node = enemy
	enemy.position = walker.muzzle
	add_child(enemy)


## Both sides' enemies have these properties.
func sense(looking: Array[Walker], turning: Array[Walker]) -> void:
	for walker in turning:
		walker.node.target = walker.target
	for walker in looking:
		walker.node.sees_target = walker.sees_target
		walker.node.on_screen = walker.on_screen
