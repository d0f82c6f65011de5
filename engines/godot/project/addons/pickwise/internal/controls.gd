extends RefCounted
## Reads one player's input events as targeting actions.

## The input action of each of the core's actions.
var buttons := {}
## The input actions of a flick: left, right, down and up.
var flicks: Array[StringName] = []

var _tilts: Array[float] = [0.0, 0.0, 0.0, 0.0]
## The actions that an axis holds down. An axis sends an event for each step of its travel.
var _held := {}


## Where the stick is, x right and y up.
func stick() -> Vector2:
	return Vector2(_tilts[1] - _tilts[0], _tilts[3] - _tilts[2]).limit_length()


## Takes in a release. The UI may swallow one, so this is given every event.
func let_go(event: InputEvent) -> void:
	for side in flicks.size():
		if _is(event, flicks[side]):
			_tilts[side] = minf(_tilts[side], event.get_action_strength(flicks[side]))
	for action: StringName in _held.keys():
		if _is(event, action) and not event.is_action_pressed(action):
			_held.erase(action)


## Takes in that nothing is held any more.
func let_go_of_all() -> void:
	_tilts.fill(0.0)
	_held.clear()


## Whether an event is one of the player's actions.
func has(event: InputEvent) -> bool:
	return buttons.values().any(func(action: StringName) -> bool: return _is(event, action))


## The core's action that an event asks for, or an empty string.
func read(event: InputEvent) -> String:
	var pushed := false
	for side in flicks.size():
		if _is(event, flicks[side]):
			_tilts[side] = event.get_action_strength(flicks[side])
			pushed = pushed or event.is_action_pressed(flicks[side])
	# A key may be down and up within a frame. A stick waits for the frame, when both of its axes are in.
	if pushed and event is not InputEventJoypadMotion:
		return "flick"
	# Shift+Tab is also Tab, so an exact match goes first.
	for exactly: bool in [true, false]:
		for wish: String in buttons:
			var action: StringName = buttons[wish]
			if _is(event, action) and event.is_action_pressed(action, false, exactly):
				return wish if _is_fresh(event, action) else ""
	return ""


func _is_fresh(event: InputEvent, action: StringName) -> bool:
	if event is not InputEventJoypadMotion:
		return true
	var fresh := not _held.has(action)
	_held[action] = true
	return fresh


func _is(event: InputEvent, action: StringName) -> bool:
	return InputMap.has_action(action) and event.is_action(action)
