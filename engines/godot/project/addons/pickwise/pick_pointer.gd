@tool
@icon("icons/pick_pointer.svg")
class_name PickPointer
extends PickViewer
## A forgiving, steady pointer for a mouse, a touch screen or an [XRController3D].
##
## It hovers and clicks the [Targetable], the mesh of a [PickModel] or the point of a [PickCloud] that the user sees and
## most likely means. Below an [XRController3D] it is a laser; anywhere else it follows the mouse and the first finger,
## except over the UI.

## It has come onto something.
signal hover_entered(hit: PickHit)
## It has left what it was on.
signal hover_exited(hit: PickHit)
## Something has been pressed. A jerk of the hand just before the press is looked past.
signal pressed(hit: PickHit)
## The press has been let go, wherever the pointer is now.
signal released(hit: PickHit)
## Something has been pressed and released without a drag, or hovered for [member dwell].
signal clicked(hit: PickHit)
## The press has become a drag.
signal dragged(hit: PickHit)
## The press has ended without a release: the thing is gone, or tracking or focus was lost.
signal cancelled(hit: PickHit)

## Where the aim comes from.
enum Source {
	AUTO,  ## [constant RAY] below an [XRController3D], and [constant SCREEN] elsewhere.
	SCREEN,  ## The mouse and the touch screen.
	RAY,  ## This node's -Z axis.
}
## The device that steadying and reach are tuned for.
enum Preset {
	AUTO,  ## A laser for a ray, and on screen whichever of the mouse and a finger was used last.
	LASER,  ## A tracked controller with a trigger.
	MOUSE,  ## A cursor that the user places exactly.
	TOUCH,  ## A finger, which is wide and hides what it touches.
	HAND,  ## A bare hand that points with no cursor.
	GAZE,  ## An eye tracker.
}

const _Hover := preload("internal/hover.gd")
const _Cursor := preload("internal/cursor.gd")
const _Laser := preload("internal/laser.gd")
## How long the laser is while it is on nothing, in metres.
const _IDLE_LENGTH := 2.0

## Where the aim comes from.
@export var source := Source.AUTO
## The device that steadying and reach are tuned for.
@export var preset := Preset.AUTO
## How far away the nearest part of a thing may be, or 0 for no limit.
@export_range(0.0, 200.0, 0.1, "or_greater", "suffix:m") var max_range := 0.0
## The physics layers whose colliders hide things. Where a [Pickable] has meshes, those count instead.
@export_flags_3d_physics var collision_mask := 1
## How long a hover takes to click without a button, or 0 for never.
@export_range(0.0, 3.0, 0.05, "or_greater", "suffix:s") var dwell := 0.0
## Section planes, in the world. What is below any of them is not picked, snapped to or selected, and hides nothing.
@export var clip: Array[Plane] = []

@export_group("Screen")
## The camera that it points through. Without one, it is the current camera of this node's viewport.
@export var camera: Camera3D
## The mouse button that presses.
@export var mouse_button := MOUSE_BUTTON_LEFT
## Picks from the frontmost surface near the cursor, never through its gaps. It suits dense scans.
@export var front_surface := false

@export_group("Ray")
## The [XRController3D]'s button that presses. Without a controller, call [method press] and [method release].
@export var xr_button := "trigger_click"
## Whether a laser is drawn, which bends to end on what is hovered.
@export var show_laser := true
## The colour of the laser.
@export var laser_color := Color(0.4, 0.85, 1.0, 0.8)

## What it is on, or null.
var hover: PickHit:
	get:
		return _hover.hit
## The progress toward a click by [member dwell], from 0 to 1.
var dwell_progress: float:
	get:
		return _hover.dwell
## The correction that [method confirm] has taught it, in degrees right and up. Save it with the user's settings.
var learned_offset: Vector2:
	get:
		return _hover.pointer.offset()
	set(value):
		_hover.pointer.set_offset(value)

var _hover := _Hover.new(self)
var _cursor := _Cursor.new()
var _controller: XRController3D
var _laser: _Laser
## A hand does not slow down with the game, so this clock ignores [member Engine.time_scale].
var _clock := 0.0
## Where it last pointed, as a query takes that. Empty if at nothing.
var _last_aim := {}


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE or what == NOTIFICATION_EXIT_TREE:
		_hold_controller(_find_controller() if what == NOTIFICATION_ENTER_TREE else null)
	if what == NOTIFICATION_PAUSED or what == NOTIFICATION_EXIT_TREE:
		_on_abandoned()


## Presses what is hovered.
func press() -> void:
	_command("press")


## Lets go of the press.
func release() -> void:
	_command("release")


## Hovers the next of several things that are in line, until the aim moves.
func step() -> void:
	_command("step")


## The corner, midpoint, edge or face that it points at, among the places on meshes that show, or null.
## [param to] has flags of [enum PickHit.Snap], [param radius] is in pixels, and a fold of over [param crease] degrees
## is an edge.
func snap(to: int = PickHit.Snap.ALL, radius := 12.0, crease := 10.0) -> PickHit:
	if not _registry or _last_aim.is_empty():
		return null
	var found := _registry.scene.snap(_pick_query(_last_aim).merged({"to": to, "radius": radius, "crease": crease}))
	return PickHit.new(found) if found else null


