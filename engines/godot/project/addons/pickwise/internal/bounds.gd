extends RefCounted
## Measures a node by the meshes or the collision shapes at and below it.

## What can stand for a node, best first.
enum Source { MESH, COLLIDER, AREA, SPRITE }

const Triangles := preload("triangles.gd")

## The nodes below the first that were looked at.
var limbs: Array[Node3D] = []
## The skins that were measured. Hold them, and the next measure need not read them again.
var skins: Array[Triangles] = []

var _root: Node3D
var _has_silent_mesh := false
var _boxes := {}
var _watcher: Callable


## [param watcher] is connected to those signals of the meshes and shapes that tell of a change.
func _init(node: Node3D, watcher := Callable()) -> void:
	_root = node
	_watcher = watcher
	_visit(node, Transform3D.IDENTITY, false)


## A shape's box in its own space.
static func of_shape(shape: Shape3D) -> AABB:
	var size := Vector3.ZERO
	if shape is BoxShape3D:
		size = (shape as BoxShape3D).size
	elif shape is SphereShape3D:
		size = Vector3.ONE * (shape as SphereShape3D).radius * 2.0
	elif shape is CapsuleShape3D:
		var capsule := shape as CapsuleShape3D
		size = Vector3(capsule.radius * 2.0, capsule.height, capsule.radius * 2.0)
	else:
		return shape.get_debug_mesh().get_aabb()
	return AABB(-size / 2.0, size)


## The box of the first of these sources that the node has, in the node's own space, or null.
func first_of(sources: Array) -> Variant:
	for source: Source in sources:
		if _boxes.has(source):
			return _boxes[source]
	return null


## Whether that box can change with no signal and no limb moved. Only plain meshes always say so.
func may_change_silently(sources: Array) -> bool:
	return _has_silent_mesh or sources[0] != Source.MESH or not _boxes.has(Source.MESH)


func _visit(node: Node3D, place: Transform3D, in_area: bool) -> void:
	var children := node.get_children()
	if node != _root:
		for child: Node in children:
			if child is Targetable:
				return
		limbs.append(node)
	_measure(node, place, in_area)
	if _watcher:
		_watch_node(node)
	# A CSG shape's own box is that of the finished solid.
	if node is CSGShape3D:
		return
	for child: Node in children:
		var part := child as Node3D
		if not part or part is Pickable or part is PickViewer:
			continue
		if _watcher:
			_watch(part, &"visibility_changed")
		if part.visible and not part.top_level:
			_visit(part, place * part.transform, node is Area3D)


func _measure(node: Node3D, place: Transform3D, in_area: bool) -> void:
	if node is MeshInstance3D and _measure_skin(node as MeshInstance3D, place):
		_has_silent_mesh = true
	elif node is GridMap:
		var cells := (node as GridMap).get_meshes()
		for at in range(0, cells.size(), 2):
			_add(Source.MESH, place * cells[at], (cells[at + 1] as Mesh).get_aabb())
	elif node is MeshInstance3D or node is CSGShape3D or node is MultiMeshInstance3D:
		_has_silent_mesh = _has_silent_mesh or node is not MeshInstance3D
		_add(Source.MESH, place, (node as GeometryInstance3D).get_aabb())
	elif node is SpriteBase3D or node is Label3D:
		_add(Source.SPRITE, place, (node as GeometryInstance3D).get_aabb())
	elif node is CollisionShape3D:
		var collider := node as CollisionShape3D
		if collider.shape and not collider.disabled:
			_add(Source.AREA if in_area else Source.COLLIDER, place, of_shape(collider.shape))
	elif node is CollisionPolygon3D:
		var prism := node as CollisionPolygon3D
		var depth := Vector3(0.0, 0.0, prism.depth)
		for corner in PackedVector2Array() if prism.disabled else prism.polygon:
			var edge := AABB(Vector3(corner.x, corner.y, 0.0) - depth / 2.0, depth)
			_add(Source.AREA if in_area else Source.COLLIDER, place, edge)


## A mesh's own box is that of its vertices before their bind poses, which may be of any scale.
func _measure_skin(node: MeshInstance3D, place: Transform3D) -> bool:
	var pose := Triangles.pose_of(node)
	if pose.is_empty() or not node.mesh:
		return false
	skins.append(Triangles.of(node.mesh))
	var posed := false
	for surface in skins[-1].surfaces:
		if surface and surface.skinned_vertices():
			_add(Source.MESH, place, surface.posed_box(pose))
			posed = true
	return posed


func _add(source: Source, place: Transform3D, box: AABB) -> void:
	if box.has_surface():
		var placed := place * box
		var so_far: AABB = _boxes.get(source, placed)
		_boxes[source] = so_far.merge(placed)


func _watch_node(node: Node3D) -> void:
	_watch(node, &"child_order_changed")
	if node is MeshInstance3D:
		# That is all that Godot says of a mesh that is swapped.
		_watch(node, &"property_list_changed")
		_watch((node as MeshInstance3D).mesh, &"changed")
	elif node is CollisionShape3D:
		_watch((node as CollisionShape3D).shape, &"changed")


func _watch(emitter: Object, message: StringName) -> void:
	if emitter and not emitter.is_connected(message, _watcher):
		emitter.connect(message, _watcher)
