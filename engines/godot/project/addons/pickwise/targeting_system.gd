@tool
@icon("icons/targeting_system.svg")
class_name TargetingSystem
extends PickViewer
## One player's target, changed with keys, a gamepad or a click.
##
## Add it to the player: ranges and zones run from this node. It takes the input that the UI leaves, and adds default
## bindings for those of its actions that the project's input map lacks. Add a [TargetIndicator] below it for marks.
## Like every [PickViewer], it finds only what is on its [member PickViewer.layers].

## The target has changed in any way. Either may be null.
signal target_changed(target: Targetable, previous: Targetable)
## There was no target, and now there is one.
signal acquired(target: Targetable)
## The lock has ended. [param target] is null if it has been freed. [param why] is [code]cleared[/code],
## [code]removed[/code], [code]filtered[/code], [code]out_of_range[/code], [code]off_screen[/code] or
## [code]hidden[/code].
signal lost(target: Targetable, why: String)
## The player has used the target.
signal interacted(target: Targetable)
## Something has joined the list of [method get_on_screen].
signal entered(target: Targetable)
## Something has left that list. [param target] is null if it has been freed.
signal exited(target: Targetable)

## Whose eyes or heading count.
enum Viewpoint {
	CAMERA,  ## The camera's.
	PLAYER,  ## This node's. It faces along its -Z axis.
}

const _Bindings := preload("internal/bindings.gd")
const _Controls := preload("internal/controls.gd")
## The [member gamepad] that stands for every gamepad.
const ANY_GAMEPAD := -1
## The [member gamepad] that stands for none.
const NO_GAMEPAD := -2

## The camera whose screen counts, for a split screen. Without one, it is the current camera of this node's viewport.
@export var camera: Camera3D
## How far from the player a target's nearest part may be, or 0 for no limit.
@export_range(0.0, 200.0, 0.1, "or_greater", "suffix:m") var max_range := 0.0
## The physics layers that hide targets, by colliders or by a [PickModel]'s meshes. With none, nothing does.
@export_flags_3d_physics var collision_mask := 1
## Targets this near the player count off screen too, or 0 for none.
@export_range(0.0, 50.0, 0.1, "or_greater", "suffix:m") var off_screen_range := 0.0

@export_group("Zones")
## The zones of [method next] and [method previous], best first. Empty stands for [method TargetDetector.cones].
@export var tab_detectors: Array[TargetDetector] = []:
	set(value):
		tab_detectors = value
		update_configuration_warnings()
## The zones of [method left] and [method right]. Empty stands for [method TargetDetector.strips].
@export var scan_detectors: Array[TargetDetector] = []:
	set(value):
		scan_detectors = value
		update_configuration_warnings()
## Which way the zones face.
@export var facing := Viewpoint.CAMERA
## Whether a scan goes on from one edge of the screen at the other.
@export var wrap_scan := false
## Whether tabbing stays in the highest [member Targetable.tier] on screen.
@export var top_tier_only := false
## How long after the last step tabbing starts again from the best target.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:s") var pause := 5.0
## How far the camera may turn before a scan starts again, and tabbing re-sorts those whom it has not met.
@export_range(0.0, 180.0, 1.0, "degrees") var turn := 30.0

@export_group("Lock")
## How long the target may be out of range, out of sight or disabled before it is lost.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:s") var grace := 3.0
## Whether a target is kept for as long as it is only off screen, as in an MMO.
@export var keep_off_screen := false
## Whether a target is kept for as long as it is only behind something.
@export var keep_hidden := false
## Whether the lock moves on to the next target when its own is freed or hidden.
@export var advance := false
## Where sight lines start.
@export var look_from := Viewpoint.CAMERA
## How far above this node the player's sight lines start.
@export_range(0.0, 3.0, 0.01, "or_greater", "suffix:m") var eye_height := 1.6

@export_group("Input")
## Whether the keyboard, the mouse and the touch screen are this player's.
@export var keyboard_and_mouse := true
## The device number of this player's gamepad: -1 for any, and -2 for none.
@export_range(-2, 15) var gamepad := ANY_GAMEPAD
## The radius of the circle around a click that touches nothing.
@export_range(0.0, 100.0, 1.0, "or_greater", "suffix:px") var click_radius := 24.0
## How far from the cursor a click may reach beyond that, or 0 for anywhere on screen.
@export_range(0.0, 500.0, 1.0, "or_greater", "suffix:px") var click_reach := 0.0
## Whether the highest [member Targetable.tier] wins among those that a click touches, and not the one in front.
@export var click_by_tier := false
## Whether a click that reaches nothing drops the target.
@export var click_clears := false
## How far the stick must be pushed to flick.
@export_range(0.0, 1.0, 0.01) var dead_zone := 0.35
## How far to each side of the stick's direction a flick looks.
@export_range(0.0, 90.0, 1.0, "degrees") var flick_angle := 60.0
## Whether the stick flicks only while there is a target, which leaves it free to turn the camera otherwise.
@export var flick_needs_target := false

