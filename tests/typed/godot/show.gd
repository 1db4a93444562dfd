extends SceneTree
## Prints typed tables for compare.py. Godot reports any row that is not freed.


func _init() -> void:
	var tables: EnfiladeTables = EnfiladeTables.new()
	tables.data = FileAccess.get_file_as_bytes(OS.get_cmdline_user_args()[0])
	var game: GameTables = GameTables.bind(tables)
	if game != null:
		print(JSON.stringify(_members(game, _table), "", false, true))
	quit(1 if game == null else 0)


func _members(owner: Object, show: Callable) -> Dictionary:
	var members: Dictionary = {}
	for property: Dictionary in owner.get_property_list():
		if property["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE:
			members[property["name"]] = show.call(owner.get(property["name"]))
	return members


func _table(table: Variant) -> Variant:
	if table is Dictionary:
		return table.values().map(_members.bind(_value))
	return _members(table, _value)


func _value(value: Variant) -> Variant:
	if value is Object:
		return value.get("name")
	if value is Dictionary:
		return value.keys().map(func(key: Variant) -> Array: return _value([key, value[key]]))
	return Array(value, TYPE_NIL, "", null).map(_value) if value is Array else value
