extends "stage.gd"

var pointer: PickPointer = add(PickPointer.new())


func row_of_three() -> PickCloud:
	var cloud := PickCloud.new()
	cloud.points = [Vector3(-2, 0, 0), Vector3(NAN, 0, 0), Vector3(0, 1, 0), Vector3(3, 0, 0)]
	cloud.position.z = -10.0
	return add(cloud)


func index_near(point: Vector3) -> int:
	await frames()
	await move_mouse(camera.unproject_position(point) + Vector2(4, 3))
	if pointer.hover:
		near(pointer.hover.position, point)
	return pointer.hover.index if pointer.hover else -1


func test_each_point_is_hovered_and_clicked_by_its_own_index() -> void:
	var cloud := row_of_three()
	var indices: Array[int] = []
	for message: Signal in [cloud.point_hovered, cloud.clicked]:
		message.connect(func(_pointer: PickPointer, hit: PickHit) -> void: indices.append(hit.index))
	await index_near(Vector3(-2, 0, -10))
	await click(camera.unproject_position(Vector3(3, 0, -10)))
	same(indices, [0, 3, 3])


func test_it_follows_turns_stretches_and_mirroring() -> void:
	var cloud := row_of_three()
	var turn := Basis(Vector3(1, 2, 3).normalized(), 1.0)
	var stretch := Basis.from_scale(Vector3(-1, 2, 0.5))
	for shape: Basis in [turn * 1.5, stretch, turn * stretch, Basis.from_scale(Vector3(1, 1, 0)), turn]:
		cloud.basis = shape
		same(await index_near(cloud.to_global(cloud.points[3])), 3)
	cloud.hide()
	same(await index_near(cloud.to_global(cloud.points[3])), -1)


func test_it_takes_the_visible_instances_of_its_parents_multimesh() -> void:
	var multimesh := MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.use_colors = true
	multimesh.instance_count = 3
	var field := MultiMeshInstance3D.new()
	field.multimesh = multimesh
	add(PickCloud.new(), field)
	add(field)
	var buffer := PackedFloat32Array()
	for place in 3:
		buffer.append_array([1, 0, 0, place * 2, 0, 1, 0, 1, 0, 0, 1, -10, 1, 1, 1, 1])
	multimesh.buffer = buffer
	same(await index_near(Vector3(4, 1, -10)), 2)
	multimesh.instance_count = 0
	same(await index_near(Vector3(4, 1, -10)), -1)


func test_a_box_selects_points() -> void:
	var right_half := PackedVector2Array([Vector2(600, 0), Vector2(1280, 0), Vector2(1280, 720), Vector2(600, 720)])
	same(row_of_three().select(camera, right_half), PackedInt32Array([2, 3]))
	same(TargetManager.of(self).get_on_screen(camera), [])


func test_the_front_surface_is_not_picked_through() -> void:
	var cloud: PickCloud = add(PickCloud.new())
	cloud.points = [Vector3(0, 0, -30), Vector3(0.05, 0, -5)]
	await frames()
	await move_mouse(CENTRE)
	same(pointer.hover.index, 0)
	pointer.front_surface = true
	await frames()
	same(pointer.hover.index, 1)


func test_a_saved_index_gives_the_same_points_and_a_damaged_one_an_error() -> void:
	var path := "user://cloud_test.pwi"
	var cloud := row_of_three()
	same(cloud.save_index(path), OK)
	cloud.points = []
	cloud.index_file = path
	same(await index_near(Vector3(3, 0, -10)), 3)
	var file := FileAccess.open(path, FileAccess.READ_WRITE)
	file.resize(file.get_length() - 9)
	file.close()
	cloud.rebuild()
	logged("index")
	DirAccess.remove_absolute(path)