@export_group("Actions", "action_")
## The input action of [method next]. An empty name turns an action off.
@export var action_next := &"pickwise_next"
## The input action of [method previous].
@export var action_previous := &"pickwise_previous"
## The input action of [method left].
@export var action_left := &"pickwise_left"
## The input action of [method right].
@export var action_right := &"pickwise_right"
## The input action of a [method flick] to the left.
@export var action_flick_left := &"pickwise_flick_left"
## The input action of a [method flick] to the right.
@export var action_flick_right := &"pickwise_flick_right"
## The input action of a [method flick] downwards.
@export var action_flick_down := &"pickwise_flick_down"
## The input action of a [method flick] upwards.
@export var action_flick_up := &"pickwise_flick_up"
## The input action of [method click]. A key, a gamepad or a captured mouse clicks the centre of the screen.
@export var action_click := &"pickwise_click"
## The input action of [method interact].
@export var action_interact := &"pickwise_interact"
## The input action of [method nearest]. It has none by default.
@export var action_nearest := &""
## The input action of [method clear].
@export var action_clear := &"pickwise_clear"

## The current target, or null. Set it to lock on to anything in this world, on screen or not.
var target: Targetable:
	get:
		return instance_from_id(_lock.target) as Targetable
	set(value):
		_command("set" if value else "clear", value.get_instance_id() if value else 0)
## What [method next] would take now, or null.
var soft_target: Targetable:
	get:
		return instance_from_id(_lock.soft_target) as Targetable

var _lock := preload("internal/lock.gd").new(self)
var _controls := _Controls.new()
var _focus := preload("internal/focus.gd").new()
var _cursor: Variant


func _notification(what: int) -> void:
	if what == NOTIFICATION_PAUSED:
		_controls.let_go_of_all()
	elif what == NOTIFICATION_PREDELETE and target:
		_Outbox.post(target.untargeted, [null])
	elif what == NOTIFICATION_ENTER_WORLD and not Engine.is_editor_hint():
		_Bindings.add_missing()
		_focus.watch(get_window())
		_focus.watch(get_viewport())


## Takes the next target of the lap, or the best if there is no lap yet.
func next() -> void:
	_command("next")


## Steps back along the lap.
func previous() -> void:
	_command("previous")


## Steps left across the screen.
func left() -> void:
	_command("left")


## Steps right across the screen.
func right() -> void:
	_command("right")


## Takes the nearest target in a direction on screen, x right and y up.
func flick(direction: Vector2) -> void:
	_soon(_act.bind("flick", Vector2.ZERO))
	_command("flick", direction.normalized())


## Takes the target at a pixel of the camera's viewport, or else the nearest within [member click_reach].
func click(pixel: Vector2) -> void:
	_command("click", pixel)


## Uses the target, after finding one if there is none.
func interact() -> void:
	_command("interact")


## Takes the target that is nearest to the player, whatever its tier or zone.
func nearest() -> void:
	_command("nearest")


## Drops the target.
func clear() -> void:
	_command("clear")


## Those who could be targeted in the last frame: on screen, in range, on its layers and not hidden.
func get_on_screen() -> Array[Targetable]:
	return _Convert.targetables_of(_lock.on_screen())


## The camera in use, or null. Without one the system rests, and keeps its target.
func get_camera() -> Camera3D:
	return _camera_or_current(camera)


## Where to draw the marks of any targetable: [code]ring[/code], [code]radius[/code] and [code]arrow[/code] in the
## world, and if it is [code]off_screen[/code], [code]edge_pixel[/code] and [code]edge_dir[/code]. Empty if it is
## not in this world.
func get_marks(of: Targetable) -> Dictionary:
	var view := _Convert.view_of(get_camera())
	# The marks are drawn in the viewport's own pixels.
	return _lock.marks(_registry, view.merged({"scale": 1.0}, true), of) if of and _registry and view else {}