## The targetables and the meshes of models that a box or a lasso touches, each as a hit with no position. The corners
## are pixels of the camera's viewport. [param enclosed] takes only what it wholly holds, and [param front] only what
## shows.
func select(corners: PackedVector2Array, enclosed := false, front := false) -> Array[PickHit]:
	var hits: Array[PickHit] = []
	var view := _view()
	if _registry and view:
		_registry.add_pointer()
		_registry.refresh()
		var query := _pick_query(view).merged({"enclosed": enclosed, "front": front})
		if not front:
			query.erase("cast")
		for found: Dictionary in _registry.scene.select_drawn(query, corners):
			hits.append(PickHit.new(found))
	return hits


## Says what the last press was meant for: a [Targetable], a [PickCloud] or a hit's [member PickHit.part] in a model.
## The pointer learns its user's steady offset from this alone.
func confirm(meant: Node3D) -> void:
	if _registry and meant:
		_hover.pointer.confirm(_registry.scene, meant.get_instance_id())


func _step(delta: float) -> void:
	_clock += delta / Engine.time_scale if Engine.time_scale > 0.0 else 1.0 / Engine.physics_ticks_per_second
	_listen(null if _is_ray() else _camera_or_current(camera))
	_aim(_cursor.pixel)
	if _is_ray() and show_laser and not _laser:
		_laser = _Laser.new(self)
	if _laser:
		_laser.draw(global_transform, _laser_points(), laser_color)


func _command(action: String) -> void:
	_soon(_act.bind(action))
	_Outbox.send()


func _aim(pixel: Variant) -> void:
	if not _registry:
		return
	var settings := _exported(PickPointer)
	settings["preset"] = _preset_name()
	if _differs(settings):
		_hover.pointer.configure(settings)
	_registry.add_pointer()
	if _is_ray():
		_last_aim = {"from": global_position, "dir": -global_basis.z} if _is_tracked() else {}
		_act("aim" if _last_aim else "lose")
		return
	var view := _view()
	if view and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		pixel = view["size"] / 2.0
	_last_aim = view.merged({"pixel": pixel}) if view and pixel != null else {}
	_act("aim" if _last_aim else "cancel")


func _act(action: String) -> void:
	if _registry:
		_hover.act(_registry.scene, _pick_query(_last_aim).merged({"action": action, "time": _clock}, true))


func _view() -> Dictionary:
	var eyes := _camera_or_current(camera)
	var view := _Convert.view_of(eyes)
	return view.merged({"from": eyes.global_position}) if view else view


func _pick_query(aim: Dictionary) -> Dictionary:
	var eyes := _camera_or_current(camera)
	return _query(collision_mask, max_range).merged(aim).merged(
		{"clip": clip, "cull_mask": eyes.cull_mask if eyes else ~0}
	)


func _on_arrived(event: InputEvent) -> void:
	if not _is_ray():
		_obey(_cursor.arrive(event, mouse_button))


func _on_unhandled(event: InputEvent) -> void:
	if not _is_ray():
		_obey(_cursor.take(event, mouse_button))


func _obey(action: String) -> void:
	if action:
		_soon(_aim.bind(_cursor.last_pixel))
		_soon(_act.bind(action))


func _on_abandoned() -> void:
	_cursor = _Cursor.new()
	_hover.cancel()


func _on_xr_button(button: String, action: String) -> void:
	if button == xr_button and _is_ray() and can_process():
		_soon(_act.bind(action))


func _hold_controller(controller: XRController3D) -> void:
	if is_instance_valid(_controller):
		_controller.button_pressed.disconnect(_on_xr_button)
		_controller.button_released.disconnect(_on_xr_button)
	_controller = controller
	if _controller:
		_controller.button_pressed.connect(_on_xr_button.bind("press"))
		_controller.button_released.connect(_on_xr_button.bind("release"))


func _find_controller() -> XRController3D:
	var node := get_parent()
	while node and node is not XRController3D:
		node = node.get_parent()
	return node as XRController3D


func _is_ray() -> bool:
	return source == Source.RAY or (source == Source.AUTO and _controller != null)


func _is_tracked() -> bool:
	return not _controller or _controller.get_has_tracking_data()


func _preset_name() -> String:
	if preset != Preset.AUTO:
		return str(Preset.find_key(preset)).to_lower()
	return "laser" if _is_ray() else "touch" if _cursor.is_finger else "mouse"


func _laser_points() -> PackedVector3Array:
	if not (show_laser and _is_ray() and _is_tracked()):
		return []
	var curve := _hover.pointer.curve()
	return curve if curve else [global_position, global_position - global_basis.z.normalized() * _IDLE_LENGTH]


func _faults() -> PackedStringArray:
	if source == Source.SCREEN and _find_controller():
		return ["It is below an XRController3D, but its Source is Screen, so the controller does nothing."]
	if front_surface and _is_ray():
		return ["Front Surface works in pixels, so it does nothing for a ray."]
	return []
