extends SceneTree
## Runs each `test_` method of each `_test.gd` file here.
##
##     godot --headless --fixed-fps 60 --script tests/all.gd

const Case: GDScript = preload("case.gd")
const Log: GDScript = preload("log.gd")

var _errors: Log = Log.new()
var _passed: int = 0
var _failed: int = 0


func _initialize() -> void:
	OS.add_logger(_errors)
	for file: String in DirAccess.get_files_at("res://tests"):
		if file.ends_with("_test.gd"):
			await _run_file(file)
	OS.remove_logger(_errors)
	print("%d passed, %d failed" % [_passed, _failed])
	quit(0 if _passed > 0 and _failed == 0 else 1)


func _run_file(file: String) -> void:
	var script: GDScript = load("res://tests".path_join(file))
	if not script.can_instantiate():
		_failed += 1
		return
	for method: Dictionary in script.get_script_method_list():
		var test: String = method["name"]
		if test.begins_with("test_"):
			var failures: PackedStringArray = await _run(script, test)
			print("%s %s: %s" % ["FAILED" if failures else "ok", file, test])
			for failure: String in failures:
				print("    " + failure)
			_failed += int(not failures.is_empty())
			_passed += int(failures.is_empty())


func _run(script: GDScript, test: String) -> PackedStringArray:
	await physics_frame
	var case: Case = script.new()
	case.errors = _errors
	root.add_child(case)
	await case.call(test)
	var failures: PackedStringArray = case.failures
	case.queue_free()
	await process_frame
	await process_frame
	failures += _errors.entries
	_errors.entries.clear()
	return failures
