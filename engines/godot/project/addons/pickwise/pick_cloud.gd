@tool
@icon("icons/pick_cloud.svg")
class_name PickCloud
extends Pickable
## Makes each of many points, or each instance of a [MultiMesh], something that a [PickPointer] can pick.
##
## Give it [member points] or a [member multimesh], or add it as a child of a [MultiMeshInstance3D].
## [member PickHit.index] says which was picked. Moving, rotating and scaling the node cost nothing.

## A [PickPointer] has come onto one of its points, from outside or from another.
signal point_hovered(pointer: PickPointer, hit: PickHit)

const _Instances := preload("internal/instances.gd")

## The points, in this node's space. One that is not finite is skipped and keeps its index.
@export var points := PackedVector3Array():
	set(value):
		points = value
		rebuild()
## Used when there are no [member points]: the origins of its visible instances, in this node's space.
@export var multimesh: MultiMesh:
	set(value):
		multimesh = value
		rebuild()
## A saved index to use in place of both, from [method save_index] or [code]pickwise index[/code]. A large cloud then
## needs no indexing. Add the file to the export's filters for non-resources.
@export_file var index_file := "":
	set(value):
		index_file = value
		rebuild()

var _cloud: PickwiseCloud
var _signature := []
## The [MultiMesh]'s origins as they were indexed.
var _indexed := PackedVector3Array()


func _notification(what: int) -> void:
	# A parent fills its MultiMesh in its own `_ready`, after this node has joined.
	if what == NOTIFICATION_ENTER_TREE and points.is_empty() and index_file.is_empty():
		rebuild.call_deferred()


## Indexes the points again. Call it after moving instances of a [MultiMesh], or changing [member points] in place.
func rebuild() -> void:
	_cloud = null
	refresh()


## Writes its index to a file, for [member index_file]. It must be in the tree of a running game.
func save_index(path: String) -> Error:
	var bytes := _cloud.save() if _cloud else PackedByteArray()
	if bytes.is_empty():
		return ERR_UNCONFIGURED
	# The old file stays until the new one is whole.
	var file := FileAccess.open(path + ".tmp", FileAccess.WRITE)
	if not file:
		return FileAccess.get_open_error()
	file.store_buffer(bytes)
	var is_whole := file.get_length() == bytes.size()
	file.close()
	return DirAccess.rename_absolute(path + ".tmp", path) if is_whole else ERR_FILE_CANT_WRITE


## The indices of the points in a box or a lasso, in order. The corners are pixels of the camera's viewport.
func select(camera: Camera3D, corners: PackedVector2Array) -> PackedInt32Array:
	var query := _Convert.view_of(camera)
	if query.is_empty() or not _registry:
		return []
	_registry.refresh()
	return _registry.scene.select_points(get_instance_id(), query, corners)


## Looks for another [MultiMesh] or another count of points.
func _take_turn() -> int:
	if _sign() != _signature:
		rebuild()
	return 1


func _put() -> void:
	if not _cloud:
		_cloud = _index()
		_signature = _sign()
	_registry.scene.put_cloud(get_instance_id(), self, _cloud, _attributes())
	_registry.give_turns(self, true)


func _index() -> PickwiseCloud:
	if index_file and not FileAccess.file_exists(index_file):
		push_error("pickwise: %s: `index_file` names %s, which is not there" % [get_path(), index_file])
		return PickwiseCloud.create([])
	if index_file:
		return PickwiseCloud.open(FileAccess.get_file_as_bytes(index_file))
	if points:
		return PickwiseCloud.create(points)
	_indexed = _origins()
	_Instances.until_settled(self, _on_drawn)
	return PickwiseCloud.create(_indexed)


func _on_drawn() -> void:
	var origins := _origins() if _cloud and points.is_empty() and index_file.is_empty() else _indexed
	if origins != _indexed:
		_indexed = origins
		_cloud = PickwiseCloud.create(origins)
		refresh()


func _sign() -> Array:
	var source := _source()
	return [points.size(), source, source.instance_count, source.visible_instance_count] if source else [points.size()]


func _source() -> MultiMesh:
	var parent := get_parent() as MultiMeshInstance3D
	return parent.multimesh if parent and not multimesh else multimesh


func _origins() -> PackedVector3Array:
	var source := _source()
	return PickwiseCloud.origins(_Instances.buffer_of(source), _Instances.stride_of(source) if source else 0)


func _faults() -> PackedStringArray:
	if points or index_file:
		return []
	if not _source():
		return ["It has no points. Set Points or Multimesh, or make it a child of a MultiMeshInstance3D."]
	if _source().transform_format != MultiMesh.TRANSFORM_3D:
		return ["The MultiMesh's Transform Format must be 3D."]
	return []
