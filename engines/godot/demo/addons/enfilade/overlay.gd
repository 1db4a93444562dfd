class_name EnfiladeOverlay
extends Label
## Shows who holds each pool's tickets, and why the others are not firing.

## The fight to show: an EnfiladeDirector or an EnfiladeDirector2D.
@export_custom(PROPERTY_HINT_NODE_TYPE, "EnfiladeDirector,EnfiladeDirector2D") var director: Node

const _HEADINGS: PackedStringArray = ["enemy", "archetype", "state", "ticket", "score", "rounds", "advice"]
const _GUTTER: float = 16.0


func _process(_delta: float) -> void:
	if not is_visible_in_tree():
		return
	if not is_instance_valid(director):
		text = "no director"
		return

	var rows: Array[PackedStringArray] = [_HEADINGS]
	var holders: Dictionary[String, Array] = {}
	for enemy: Node in director.call(&"get_enemies"):
		var status: Dictionary = enemy.call(&"get_status")
		var pool: String = status["ticket"]
		rows.append(_row(enemy, status))
		if pool:
			var names: Array = holders.get_or_add(pool, [])
			names.append(_name_of(enemy))

	_fit_columns(rows)
	var lines: PackedStringArray = []
	for row: PackedStringArray in rows:
		lines.append("\t".join(row))
	holders.sort()
	for pool: String in holders:
		lines.append("%s tickets: %s" % [pool, ", ".join(holders[pool])])
	text = "\n".join(lines)


func _row(enemy: Node, status: Dictionary) -> PackedStringArray:
	var state: String = status["state"]
	if status["denial"]:
		state += ": %s" % status["denial"]
	if status["suppressing"]:
		state += ", suppressing"
	var names: PackedStringArray = enemy.call(&"get_modifiers")
	names.insert(0, status["stand_in"])
	return [
		_name_of(enemy),
		"+".join(names),
		state.replace("_", " "),
		status["ticket"] if status["ticket"] else "-",
		"%.2f" % status["score"],
		str(status["rounds_left"]),
		status["advice"],
	]


# The node at a muzzle has the same name in every enemy, so the body's says more.
func _name_of(enemy: Node) -> String:
	var body: Node = enemy.owner
	return enemy.name if body == null or body.is_ancestor_of(director) else body.name


# Columns only widen, so that the table keeps still.
func _fit_columns(rows: Array[PackedStringArray]) -> void:
	var font: Font = get_theme_font(&"font")
	var font_size: int = get_theme_font_size(&"font_size")
	if label_settings:
		font = label_settings.font if label_settings.font else font
		font_size = label_settings.font_size
	var widths: PackedFloat32Array = tab_stops
	widths.resize(_HEADINGS.size())
	for row: PackedStringArray in rows:
		for column: int in row.size():
			var width: float = font.get_string_size(row[column], HORIZONTAL_ALIGNMENT_LEFT, -1, font_size).x
			widths[column] = maxf(widths[column], width + _GUTTER)
	tab_stops = widths
