## Runs the `enfilade` command that the variable ENFILADE names.


static func output(arguments: PackedStringArray) -> String:
	var printed: Array = []
	var status: int = OS.execute(OS.get_environment("ENFILADE"), arguments, printed)
	assert(status == 0, "enfilade %s ended with %d" % [" ".join(arguments), status])
	return printed[0]
