@tool
@icon("icons/aim_assist.svg")
class_name AimAssist
extends PickViewer
## Helps a player aim with a thumbstick.
##
## Add it to the player. In each frame, give [method steer] the turn that the stick asks for, and make the turn that it
## gives back. It slows the turn over a [Targetable], adds a share of its motion, and bends a near miss onto it. It
## never turns a player who gives no input, and never follows through a wall.

## The camera whose centre is the crosshair. Without one, it is the current camera of this node's viewport.
@export var camera: Camera3D
## How far from this node a target's nearest part may be, or 0 for no limit.
@export_range(0.0, 200.0, 0.1, "or_greater", "suffix:m") var max_range := 0.0
## The physics layers that hide targets, by colliders or by a [PickModel]'s meshes.
@export_flags_3d_physics var collision_mask := 1
## What the player's menu sets, from no help to the most. It scales the settings under Feel, but for the reach.
@export_range(0.0, 1.0, 0.01) var strength := 0.75

@export_group("Feel")
## How near the crosshair must be to a part of a target that shows.
@export_range(0.0, 45.0, 0.1, "degrees") var reach := 6.0
## The share of the stick's turn that is taken away over a target.
@export_range(0.0, 0.9, 0.01) var slowdown := 0.6
## The share of a target's motion that is added to a stick that goes with it.
@export_range(0.0, 1.0, 0.01) var follow := 0.95
## The most by which a shot is bent to hit.
@export_range(0.0, 45.0, 0.1, "degrees") var bend := 2.0
## The most from which the aim snaps to a target on aiming down sights, or 0 for never.
@export_range(0.0, 45.0, 0.1, "degrees") var snap := 0.0

## Who the player was helped to hit at the last [method steer], or null.
var target: Targetable:
	get:
		return instance_from_id(_report.get("target", 0)) as Targetable
## The direction to fire in from the camera: the crosshair's own, unless a small bend makes it hit.
var shot_direction: Vector3:
	get:
		var eyes := _camera_or_current(camera)
		return _report.get("shot", -eyes.global_basis.z if eyes else Vector3.ZERO)

## It is made when first used, since this node may have been made on another thread.
var _assist: PickwiseAssist:
	get:
		if not _assist:
			_assist = PickwiseAssist.create(get_instance_id())
		return _assist
var _report := {}
var _clock := 0.0


## The turn to make in this frame, for the [param turn] that the stick asks for. Both are in degrees a second, to the
## right and up. [param moving] says that the player walks, and [param aiming] that they aim down sights.
## While physics runs on its own thread, call it from [method Node._physics_process].
func steer(turn: Vector2, delta: float, moving := false, aiming := false) -> Vector2:
	var eyes := _camera_or_current(camera)
	_clock += delta
	_report = {}
	if not _registry or not eyes or (collision_mask and not _can_cast()):
		return turn
	var settings := _exported(AimAssist)
	if _differs(settings):
		_assist.configure(settings)
	_registry.scene.follow()
	var query := _query(collision_mask, max_range)
	query.merge({"time": _clock, "turn": turn, "moving": moving, "aiming": aiming}, true)
	query.merge({"from": eyes.global_position, "dir": -eyes.global_basis.z, "player": global_position})
	_report = _assist.update(_registry.scene, query)
	return _report.get("turn", turn)


## Each direction in which a projectile from [param muzzle] meets the [member target], soonest first. With gravity there
## is usually a low arc and a lob. Empty without a target, or if it is too fast or too far.
func lead(muzzle: Vector3, speed: float, gravity := Vector3.ZERO) -> PackedVector3Array:
	return _assist.lead(muzzle, speed, _report["at"], _report["velocity"], gravity) if target else PackedVector3Array()


func _faults() -> PackedStringArray:
	return [] if get_parent() is Node3D else ["Its range runs from this node, so it should be a child of the player."]
