extends RefCounted
## Godot's physics as a line of sight, which neither the viewer's body nor the target's blocks.

## How many of those colliders one line may pass through. A line that meets more counts as blocked.
const MOST_PASSES := 32
## A collider that is met within this many metres of a line's end lies on what is looked at.
const FLUSH := 0.01

var _ray := PhysicsRayQueryParameters3D.new()
var _point := PhysicsPointQueryParameters3D.new()
var _space: PhysicsDirectSpaceState3D
var _viewer: Node3D
var _body: Node3D
var _is_drawn: Callable


## Readies it for one query. [param body] is what the viewer's own [Targetable] stands for, if it has one.
## [param is_drawn] says whether meshes in the scene stand for a collider.
func prepare(viewer: Node3D, body: Node3D, collision_mask: int, is_drawn := Callable()) -> void:
	_is_drawn = is_drawn
	_space = viewer.get_world_3d().direct_space_state
	_viewer = viewer
	_body = body
	_ray.collision_mask = collision_mask
	_point.collision_mask = collision_mask


## How far the line gets before it is blocked, or [constant @GDScript.INF]. [param id] is of the node looked at, or 0.
func cast(from: Vector3, to: Vector3, id: int) -> float:
	var passed: Array[RID] = []
	_ray.from = from
	_ray.to = to
	while true:
		_ray.exclude = passed
		var hit := _space.intersect_ray(_ray)
		if hit.is_empty():
			break
		var collider: Object = hit["collider"]
		var place: Vector3 = hit["position"]
		if passed.size() == MOST_PASSES or not _lets_through(collider as Node, place, to, id):
			return from.distance_to(place)
		passed.append(hit["rid"])
	return INF


func _lets_through(collider: Node, place: Vector3, to: Vector3, id: int) -> bool:
	# The viewer may have been freed by a detector earlier in the query.
	if not collider or not is_instance_valid(_viewer):
		return false
	if _carries(collider, _viewer) or (is_instance_valid(_body) and _is_within(collider, _body)):
		return true
	if _is_drawn and _is_drawn.call(collider):
		return true
	var node := instance_from_id(id) as Node3D if id else null
	var thing := (node as Targetable).get_body() if node is Targetable else null if node is Pickable else node
	if not thing:
		return false
	return (
		_is_within(collider, thing)
		or _carries(collider, thing)
		or (collider.is_ancestor_of(thing) and (place.distance_to(to) < FLUSH or _encloses(collider, to)))
	)


## A static body above a node may be the whole level, so only a moving one counts as the node's own.
func _carries(collider: Node, node: Node) -> bool:
	return (collider is CharacterBody3D or collider is RigidBody3D) and collider.is_ancestor_of(node)


func _is_within(collider: Node, thing: Node) -> bool:
	return collider == thing or thing.is_ancestor_of(collider)


func _encloses(collider: Node, point: Vector3) -> bool:
	_point.position = point
	for found in _space.intersect_point(_point):
		if found["collider"] == collider:
			return true
	return false
