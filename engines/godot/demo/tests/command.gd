## Runs the `enfilade` command that the variable ENFILADE names, or another variable's program.


static func output(arguments: PackedStringArray, variable: String = "ENFILADE") -> String:
	var printed: Array = []
	var status: int = OS.execute(OS.get_environment(variable), arguments, printed)
	assert(status == 0, "%s %s ended with %d" % [variable.to_lower(), " ".join(arguments), status])
	return printed[0]
