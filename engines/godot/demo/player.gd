class_name Player
extends CharacterBody3D
## Runs on the keyboard, and is back at full health as soon as he dies.

signal wounded(damage: float)
signal died

@export var speed: float = 5.0
@export var full_health: float = 100.0

@onready var health: float = full_health
@onready var target: EnfiladeTarget = $Target
@onready var camera: Camera3D = $Camera


func _physics_process(_delta: float) -> void:
	var stick: Vector2 = Input.get_vector(&"left", &"right", &"forward", &"back")
	velocity = Vector3(stick.x, 0.0, stick.y) * speed
	move_and_slide()


## Where he was, this many seconds ago within the present tick.
func position_ago(seconds: float) -> Vector3:
	return global_position - get_real_velocity() * seconds


func hurt(damage: float) -> void:
	target.report_damage(damage)
	wounded.emit(damage)
	health -= damage
	if health <= 0.0:
		health = full_health
		died.emit()
