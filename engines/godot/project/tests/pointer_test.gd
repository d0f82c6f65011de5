extends "stage.gd"

const SIGNALS: Array[String] = [
	"hover_entered", "hover_exited", "pressed", "released", "clicked", "dragged", "cancelled"
]

var pointer: PickPointer = add(PickPointer.new())
var coin := thing("coin", Vector3(0, 0, -10), Vector3.ONE * 0.1)
var gem := thing("gem", Vector3(4, 0, -10), Vector3.ONE * 0.1)


func _ready() -> void:
	listen(pointer, SIGNALS)


func test_the_mouse_hovers_and_clicks_a_thing_that_it_misses() -> void:
	listen(coin, ["hover_entered", "hover_exited", "clicked"], "coin ")
	await frames()
	await click(CENTRE + Vector2(20, 15))
	heard(
		[
			"hover_entered coin",
			"coin hover_entered",
			"pressed coin",
			"released coin",
			"clicked coin",
			"coin clicked coin"
		]
	)
	near(pointer.hover.position, Vector3(0.05, -0.05, -9.95), 0.01)
	await move_mouse(Vector2(10, 10))
	heard(["hover_exited coin", "coin hover_exited"])


func test_a_weight_draws_the_pointer() -> void:
	gem.get_body().position.x = 1.0
	await frames()
	await move_mouse(pixel_of(coin).lerp(pixel_of(gem), 0.495))
	same(pointer.hover.node, coin)
	gem.weight = 1000.0
	await move_mouse(Vector2(10, 10))
	await move_mouse(pixel_of(coin).lerp(pixel_of(gem), 0.495))
	same(pointer.hover.node, gem)


func test_the_ui_takes_hovers_and_clicks_but_a_drag_ends_over_it() -> void:
	var panel: Button = add(Button.new())
	panel.position = pixel_of(gem) - Vector2(50, 50)
	panel.size = Vector2(100, 100)
	await frames()
	await click(pixel_of(gem))
	heard([])
	await move_mouse(CENTRE)
	await hold_mouse(CENTRE, true)
	await move_mouse(pixel_of(gem))
	await hold_mouse(pixel_of(gem), false)
	same(story.slice(0, 3), ["hover_entered coin", "pressed coin", "dragged coin"])
	same(["released coin" in story, "clicked coin" in story, pointer.hover], [true, false, null])


func test_a_tap_clicks_once_and_a_second_finger_is_ignored() -> void:
	await frames()
	await touch(CENTRE + Vector2(44, 0), true)
	await touch(pixel_of(gem), true, 1)
	await touch(pixel_of(gem), false, 1)
	await touch(CENTRE + Vector2(44, 0), false)
	heard(["hover_entered coin", "pressed coin", "released coin", "clicked coin", "hover_exited coin"])


func test_dwell_clicks_without_a_button() -> void:
	pointer.dwell = 0.5
	await frames()
	await move_mouse(CENTRE)
	await seconds(0.25)
	near(pointer.dwell_progress, 0.5, 0.1)
	await seconds(1.0)
	same(story.count("clicked coin"), 1)


func test_a_thing_freed_while_it_is_pressed_cancels_the_press() -> void:
	pointer.pressed.connect(func(hit: PickHit) -> void: hit.node.get_parent().free())
	await frames()
	await click(CENTRE)
	heard(["hover_entered coin", "pressed coin", "cancelled nobody", "hover_exited nobody"])


func test_a_wall_or_a_missing_camera_ends_the_hover() -> void:
	await frames()
	await move_mouse(CENTRE)
	wall(Vector3(0, 0, -5), Vector3.ONE)
	await frames()
	await move_mouse(pixel_of(gem))
	camera.free()
	await frames()
	heard(["hover_entered coin", "hover_exited coin", "hover_entered gem", "hover_exited gem"])


func test_an_xr_controller_points_clicks_and_loses_tracking() -> void:
	var tracker := XRControllerTracker.new()
	tracker.name = &"right_hand"
	XRServer.add_tracker(tracker)
	var controller := XRController3D.new()
	controller.tracker = &"right_hand"
	add(controller, add(XROrigin3D.new()))
	pointer.reparent(controller)
	var askew := Transform3D(Basis(Vector3.UP, deg_to_rad(-18.0)))
	tracker.set_pose(&"default", askew, Vector3.ZERO, Vector3.ZERO, XRPose.XR_TRACKING_CONFIDENCE_HIGH)
	await seconds(0.3)
	for down: bool in [true, false]:
		tracker.set_input(&"trigger_click", down)
		await frames()
	heard(["hover_entered gem", "pressed gem", "released gem", "clicked gem"])
	var laser: MeshInstance3D = pointer.find_children("*", "MeshInstance3D", false, false)[0]
	near(laser.mesh.get_aabb().size, Vector3(4, 0, 10), 0.1)
	pointer.confirm(gem)
	same(pointer.learned_offset.x > 0.0, true)
	tracker.invalidate_pose(&"default")
	await seconds(0.5)
	heard(["hover_exited gem"])
	XRServer.remove_tracker(tracker)


func test_a_ray_is_pressed_and_stepped_by_script() -> void:
	pointer.source = PickPointer.Source.RAY
	gem.get_body().position = Vector3(0, 0, -12)
	await frames()
	pointer.step()
	pointer.press()
	pointer.release()
	heard(
		["hover_entered coin", "hover_exited coin", "hover_entered gem", "pressed gem", "released gem", "clicked gem"]
	)


func test_a_room_around_the_camera_comes_last_and_range_goes_by_the_nearest_part() -> void:
	thing("room", Vector3(0, 0, -1), Vector3.ONE * 60.0)
	var beam := thing("beam", Vector3(0, 0, -6), Vector3(0.2, 0.2, 6))
	pointer.max_range = 4.0
	await frames()
	await move_mouse(CENTRE)
	same(pointer.hover.node, beam)


func test_reach_is_in_pixels_of_the_screen_however_the_game_is_stretched() -> void:
	var window := get_window()
	var before := [window.content_scale_mode, window.content_scale_size]
	for mode: Window.ContentScaleMode in [Window.CONTENT_SCALE_MODE_VIEWPORT, Window.CONTENT_SCALE_MODE_CANVAS_ITEMS]:
		window.content_scale_mode = mode
		window.content_scale_size = Vector2i(320, 180)
		await frames()
		await move_mouse(CENTRE + Vector2(0, 36))
		same(pointer.hover != null, true)
		await move_mouse(CENTRE + Vector2(0, 60))
		same(pointer.hover, null)
	window.content_scale_mode = before[0]
	window.content_scale_size = before[1]
