extends Logger
## The errors and warnings in Godot's log.

var entries: PackedStringArray = []


func _log_error(
	_function: String, _file: String, _line: int, code: String, rationale: String,
	_editor_notify: bool, _error_type: int, _script_backtraces: Array[ScriptBacktrace]
) -> void:
	entries.append(code + rationale)


## Removes the first entry that has this text, and says whether there was one.
func take(text: String) -> bool:
	for index: int in entries.size():
		if text in entries[index]:
			entries.remove_at(index)
			return true
	return false
