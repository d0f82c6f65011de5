extends RefCounted
## Reads the instances of a [MultiMesh].


## How many numbers each instance has in the buffer.
static func stride_of(source: MultiMesh) -> int:
	return 12 + 4 * int(source.use_colors) + 4 * int(source.use_custom_data)


## The part of the buffer that is drawn. Empty unless it is in 3D.
static func buffer_of(source: MultiMesh) -> PackedFloat32Array:
	if not source or source.transform_format != MultiMesh.TRANSFORM_3D:
		return []
	var count := source.instance_count if source.visible_instance_count < 0 else source.visible_instance_count
	return source.buffer.slice(0, count * stride_of(source))


static func transforms_of(source: MultiMesh) -> Array[Transform3D]:
	var transforms: Array[Transform3D] = []
	var rows := buffer_of(source)
	for at: int in range(0, rows.size(), stride_of(source)) if rows else []:
		var columns: Array[Vector3] = []
		for first: int in range(at, at + 4):
			columns.append(Vector3(rows[first], rows[first + 4], rows[first + 8]))
		transforms.append(Transform3D(columns[0], columns[1], columns[2], columns[3]))
	return transforms


## With physics interpolation, the buffer holds what was last drawn, which takes two ticks to catch up with an edit.
## This calls [param read] after each draw until then. Without interpolation it does nothing.
static func until_settled(node: Node, read: Callable) -> void:
	if not node.get_tree().physics_interpolation:
		return
	var settled := Engine.get_physics_frames() + 2
	var is_last := false
	while not is_last:
		await RenderingServer.frame_post_draw
		is_last = Engine.get_physics_frames() >= settled or not read.is_valid()
		if read.is_valid():
			read.call()
