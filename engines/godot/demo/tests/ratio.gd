## A figure of Godot's runs that is one total over another, such as hits over shots.

## In standard errors. Chance takes one figure in a thousand beyond it.
const TOLERANCE: float = 3.3

var value: float

var _error: float


# The pellets of a run hit and miss together, so the error comes from the scatter between runs.
func _init(runs: Array, part: StringName, whole: StringName) -> void:
	var parts: float = 0.0
	var wholes: float = 0.0
	for run: Object in runs:
		parts += run.get(part)
		wholes += run.get(whole)
	value = parts / wholes
	var squares: float = 0.0
	for run: Object in runs:
		squares += (run.get(part) - value * run.get(whole)) ** 2
	_error = sqrt(squares * runs.size() / (runs.size() - 1)) / wholes


## Prints it beside one of the simulator's figures, and gives the gap in standard errors.
func compare(figures: Dictionary, figure: String) -> float:
	var expected: float = figures[figure]
	var interval: Array = figures["intervals"][figure]
	var simulated_error: float = (interval[1] - interval[0]) / (2.0 * 1.96)
	var gap: float = (value - expected) / sqrt(_error ** 2 + simulated_error ** 2)
	print("  %-20s Godot %7.4f ± %.4f   sim %7.4f   z %+.1f" % [figure, value, _error, expected, gap])
	return gap
