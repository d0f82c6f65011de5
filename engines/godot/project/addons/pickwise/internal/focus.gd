extends RefCounted
## Keeps a click on the HUD from taking Tab away.
##
## A click gives a button the focus, and Tab then only moves that on. Focus that came from keys or a script, as in a
## menu, and that of a text field, is left alone.

var _clicked: Control


func watch(viewport: Viewport) -> void:
	if not viewport.gui_focus_changed.is_connected(_on_focus_changed):
		viewport.gui_focus_changed.connect(_on_focus_changed)


## Takes in a press of one of the player's actions, before the UI has had its turn.
func make_way_for(event: InputEvent) -> void:
	var moves_focus := event.is_action_pressed(&"ui_focus_next") or event.is_action_pressed(&"ui_focus_prev")
	if moves_focus and is_instance_valid(_clicked) and _clicked.has_focus():
		_clicked.release_focus()


func _on_focus_changed(control: Control) -> void:
	var takes_text := control is LineEdit or control is TextEdit
	_clicked = control if Input.get_mouse_button_mask() and not takes_text else null