## What [TargetOverlay] draws: [code]zones[/code], each with a [code]name[/code] and [code]pixels[/code], and the
## [code]order[/code] of a fresh lap, each with an instance [code]id[/code], a [code]pixel[/code] and a
## [code]zone[/code]. Empty without a camera.
func get_chart() -> Dictionary:
	return _lock.chart(_registry, _frame(get_camera()))


func _step(_delta: float) -> void:
	var eyes := get_camera()
	_listen(eyes)
	_lock.act(_registry, _frame(eyes), "flick", _stick())


func _command(action: String, argument: Variant = null) -> void:
	_soon(_act.bind(action, argument))
	if not _lock.busy:
		_Outbox.send()


func _act(action: String, argument: Variant) -> void:
	_lock.act(_registry, _frame(get_camera()), action, argument)


## The moment of a call, in the order that the native side reads it. Empty without a camera.
func _frame(eyes: Camera3D) -> Array:
	var size := eyes.get_viewport().get_visible_rect().size if eyes else Vector2.ZERO
	if not _registry or size.x < 1.0 or size.y < 1.0:
		return []
	_lock.configure(_settings())
	var own := _own()
	var cast: Variant = null
	if collision_mask and _can_cast():
		cast = _cast(own, collision_mask)
	var heading: Variant = null
	if facing == Viewpoint.PLAYER:
		heading = -global_basis.z
	return [
		_time,
		eyes.get_camera_transform().affine_inverse(),
		eyes.get_camera_projection(),
		size,
		_Convert.scale_of(eyes.get_viewport()),
		global_position,
		heading,
		_pixel(_cursor, size),
		layers,
		collision_mask,
		max_range,
		own.get_instance_id() if own else 0,
		cast,
	]


func _settings() -> Dictionary:
	var settings := _exported(TargetingSystem)
	settings.merge({"tab": tab_detectors, "scan": scan_detectors})
	return settings


func _buttons() -> Dictionary:
	return {
		"previous": action_previous,
		"next": action_next,
		"left": action_left,
		"right": action_right,
		"click": action_click,
		"interact": action_interact,
		"nearest": action_nearest,
		"clear": action_clear,
	}


func _flicks() -> Array[StringName]:
	return [action_flick_left, action_flick_right, action_flick_down, action_flick_up]


func _stick() -> Vector2:
	return _controls.stick() if not flick_needs_target or target else Vector2.ZERO


## A pointing device's pixel, or the centre of the screen if it has none.
func _pixel(pointed: Variant, size: Vector2) -> Vector2:
	if pointed != null and Input.mouse_mode != Input.MOUSE_MODE_CAPTURED:
		return pointed
	return size / 2.0


func _on_arrived(event: InputEvent) -> void:
	if _is_mine(event):
		_controls.flicks = _flicks()
		_controls.buttons = _buttons()
		_controls.let_go(event)
		if _controls.has(event):
			_focus.make_way_for(event)
		if event is InputEventMouse:
			_cursor = (event as InputEventMouse).position


func _on_unhandled(event: InputEvent) -> void:
	var view := _Convert.view_of(get_camera())
	if not _is_mine(event) or view.is_empty():
		return
	var tap := event is InputEventScreenTouch and event.is_pressed() and not action_click.is_empty()
	var action := "click" if tap else _controls.read(event)
	if action == "click":
		var size: Vector2 = view["size"]
		_soon(_act.bind(action, _pixel(event.get(&"position"), size)))
	elif action:
		_soon(_act.bind(action, _stick()))


func _is_mine(event: InputEvent) -> bool:
	# Godot makes mouse events of touches, and can make touches of mouse events. Only the real ones count.
	if event.device == InputEvent.DEVICE_ID_EMULATION and (event is InputEventMouse or event is InputEventScreenTouch):
		return false
	if event is InputEventJoypadButton or event is InputEventJoypadMotion:
		return gamepad == ANY_GAMEPAD or gamepad == event.device
	return keyboard_and_mouse or event is InputEventAction


func _faults() -> PackedStringArray:
	var faults := PackedStringArray()
	if get_parent() is not Node3D:
		faults.append("Ranges and zones run from this node, so it should be a child of the player's Node3D.")
	for detector: TargetDetector in tab_detectors + scan_detectors:
		if not detector:
			faults.append("A list of detectors has an empty slot.")
		elif detector.kind == TargetDetector.Kind.POLYGON and detector.corners.size() < 3:
			faults.append("A polygon detector needs at least three corners.")
	for action: StringName in _buttons().values() + _flicks():
		if action and not _Bindings.is_known(action):
			faults.append('The project\'s input map has no action "%s".' % action)
	return faults
