extends EnfiladeEnemy


func _ready() -> void:
	print("health: ", get_field("health"))
	shot_fired.connect(_on_shot_fired)


func _on_shot_fired(shot: EnfiladeShot) -> void:
	print("a bullet leaves ", shot.origin, " along ", shot.direction)
