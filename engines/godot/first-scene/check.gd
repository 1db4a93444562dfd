extends SceneTree
## Passes if the scene's enemy fires, and the overlay says so.


func _initialize() -> void:
	var main: Node = load("res://main.tscn").instantiate()
	root.add_child(main)
	create_timer(5.0).timeout.connect(quit.bind(1))
	await main.get_node(^"Enemy").shot_fired
	await create_timer(0.1).timeout
	var is_shown: bool = "Enemy\trifleman\tfiring" in main.get_node(^"Overlay").text
	print("the first scene %s" % ("plays" if is_shown else "has no overlay"))
	quit(0 if is_shown else 1)
