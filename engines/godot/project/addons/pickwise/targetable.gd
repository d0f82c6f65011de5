@tool
@icon("icons/targetable.svg")
class_name Targetable
extends Pickable
## Makes its parent something that can be targeted, picked and seen.
##
## Add it as a child of any [Node3D]. It measures the meshes or collision shapes there, or takes a [member shape], and
## follows them as they move, turn, scale and change. A branch with a [Targetable] of its own is not measured.
## A [PickPointer] picks measured meshes on their triangles, while targeting and sight take the box around them.
## Its weight, its layers and its hover signals are those of every [Pickable].

## It has become the target of a [TargetingSystem].
signal targeted(system: TargetingSystem)
## It is no longer that system's target. [param system] is null if that has been freed.
signal untargeted(system: TargetingSystem)
## The player has used it.
signal interacted(system: TargetingSystem)

## What is measured when there is no [member shape].
enum BoundsFrom {
	AUTO,  ## Meshes; without any, collision shapes; without those, sprites and labels.
	MESHES,  ## Visible meshes, or without any, sprites and labels.
	COLLISION_SHAPES,  ## The enabled collision shapes of bodies, or without any, those of areas.
}

const _Bounds := preload("internal/bounds.gd")
## For each [enum BoundsFrom], the sources that it tries in turn.
const _SOURCES: Array[Array] = [
	[_Bounds.Source.MESH, _Bounds.Source.COLLIDER, _Bounds.Source.AREA, _Bounds.Source.SPRITE],
	[_Bounds.Source.MESH, _Bounds.Source.SPRITE],
	[_Bounds.Source.COLLIDER, _Bounds.Source.AREA],
]

## Tabbing meets higher tiers first, wherever they are: enemies before doors, say.
@export_range(-10, 10, 1, "or_less", "or_greater") var tier := 0:
	set(value):
		tier = value
		refresh()
## Higher goes first within a [TargetDetector] whose order is [constant TargetDetector.Order.PRIORITY].
@export_range(-100.0, 100.0, 0.1, "or_less", "or_greater") var priority := 0.0:
	set(value):
		priority = value
		refresh()
## Scales how fast a [VisionCone3D] becomes aware of it: less than 1 in the dark, and 0 for unseen.
@export_range(0.0, 4.0, 0.01, "or_greater", "suffix:×") var awareness_factor := 1.0:
	set(value):
		awareness_factor = value
		refresh()

@export_group("Bounds")
## What is measured when there is no [member shape].
@export var bounds_from := BoundsFrom.AUTO:
	set(value):
		bounds_from = value
		refresh()
## A shape to use instead, placed by this node's own transform. Any but a sphere or a capsule counts as its box.
@export var shape: Shape3D:
	set(value):
		if shape:
			shape.changed.disconnect(_mark_stale)
		shape = value
		if shape:
			shape.changed.connect(_mark_stale)
		refresh()
## Makes this a part of another, as a nameplate is of its body. The other is then reported, and gets the signals.
@export var part_of: Targetable:
	set(value):
		if is_instance_valid(part_of):
			part_of.tree_entered.disconnect(_mark_stale)
			part_of.tree_exited.disconnect(refresh)
		part_of = value
		if part_of:
			part_of.tree_entered.connect(_mark_stale)
			part_of.tree_exited.connect(refresh)
		refresh()

## The box that was last measured, in the parent's space, or null.
var _box: Variant
var _limbs: Array[Node3D] = []
var _skins := []
var _needs_turns := false


## The node that it stands for, which is its parent.
func get_body() -> Node3D:
	return get_parent() as Node3D


## The targetable that is reported for it: the one that it is [member part_of], or else itself.
func get_whole() -> Targetable:
	return part_of if is_instance_valid(part_of) and part_of.is_inside_tree() else self


## Looks for bounds that have changed, and gives the number of nodes that this took.
func _take_turn() -> int:
	if shape or not _registry:
		return 1
	var bounds := _Bounds.new(get_body())
	if bounds.first_of(_SOURCES[bounds_from]) != _box:
		_put_shape()
	return bounds.limbs.size() + 1


func _can_join() -> bool:
	return get_body() != null


func _put_shape() -> void:
	var fields := _measure()
	fields.merge(_attributes())
	fields.merge({"tier": tier, "priority": priority, "awareness_factor": awareness_factor})
	fields["owner"] = get_whole().get_instance_id() if get_whole() != self else 0
	_registry.scene.put_target(get_instance_id(), self if _box == null else get_body(), fields)
	_registry.scene.watch_limbs(get_instance_id(), _limbs)
	_registry.give_turns(self, _needs_turns)


func _put() -> void:
	_put_shape()
	if _registry.has_pointer:
		var is_meshes := not shape and bounds_from != BoundsFrom.COLLISION_SHAPES
		var whole := {"owner": get_whole().get_instance_id(), "is_picked": true, "sight_layers": 0, "transmission": 0.0}
		_registry.draw(self, whole.merged(_attributes()) if is_meshes else {})


## Its shape as the index takes it. Empty stands for a bare point.
func _measure() -> Dictionary:
	_box = null
	_limbs = []
	_needs_turns = false
	if shape is SphereShape3D:
		return {"radius": (shape as SphereShape3D).radius}
	if shape is CapsuleShape3D:
		var capsule := shape as CapsuleShape3D
		return {"radius": capsule.radius, "half_axis": Vector3.UP * (capsule.height / 2.0 - capsule.radius)}
	if shape:
		return {"box": _Bounds.of_shape(shape)}
	var bounds := _Bounds.new(get_body(), _on_body_changed)
	_box = bounds.first_of(_SOURCES[bounds_from])
	_limbs = bounds.limbs
	_skins = bounds.skins
	_needs_turns = bounds.may_change_silently(_SOURCES[bounds_from])
	return {} if _box == null else {"box": _box}


func _on_body_changed() -> void:
	_mark_stale()


func _faults() -> PackedStringArray:
	var faults := PackedStringArray()
	if not get_body():
		faults.append("A Targetable must be a child of the Node3D that it stands for.")
	elif _measure().is_empty():
		faults.append("Its parent has nothing to measure, so it is a bare point. Add a mesh, a collider or a Shape.")
	if is_instance_valid(part_of) and is_instance_valid(part_of.part_of):
		faults.append("Part Of must name a Targetable that is not itself a part.")
	return faults
