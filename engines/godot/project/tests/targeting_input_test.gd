extends "stage.gd"

var system: TargetingSystem = add(TargetingSystem.new())
var middle := thing("middle", Vector3(0, 0, -5))
var west := thing("west", Vector3(-5, 0, -10))
var east := thing("east", Vector3(6, 0, -12))
var high := thing("high", Vector3(0, 9, -25))


func test_tab_laps_from_the_nearest_and_shift_tab_goes_back() -> void:
	await frames()
	same(system.soft_target, middle)
	for expected: Targetable in [middle, west, east, high, middle]:
		await key(KEY_TAB)
		same(system.target, expected)
	await key(KEY_TAB, true)
	same(system.target, high)


func test_signals_tell_the_story_to_the_system_and_the_targets() -> void:
	await frames()
	listen(system, ["target_changed", "acquired", "lost", "interacted"])
	listen(middle, ["targeted", "untargeted", "interacted"], "middle ")
	await key(KEY_F)
	heard(
		["middle targeted", "target_changed middle nobody", "acquired middle", "interacted middle", "middle interacted"]
	)
	await key(KEY_Q)
	heard(["middle untargeted", "target_changed west middle"])
	await key(KEY_ESCAPE)
	heard(["target_changed nobody west", "lost west cleared"])


func test_a_gamepad_does_everything() -> void:
	await frames()
	for step: Array in [
		[JOY_BUTTON_RIGHT_SHOULDER, middle],
		[JOY_BUTTON_RIGHT_SHOULDER, west],
		[JOY_BUTTON_LEFT_SHOULDER, middle],
		[JOY_BUTTON_DPAD_LEFT, west],
		[JOY_BUTTON_B, null],
		[JOY_BUTTON_RIGHT_STICK, middle],
	]:
		await button(step[0])
		same(system.target, step[1])
	listen(system, ["interacted"])
	await button(JOY_BUTTON_A)
	heard(["interacted middle"])


func test_a_scan_crosses_the_screen_and_wraps() -> void:
	system.wrap_scan = true
	high.hide()
	await frames()
	for expected: Targetable in [middle, east, west]:
		await key(KEY_E)
		same(system.target, expected)
	system.wrap_scan = false
	await button(JOY_BUTTON_DPAD_LEFT)
	same(system.target, west)


func test_a_held_stick_flicks_once() -> void:
	await frames()
	system.target = west
	await tilt(JOY_AXIS_RIGHT_X, 0.2)
	same(system.target, west)
	await tilt(JOY_AXIS_RIGHT_X, 1.0)
	await seconds(1.0)
	same(system.target, middle)
	await tilt(JOY_AXIS_RIGHT_X, 0.0)
	await tilt(JOY_AXIS_RIGHT_Y, -1.0)
	await tilt(JOY_AXIS_RIGHT_Y, 0.0)
	same(system.target, high)
	await key(KEY_K)
	same(system.target, middle)
	system.target = west
	system.flick(Vector2.RIGHT)
	system.flick(Vector2.RIGHT)
	same(system.target, east)


func test_the_stick_can_be_left_to_the_camera_while_there_is_no_target() -> void:
	system.flick_needs_target = true
	await frames()
	await tilt(JOY_AXIS_RIGHT_X, 1.0)
	await tilt(JOY_AXIS_RIGHT_X, 0.0)
	same(system.target, null)


func test_a_click_or_a_tap_forgives_a_miss_within_its_reach() -> void:
	await frames()
	await click(pixel_of(east) + Vector2(60, 50))
	same(system.target, east)
	await touch(pixel_of(west), true)
	await touch(pixel_of(west), false)
	same(system.target, west)
	system.click_reach = 30.0
	system.click_clears = true
	await click(Vector2(20, 700))
	same(system.target, null)


func test_input_that_the_ui_took_targets_nothing() -> void:
	var field: LineEdit = add(LineEdit.new())
	field.position = CENTRE - Vector2(50, 15)
	field.size = Vector2(100, 30)
	await frames()
	await click(CENTRE)
	await touch(CENTRE, true)
	await touch(CENTRE, false)
	same([field.has_focus(), system.target], [true, null])
	field.hide()
	await click(CENTRE)
	same(system.target, middle)


func test_an_action_of_the_games_own_on_a_trigger_steps_once_for_a_pull() -> void:
	var trigger := InputEventJoypadMotion.new()
	trigger.axis = JOY_AXIS_TRIGGER_RIGHT
	trigger.axis_value = 1.0
	InputMap.add_action(&"cycle")
	InputMap.action_add_event(&"cycle", trigger)
	system.action_next = &"cycle"
	await frames()
	await key(KEY_TAB)
	same(system.target, null)
	for pull: float in [0.6, 0.8, 1.0, 0.0, 0.9, 0.0]:
		await tilt(JOY_AXIS_TRIGGER_RIGHT, pull)
	same(system.target, west)
	InputMap.erase_action(&"cycle")


func test_a_paused_game_takes_no_input() -> void:
	await frames()
	get_tree().paused = true
	await key(KEY_TAB)
	get_tree().paused = false
	await frames()
	same(system.target, null)


func test_tab_still_targets_after_a_click_on_the_hud_but_a_menu_keeps_it() -> void:
	var hud: Control = add(Control.new())
	var buttons: Array[Button] = [Button.new(), Button.new()]
	for each: Button in buttons:
		hud.add_child(each)
	buttons[0].size = Vector2(100, 40)
	buttons[1].position.y = 50.0
	await frames()
	await click(Vector2(20, 20))
	same(buttons[0].has_focus(), true)
	for expected: Targetable in [middle, west]:
		await key(KEY_TAB)
		same(system.target, expected)
	buttons[0].grab_focus()
	await key(KEY_TAB)
	same([system.target, buttons[1].has_focus()], [west, true])


func test_a_tap_clicks_once() -> void:
	system.click_clears = true
	await frames()
	# A second click would find the first target gone, and take the next.
	system.acquired.connect(func(target: Targetable) -> void: target.enabled = false)
	var emulated := InputEventMouseButton.new()
	emulated.device = InputEvent.DEVICE_ID_EMULATION
	emulated.button_index = MOUSE_BUTTON_LEFT
	emulated.pressed = true
	emulated.position = pixel_of(east)
	await touch(pixel_of(east), true)
	get_viewport().push_input(emulated)
	await touch(pixel_of(east), false)
	same(system.target, east)


func test_the_circle_of_a_click_counts_whatever_its_reach() -> void:
	system.click_reach = 1.0
	await frames()
	var beside := camera.unproject_position(Vector3(0.5, 0, -4.5)) + Vector2(15, 0)
	system.click(beside)
	same(system.target, middle)
	system.clear()
	system.click_radius = 5.0
	system.click(beside)
	same(system.target, null)


func test_nearest_can_take_one_behind_the_player() -> void:
	var lurker := thing("lurker", Vector3(0, 0, 2))
	await frames()
	system.nearest()
	same(system.target, middle)
	system.off_screen_range = 3.0
	system.nearest()
	same(system.target, lurker)
