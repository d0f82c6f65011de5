@tool
@icon("icons/vision_cone.svg")
class_name PickViewer
extends Node3D
## What [TargetingSystem], [PickPointer], [AimAssist] and [VisionCone3D] have in common. Add one of those, not this.
##
## A viewer works once a frame, after the game's own nodes have moved, and rests while it is paused. It never finds
## the [Targetable] of the body that it is on.

const _Convert := preload("internal/convert.gd")
const _Registry := preload("internal/registry.gd")
const _Outbox := preload("internal/outbox.gd")
const _LineOfSight := preload("internal/line_of_sight.gd")
const _Listener := preload("internal/listener.gd")
## The [member Node.process_priority] that a viewer starts with.
const PROCESS_PRIORITY := 1000

## It finds only what shares one of these with its own [member Pickable.layers].
@export_flags_3d_render var layers := 0xFFFFF:
	set(value):
		layers = value
		update_configuration_warnings()

## Null while it is out of the world, and in the editor.
var _registry: _Registry
var _time := 0.0
var _sent := {}
var _exported_names: Array[StringName] = []
var _line_of_sight := _LineOfSight.new()
## Physics on a thread of its own can be asked only in a physics frame, so work waits here for one.
var _jobs: Array[Callable] = []
var _threaded: bool = ProjectSettings.get_setting_with_override(&"physics/3d/run_on_separate_thread")
var _own_listener: _Listener
var _camera_listener: _Listener


func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		return
	match what:
		NOTIFICATION_ENTER_WORLD:
			_registry = _Registry.of(self)
			process_priority = process_priority if process_priority else PROCESS_PRIORITY
			process_physics_priority = process_physics_priority if process_physics_priority else PROCESS_PRIORITY
			set_process_internal(not _threaded)
			set_physics_process_internal(_threaded)
		NOTIFICATION_EXIT_WORLD:
			_registry = null
			_jobs.clear()
		NOTIFICATION_INTERNAL_PROCESS:
			_work(get_process_delta_time())
		NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
			_work(get_physics_process_delta_time())
		NOTIFICATION_PREDELETE:
			if is_instance_valid(_camera_listener):
				_camera_listener.queue_free()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := _faults()
	if layers == 0:
		warnings.append("It has no layers, so it will find nothing.")
	return warnings


func _faults() -> PackedStringArray:
	return ["PickViewer does nothing by itself. Use a TargetingSystem, a PickPointer, an AimAssist or a VisionCone3D."]


func _step(_delta: float) -> void:
	pass


func _work(delta: float) -> void:
	if not _registry:
		return
	_time += delta
	while not _jobs.is_empty():
		var job: Callable = _jobs.pop_front()
		job.call()
	_registry.refresh_once()
	_step(delta)


func _can_cast() -> bool:
	return not _threaded or Engine.is_in_physics_frame()


func _soon(job: Callable) -> void:
	if _can_cast():
		job.call()
	elif _registry:
		_jobs.append(job)


## The flags, numbers and choices that a class exports. The native side takes the core's settings from them by name.
func _exported(script: Script) -> Dictionary:
	if _exported_names.is_empty():
		for property in script.get_script_property_list():
			if property["usage"] & PROPERTY_USAGE_EDITOR and property["type"] in [TYPE_BOOL, TYPE_INT, TYPE_FLOAT]:
				_exported_names.append(property["name"])
	var values := {}
	for title in _exported_names:
		values[title] = get(title)
	return values


## Whether settings differ from the last that were given here. Asking each frame also catches edits made in place.
func _differs(settings: Dictionary) -> bool:
	var differs := settings != _sent
	_sent = settings
	return differs


## The start of a query: the time and the filter.
func _query(collision_mask: int, max_range: float) -> Dictionary:
	var query := {"time": _time, "layers": layers, "blockers": collision_mask, "max_range": max_range}
	var own := _own()
	if own:
		query["own"] = own.get_instance_id()
	if collision_mask and _can_cast():
		query["cast"] = _cast(own, collision_mask)
	return query


## The targetable that is reported for the body that it is on, or null.
func _own() -> Targetable:
	var part := _registry.find_targetable(self)
	return part.get_whole() if part else null


## The line of sight of one query.
func _cast(own: Targetable, collision_mask: int) -> Callable:
	var is_drawn := _registry.is_drawn.bind(self is PickPointer)
	_line_of_sight.prepare(self, own.get_body() if own else null, collision_mask, is_drawn)
	return _line_of_sight.cast


## Hears the mouse and fingers in the camera's viewport, where their pixels mean something, and all else in its own.
func _listen(camera: Camera3D) -> void:
	if not _own_listener:
		_own_listener = _add_listener(self, false)
	if is_instance_valid(_camera_listener):
		if camera and _camera_listener.get_parent() == camera.get_viewport():
			return
		_camera_listener.queue_free()
	_camera_listener = _add_listener(camera.get_viewport(), true) if camera else null


func _add_listener(parent: Node, for_pixels: bool) -> _Listener:
	var listener := _Listener.new()
	listener.arrived.connect(_pass_on.bind(for_pixels, _on_arrived))
	listener.unhandled.connect(_pass_on.bind(for_pixels, _on_unhandled))
	listener.abandoned.connect(_on_abandoned)
	parent.add_child(listener, false, Node.INTERNAL_MODE_FRONT)
	return listener


func _pass_on(event: InputEvent, for_pixels: bool, handler: Callable) -> void:
	var has_pixel := event is InputEventMouse or event is InputEventScreenTouch or event is InputEventScreenDrag
	if has_pixel == for_pixels and _registry and can_process():
		handler.call(event)


func _on_arrived(_event: InputEvent) -> void:
	pass


func _on_unhandled(_event: InputEvent) -> void:
	pass


func _on_abandoned() -> void:
	pass


## The chosen camera, or without one the viewport's. Null if that is gone or shows another world.
func _camera_or_current(chosen: Variant) -> Camera3D:
	if not is_inside_tree():
		return null
	var camera: Camera3D = chosen if is_instance_valid(chosen) else get_viewport().get_camera_3d()
	return camera if camera and camera.is_inside_tree() and camera.get_world_3d() == get_world_3d() else null
