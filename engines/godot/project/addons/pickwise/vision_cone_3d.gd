@tool
@icon("icons/vision_cone.svg")
class_name VisionCone3D
extends PickViewer
## An eye that looks along its -Z axis, and grows aware of each [Targetable] that it sees.
##
## A meter fills while a target is in sight: the faster the more of it shows, the nearer it is and the closer to the
## middle of the cone. Out of sight, the meter holds for a while and then drains. Use [member PickViewer.layers] to say
## whom it looks for.

## A meter has filled to [member notice_at]: time to look closer.
signal noticed(target: Targetable, last_position: Vector3)
## A meter is full.
signal spotted(target: Targetable, last_position: Vector3)
## A spotted target's meter is down to [member lose_at]: time to search. [param target] is null if it has been freed.
signal lost(target: Targetable, last_position: Vector3)
## A noticed or lost target's meter is empty: time to patrol again. [param target] is null if it has been freed.
signal forgotten(target: Targetable, last_position: Vector3)

## How much of a target has to be in view.
enum Test {
	CENTRE,  ## Its centre, which takes one ray.
	SHAPE,  ## Any part. It takes up to 24 rays, and tells how much shows.
	ANY,  ## Any part. The rays stop at the first that gets through, and all of it is taken to show.
}
## What the eye makes of a target.
enum Stage {
	UNAWARE,  ## Nothing has caught the eye.
	NOTICED,  ## It is suspicious, or searching for one who was lost.
	SPOTTED,  ## It is certain.
}

const _FloorCone := preload("internal/floor_cone.gd")
## How far below the eye a floor is looked for, in metres.
const _DEEPEST_FLOOR := 50.0

## Whether it looks. While it does not, its meters drain.
@export var enabled := true
## From the direction of view to the cone's edge.
@export_range(0.0, 180.0, 0.5, "degrees") var half_angle := 60.0:
	set(value):
		half_angle = value
		_reshape()
## How far it sees above and below, which leaves [member half_angle] to limit only left and right. 0 is a round cone.
@export_range(0.0, 90.0, 0.5, "degrees") var vertical_half_angle := 0.0:
	set(value):
		vertical_half_angle = value
		_reshape()
## How far it sees.
@export_range(0.0, 100.0, 0.1, "or_greater", "suffix:m") var max_range := 20.0:
	set(value):
		max_range = value
		_reshape()
## Anything this close is in view in every direction, though walls still hide it.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:m") var near_radius := 0.0:
	set(value):
		near_radius = value
		_reshape()
## The physics layers that block sight, by colliders or by a [PickModel]'s meshes.
## Its own body and the target's never do.
@export_flags_3d_physics var collision_mask := 1
## How much of a target has to be in view.
@export var test := Test.SHAPE
## The most rays in a frame, or 0 for no limit. Targets then take turns.
@export_range(0, 200, 1, "or_greater", "suffix:rays") var budget := 0

@export_group("Periphery", "periphery_")
## How far a second, wider cone reaches, or 0 for none.
@export_range(0.0, 100.0, 0.1, "or_greater", "suffix:m") var periphery_range := 0.0:
	set(value):
		periphery_range = value
		_reshape()
## From the direction of view to the second cone's edge.
@export_range(0.0, 180.0, 0.5, "degrees") var periphery_half_angle := 90.0:
	set(value):
		periphery_half_angle = value
		_reshape()
## How fast a meter fills in the second cone, beside the first.
@export_range(0.01, 1.0, 0.01, "suffix:×") var periphery_weight := 0.4

@export_group("Awareness")
## How long a meter takes to fill at best: all of the target showing, close by and straight ahead.
@export_range(0.01, 10.0, 0.01, "or_greater", "suffix:s") var fill_time := 1.0
## The share of that pace which is left at the end of the range.
@export_range(0.0, 1.0, 0.01) var far_rate := 0.25
## The share of that pace which is left at the edge of the cone.
@export_range(0.0, 1.0, 0.01) var edge_rate := 0.4
## How long a target is out of sight before its meter starts to drain.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:s") var hold_time := 1.0
## How long a full meter takes to drain.
@export_range(0.01, 30.0, 0.01, "or_greater", "suffix:s") var drain_time := 4.0
## The level at which a filling meter sends [signal noticed].
@export_range(0.01, 1.0, 0.01) var notice_at := 0.25
## The level at which a draining meter sends [signal lost].
@export_range(0.0, 0.99, 0.01) var lose_at := 0.5

