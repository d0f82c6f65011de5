extends RefCounted
## A [Mesh]'s triangles. They are read once, and shared for as long as someone holds them.

## The mesh has changed, so these are stale.
signal changed

const Triangles := preload("triangles.gd")

## A weak reference to those of each mesh, by its instance id.
static var _known := {}

## One for each of the mesh's surfaces: null if that is not made of triangles.
var surfaces: Array[PickwiseMesh] = []

var _id: int
var _has_shapes := false


static func of(mesh: Mesh) -> Triangles:
	var known: WeakRef = _known.get(mesh.get_instance_id())
	return known.get_ref() if known else Triangles.new(mesh)


## For each bind of a node's skin, where it now takes a vertex, in the node's own space. Empty without a skin.
static func pose_of(node: MeshInstance3D) -> Array[Transform3D]:
	var pose: Array[Transform3D] = []
	var skeleton := node.get_node_or_null(node.skeleton) as Skeleton3D if node.get_skin_reference() else null
	if skeleton:
		var skin := node.get_skin_reference().get_skin()
		for bind in skin.get_bind_count():
			var title := skin.get_bind_name(bind)
			var bone := skeleton.find_bone(title) if title else skin.get_bind_bone(bind)
			var is_known := bone >= 0 and bone < skeleton.get_bone_count()
			pose.append(skeleton.get_bone_global_pose(bone) * skin.get_bind_pose(bind) if is_known else Transform3D())
	return pose


func _init(mesh: Mesh) -> void:
	for surface in mesh.get_surface_count():
		surfaces.append(_read(mesh, surface))
	_id = mesh.get_instance_id()
	_known[_id] = weakref(self)
	mesh.changed.connect(_forget, CONNECT_ONE_SHOT)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_known.erase(_id)


## Reads the blend shapes of the mesh that it was made from. They can be large, so this waits until one is used.
func read_shapes(mesh: ArrayMesh) -> void:
	if _has_shapes:
		return
	_has_shapes = true
	for surface in surfaces.size():
		if surfaces[surface]:
			var shapes: Array[PackedVector3Array] = []
			for arrays: Array in mesh.surface_get_blend_shape_arrays(surface):
				shapes.append(arrays[Mesh.ARRAY_VERTEX])
			surfaces[surface].set_shapes(shapes, mesh.blend_shape_mode == Mesh.BLEND_SHAPE_MODE_RELATIVE)


func _forget() -> void:
	_known.erase(_id)
	_id = 0
	changed.emit()


func _read(mesh: Mesh, surface: int) -> PickwiseMesh:
	var is_solid := mesh is PrimitiveMesh and mesh is not PointMesh
	if mesh is ArrayMesh:
		is_solid = (mesh as ArrayMesh).surface_get_primitive_type(surface) == Mesh.PRIMITIVE_TRIANGLES
	var arrays := mesh.surface_get_arrays(surface) if is_solid else []
	if arrays.is_empty() or arrays[Mesh.ARRAY_VERTEX] is not PackedVector3Array:
		return null
	var indices: PackedInt32Array = arrays[Mesh.ARRAY_INDEX] if arrays[Mesh.ARRAY_INDEX] else []
	var bones: PackedInt32Array = arrays[Mesh.ARRAY_BONES] if arrays[Mesh.ARRAY_BONES] else []
	var weights: PackedFloat32Array = arrays[Mesh.ARRAY_WEIGHTS] if arrays[Mesh.ARRAY_WEIGHTS] else []
	return PickwiseMesh.create(arrays[Mesh.ARRAY_VERTEX], indices, bones, weights)
