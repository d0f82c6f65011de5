extends RefCounted
## One node that draws for a [Pickable]: a mesh, a CSG shape, a [MultiMeshInstance3D] or a [GridMap].

## One of its meshes has changed.
signal outdated

const Instances := preload("instances.gd")
const Triangles := preload("triangles.gd")

var node: Node3D
## How many vertices a pose moves.
var skinned_vertices := 0

var _scene: PickwiseScene
var _id: int
## What the scene was last told: the pickable's settings, the node's own, and the pose.
var _whole := {}
var _look := {}
var _pose: Array[Transform3D] = []
var _shapes := PackedFloat32Array()
var _triangles := {}


static func draws(candidate: Node) -> bool:
	if candidate is CSGShape3D:
		return (candidate as CSGShape3D).is_root_shape()
	if candidate is MultiMeshInstance3D:
		return not candidate.get_children().any(func(child: Node) -> bool: return child is PickCloud)
	return candidate is MeshInstance3D or candidate is GridMap


## [param id] is the pickable's instance id.
func _init(scene: PickwiseScene, id: int, drawer: Node3D) -> void:
	_scene = scene
	_id = id
	node = drawer


## Whether it has instances or cells, which are too many to look at without cause.
func is_many() -> bool:
	return node is MultiMeshInstance3D or node is GridMap


## Tells the scene what it draws now, if that or the pickable's settings have changed.
func update(whole: Dictionary) -> void:
	var look := _read()
	if look == _look and whole == _whole:
		return
	_whole = whole
	_look = look
	_pose = []
	_shapes = []
	if look.is_empty():
		_scene.remove_part(_id, node)
	else:
		_scene.put_part(_id, node, whole, look)
		pose()


func leave() -> void:
	_scene.remove_part(_id, node)
	_whole = {}


## Looks for changes that send no signal, such as another material, and gives the cost.
func take_turn() -> int:
	if _whole:
		update(_whole)
	return 1


## Follows the skeleton and the blend shapes, and gives the cost in vertices.
func pose() -> int:
	var figure := node as MeshInstance3D
	if not skinned_vertices or not _triangles.has(figure.mesh):
		return 0
	var now := Triangles.pose_of(figure)
	var shapes := PackedFloat32Array()
	for shape in figure.get_blend_shape_count():
		shapes.append(figure.get_blend_shape_value(shape))
	var cost := 50 * now.size() + 5 * shapes.size()
	if shapes.count(0.0) == shapes.size():
		shapes = []
	else:
		(_triangles[figure.mesh] as Triangles).read_shapes(figure.mesh as ArrayMesh)
	if now == _pose and shapes == _shapes:
		return cost
	_pose = now
	_shapes = shapes
	_scene.pose_part(_id, node, now, shapes)
	return cost + skinned_vertices


func _read() -> Dictionary:
	var geometry := node as GeometryInstance3D
	var surfaces_by_mesh := {}
	var instances := []
	var placed := _placed_meshes()
	# The old ones are held until the new ones have been looked up.
	var held := _triangles
	_triangles = {}
	skinned_vertices = 0
	for at in range(0, placed.size(), 2):
		var mesh: Mesh = placed[at + 1]
		if not surfaces_by_mesh.has(mesh):
			surfaces_by_mesh[mesh] = _surfaces_of(mesh) if mesh else []
		instances.append([placed[at], surfaces_by_mesh[mesh]])
	held.clear()
	if surfaces_by_mesh.values().all(func(surfaces: Array) -> bool: return surfaces.is_empty()):
		return {}
	return {
		"instances": instances,
		"is_many": is_many(),
		"layers": geometry.layers if geometry else 1,
		"range_begin": geometry.visibility_range_begin if geometry else 0.0,
		"range_end": geometry.visibility_range_end if geometry else 0.0,
	}


## A transform and a mesh in turn, for each that is drawn.
func _placed_meshes() -> Array:
	var geometry := node as GeometryInstance3D
	if geometry and geometry.cast_shadow == GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY:
		return []
	if node is MeshInstance3D:
		return [Transform3D.IDENTITY, (node as MeshInstance3D).mesh]
	if node is not MultiMeshInstance3D:
		return node.call(&"get_meshes")
	var source := (node as MultiMeshInstance3D).multimesh
	var placed := []
	for place in Instances.transforms_of(source):
		placed.append_array([place, source.mesh])
	return placed


func _surfaces_of(mesh: Mesh) -> Array:
	var triangles := Triangles.of(mesh)
	var surfaces := []
	_triangles[mesh] = triangles
	if not triangles.changed.is_connected(_outdate):
		triangles.changed.connect(_outdate)
	for place in triangles.surfaces.size():
		if triangles.surfaces[place]:
			surfaces.append(_look_of(_material_of(mesh, place)).merged({"mesh": triangles.surfaces[place]}))
			var figure := node as MeshInstance3D
			if figure and (figure.get_blend_shape_count() or triangles.surfaces[place].skinned_vertices()):
				skinned_vertices += triangles.surfaces[place].vertex_count()
	return surfaces


func _outdate() -> void:
	outdated.emit()


func _material_of(mesh: Mesh, surface: int) -> Material:
	if node is MeshInstance3D:
		return (node as MeshInstance3D).get_active_material(surface)
	var geometry := node as GeometryInstance3D
	return geometry.material_override if geometry and geometry.material_override else mesh.surface_get_material(surface)


## Which faces a material culls, whether it is opaque, and whether it is drawn on top.
func _look_of(material: Material) -> Dictionary:
	var cull_mode := BaseMaterial3D.CULL_BACK
	var hides := node is not GeometryInstance3D or (node as GeometryInstance3D).transparency == 0.0
	var is_on_top := false
	if material is BaseMaterial3D:
		var base := material as BaseMaterial3D
		var blended := [BaseMaterial3D.TRANSPARENCY_ALPHA, BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS]
		cull_mode = base.cull_mode
		hides = hides and base.transparency not in blended and base.blend_mode == BaseMaterial3D.BLEND_MODE_MIX
		is_on_top = base.no_depth_test
	elif material is ShaderMaterial and (material as ShaderMaterial).shader:
		var code := (material as ShaderMaterial).shader.code
		if "cull_disabled" in code or "cull_front" in code:
			cull_mode = BaseMaterial3D.CULL_FRONT if "cull_front" in code else BaseMaterial3D.CULL_DISABLED
		var is_cut_out := "ALPHA_SCISSOR" in code or "ALPHA_HASH" in code
		hides = hides and "blend_add" not in code and ("ALPHA" not in code or is_cut_out)
		is_on_top = "depth_test_disabled" in code
	return {"cull_mode": cull_mode, "hides": hides, "is_on_top": is_on_top}
