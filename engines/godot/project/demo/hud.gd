extends CanvasLayer
## The target's name, the last line spoken, and the controls.

signal zones_toggled(shown: bool)

@onready var _target: Label = $Target
@onready var _line: Label = $Line
@onready var _crosshair: Label = $Crosshair
@onready var _zones: Button = $Zones
@onready var _silence: Timer = $Silence


func _ready() -> void:
	_zones.toggled.connect(zones_toggled.emit)
	_silence.timeout.connect(_line.hide)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"show_zones"):
		_zones.button_pressed = not _zones.button_pressed


func show_target(target: Targetable) -> void:
	_target.visible = target != null
	_target.text = target.get_body().get(&"title") if target else ""


func show_hover(thing: Pickable) -> void:
	Input.set_default_cursor_shape(
		Input.CURSOR_POINTING_HAND if thing and thing is not PickCloud else Input.CURSOR_ARROW
	)


func show_aim(is_on_target: bool) -> void:
	_crosshair.modulate = Color(1.0, 0.25, 0.2) if is_on_target else Color.WHITE


func say(line: String) -> void:
	_line.text = line
	_line.show()
	_silence.start()