@export_group("Floor")
## Whether its view is drawn on the floor, cut by whatever blocks at the height of the eye.
@export var show_on_floor := false
## The colour on the floor while every meter is empty.
@export var calm_color := Color(0.35, 0.85, 1.0)
## The colour on the floor when a meter is full.
@export var alert_color := Color(1.0, 0.25, 0.2)

## It is made when first used, since this node may have been made on another thread.
var _watcher: PickwiseWatcher:
	get:
		if not _watcher:
			_watcher = PickwiseWatcher.create(get_instance_id())
		return _watcher
var _meters := {}
var _outline := PackedVector3Array()
var _floor: _FloorCone


## How full a target's meter is, from 0 to 1. Without a target, it is the fullest meter.
func get_level(target: Targetable = null) -> float:
	if target:
		return _meter_of(target).get("level", 0.0)
	var fullest := 0.0
	for meter: Dictionary in _meters.values():
		fullest = max(fullest, meter["level"])
	return fullest


## What it makes of a target.
func get_stage(target: Targetable) -> Stage:
	return Stage[str(_meter_of(target).get("stage", "unaware")).to_upper()]


## Whether a target showed at the last look.
func can_see(target: Targetable) -> bool:
	return _meter_of(target).get("in_sight", false)


## Where a target was last seen, or [constant Vector3.INF] if its meter is empty.
func get_last_position(target: Targetable) -> Vector3:
	return _meter_of(target).get("last_position", Vector3.INF)


## Those who showed at the last look.
func get_seen() -> Array[Targetable]:
	var seen := _Convert.targetables_of(_meters.keys())
	seen.assign(seen.filter(can_see))
	return seen


## The corners of its view at the height of the eye as walls cut it, anticlockwise from above. While physics runs
## on its own thread, it is traced only in a physics frame, and other calls get the last.
func get_outline() -> PackedVector3Array:
	if _registry and _can_cast():
		_outline = _watcher.outline(_registry.scene, _look())
	return _outline


## Raises a target's meter to at least [param level], with [param at] as where it was last known to be: for a noise, or
## another guard's shout. The signals come in the next frame.
func alert(target: Targetable, at: Vector3, level := 1.0) -> void:
	if target:
		_watcher.alert(target.get_whole().get_instance_id(), at, level)


## Empties every meter at once, without signals: for a guard who is knocked out.
func forget() -> void:
	_watcher.forget()
	_meters = {}


func _step(_delta: float) -> void:
	for event: Dictionary in _watcher.update(_registry.scene, _look()):
		var id: int = event["id"]
		var kind: String = event["name"]
		var arguments := [instance_from_id(id), event["at"]]
		if kind in ["noticed", "spotted"]:
			_Outbox.post_about(Signal(self, kind), arguments)
		else:
			_Outbox.post(Signal(self, kind), arguments)
	_meters = _watcher.meters()
	if show_on_floor and not _floor:
		_floor = _FloorCone.new(self)
	if _floor:
		_floor.instance.visible = show_on_floor and enabled
		if _floor.instance.is_visible_in_tree():
			_floor.draw(global_position, get_outline(), _floor_height(), calm_color.lerp(alert_color, get_level()))


func _look() -> Dictionary:
	var settings := _exported(VisionCone3D)
	if _differs(settings):
		_watcher.configure(settings)
	var query := _query(collision_mask, 0.0)
	if enabled:
		query.merge({"from": global_position, "dir": -global_basis.z, "up": global_basis.y})
	return query


## Just above the first collider below the eye, or without one, above the parent's origin.
func _floor_height() -> float:
	var eye := global_position
	var own := _own()
	_line_of_sight.prepare(self, own.get_body() if own else null, collision_mask)
	var drop := _line_of_sight.cast(eye, eye + Vector3.DOWN * _DEEPEST_FLOOR, 0) if collision_mask else INF
	if is_finite(drop):
		return eye.y - drop + 0.02
	return (get_parent_node_3d().global_position.y if get_parent_node_3d() else 0.0) + 0.02


func _meter_of(target: Targetable) -> Dictionary:
	return _meters.get(target.get_whole().get_instance_id(), {}) if target else {}


func _reshape() -> void:
	update_gizmos()
	update_configuration_warnings()


func _faults() -> PackedStringArray:
	if (half_angle == 0.0 or max_range == 0.0) and near_radius == 0.0 and periphery_range == 0.0:
		return ["With a Half Angle or a Max Range of 0, it has no field of view."]
	if periphery_range > 0.0 and periphery_range <= max_range and periphery_half_angle <= half_angle:
		return ["The periphery lies inside the main cone, so it adds nothing. Make it wider."]
	return []
