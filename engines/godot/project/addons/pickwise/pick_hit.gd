class_name PickHit
extends RefCounted
## What a [PickPointer] has found.

## The kinds of place that [method PickPointer.snap] finds. They are flags.
enum Snap {
	NONE = 0,  ## The hit is no snap.
	VERTEX = 1,  ## Where edges end or meet at an angle.
	MIDPOINT = 2,  ## Halfway along a straight edge.
	EDGE = 4,  ## On a rim or a crease.
	FACE = 8,  ## On the surface.
	ALL = 15,  ## Any of them.
}

## The [Targetable], the [PickModel] or the [PickCloud], or null once that has been freed.
var node: Pickable:
	get:
		return instance_from_id(_id) as Pickable
## The node whose triangles it is on, such as a [MeshInstance3D]. Null for a shape or a point, and once freed.
var part: Node3D:
	get:
		return instance_from_id(_part_id) as Node3D
## Which of a cloud's points, of a [MultiMesh]'s instances or of a [GridMap]'s [method GridMap.get_meshes] it is, or -1.
var index: int
## The place on the surface, or a cloud's point, in the world.
var position: Vector3
## On triangles, their normal on the side that is seen. Otherwise zero.
var normal: Vector3
## The kind of place that a snap found.
var snap: Snap
## From the start of the pointer's ray to [member position], in metres.
var distance: float

var _id: int
var _part_id: int


func _init(fields: Dictionary = {}) -> void:
	_id = fields.get("id", 0)
	index = fields.get("index", -1)
	position = fields.get("at", Vector3.ZERO)
	distance = fields.get("distance", 0.0)
	_part_id = fields.get("part", 0)
	normal = fields.get("normal", Vector3.ZERO)
	snap = fields.get("snap", Snap.NONE)
