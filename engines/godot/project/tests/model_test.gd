extends "stage.gd"
## The scene of engines/parity. At a depth of 10, a metre is 36 pixels.

const KNOB := Vector2(424, 360)
const GEAR := Vector2(660, 154)

var pointer: PickPointer = add(PickPointer.new())
var level: Node3D = add(Node3D.new())
var model: PickModel = add(PickModel.new(), level)


func _ready() -> void:
	camera.fov = 90.0
	part("wall", Vector3(-6, 0, -10.1), Vector3(6, 6, 0.2))
	part("knob", Vector3(-6, 0, -9.95), Vector3.ONE * 0.1)
	part("housing", Vector3(0, 6, -11), Vector3.ONE * 2)
	part("gear", Vector3(0.6, 6, -10.5), Vector3.ONE * 0.3)
	part("crate", Vector3(0, 0, -15), Vector3(6, 2, 1))
	(part("room", Vector3(8, 0, -12), Vector3.ONE * 4).mesh as BoxMesh).flip_faces = true
	part("table", Vector3(8, 0, -12), Vector3.ONE)
	var on_top := StandardMaterial3D.new()
	on_top.no_depth_test = true
	part("handle", Vector3(-10.5, -2.8, -14), Vector3.ONE).material_override = on_top
	var builder := SurfaceTool.new()
	for beam: Array in [[-1.5, 0, 1, 4], [1.5, 0, 1, 4], [0, 1.5, 2, 1]]:
		var box := BoxMesh.new()
		box.size = Vector3(beam[2], beam[3], 0.2)
		builder.append_from(box, 0, Transform3D(Basis.IDENTITY, Vector3(beam[0], beam[1], 0)))
	part("doorway", Vector3(0, 0, -10), Vector3.ONE).mesh = builder.commit()


func part(title: String, at: Vector3, size: Vector3) -> MeshInstance3D:
	var instance := mesh(size)
	instance.name = title
	instance.position = at
	return add(instance, level)


func named(title: String) -> MeshInstance3D:
	return level.get_node(title)


func hover_at(pixel: Vector2) -> String:
	await move_mouse(Vector2(1270, 710))
	await move_mouse(pixel)
	if not pointer.hover:
		return "nothing"
	return pointer.hover.part.name if pointer.hover.node is PickModel else pointer.hover.node.name


func selected(enclosed: bool, front: bool) -> Array:
	var box := PackedVector2Array([Vector2(400, 90), Vector2(700, 90), Vector2(700, 200), Vector2(400, 380)])
	var names := pointer.select(box, enclosed, front).map(func(hit: PickHit) -> String: return hit.part.name)
	names.sort()
	return names


func test_the_same_clicks_give_the_same_things_as_the_command_line() -> void:
	var clicks := FileAccess.get_file_as_string(ProjectSettings.globalize_path("res://") + "../../parity/clicks.txt")
	model.clicked.connect(func(_pointer: PickPointer, hit: PickHit) -> void: story.append(hit.part.name))
	await frames()
	for row in clicks.split("\n", false):
		if not row.begins_with("#"):
			var words := row.split(" ", false)
			await move_mouse(Vector2(1270, 710))
			await click(Vector2(float(words[0]), float(words[1])))
			same([row, story.pop_back() if story else "nothing"], [row, words[2]])


func test_a_hit_is_on_the_surface() -> void:
	await frames()
	await hover_at(Vector2(460, 324))
	near(pointer.hover.position, Vector3(-5, 1, -10))
	near(pointer.hover.normal, Vector3.BACK)


func test_meshes_are_followed_as_they_move_hide_come_and_go() -> void:
	await frames()
	named("housing").hide()
	same(await hover_at(GEAR), "gear")
	named("housing").show()
	same(await hover_at(GEAR), "housing")
	named("housing").scale = Vector3.ONE * 1e-3
	named("housing").position.x = -9.0
	same(await hover_at(GEAR), "gear")
	var lid := part("lid", Vector3(0, 3, -5), Vector3.ONE)
	same(await hover_at(GEAR), "lid")
	(lid.mesh as BoxMesh).size = Vector3.ONE * 0.01
	await frames()
	same(await hover_at(GEAR), "gear")
	named("gear").free()
	same(await hover_at(GEAR + Vector2(30, 30)), "nothing")
	level.position.x = 6.0
	same(await hover_at(CENTRE), "knob")


func test_glass_hides_nothing_and_nor_does_what_the_camera_does_not_draw() -> void:
	var glass := StandardMaterial3D.new()
	glass.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	await frames()
	for change: Array in [["material_override", glass], ["layers", 2], ["visibility_range_end", 5.0]]:
		var before: Variant = named("housing").get(change[0])
		camera.cull_mask = 1
		named("housing").set(change[0], change[1])
		await frames()
		same(await hover_at(GEAR), "gear")
		named("housing").set(change[0], before)
		await frames()
		same(await hover_at(GEAR), "housing")


func test_scenery_hides_a_targetable_and_is_not_picked() -> void:
	model.selectable = false
	var spy := thing("spy", Vector3(-9, 0, -15), Vector3.ONE * 0.2, Node3D.new(), level)
	await frames()
	same(await hover_at(KNOB), "nothing")
	spy.get_body().position = Vector3(-3, 0, -5)
	same(await hover_at(KNOB + Vector2(15, 0)), "spy")


func test_a_targetable_is_picked_on_its_triangles_and_a_collider_across_them_does_not_count() -> void:
	var arch: Node3D = add(StaticBody3D.new())
	named("doorway").reparent(arch)
	(add(collider(Vector3(4, 4, 1)), arch) as Node3D).position.z = -10.0
	add(Targetable.new(), arch).name = "arch"
	await frames()
	same([await hover_at(CENTRE), await hover_at(Vector2(694, 360))], ["crate", "arch"])
	same(pointer.hover.part, arch.get_node("doorway"))


func test_a_section_opens_the_housing() -> void:
	pointer.clip = [Plane(Vector3.FORWARD, Vector3(0, 0, -10.2))]
	await frames()
	same(await hover_at(GEAR), "gear")


func test_it_snaps_to_a_corner_or_to_what_is_asked() -> void:
	await frames()
	await hover_at(Vector2(320, 255))
	var corner := pointer.snap()
	same([corner.snap, corner.part], [PickHit.Snap.VERTEX, named("wall")])
	near(corner.position, Vector3(-9, 3, -10))
	same(pointer.snap(PickHit.Snap.FACE).normal, Vector3.BACK)
	same(pointer.snap(PickHit.Snap.MIDPOINT), null)


func test_a_box_takes_what_it_touches_holds_or_shows() -> void:
	await frames()
	same(selected(false, false), ["gear", "housing", "knob", "wall"])
	same(selected(true, false), ["gear", "housing", "knob"])
	same(selected(false, true), ["housing", "knob", "wall"])


func test_instances_cells_and_csg_shapes_are_parts() -> void:
	var field := MultiMeshInstance3D.new()
	field.name = "field"
	field.multimesh = MultiMesh.new()
	field.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	field.multimesh.mesh = BoxMesh.new()
	field.multimesh.instance_count = 2
	field.multimesh.buffer = [1, 0, 0, -4, 0, 1, 0, -7, 0, 0, 1, -10, 1, 0, 0, 0, 0, 1, 0, -7, 0, 0, 1, -10]
	add(field, level)
	var map := grid_map(Vector3i(2, -4, -6))
	map.name = "map"
	add(map, level)
	var solid: CSGBox3D = add(CSGBox3D.new(), level)
	solid.name = "solid"
	solid.position = Vector3(8, 7, -10)
	await seconds(0.2)
	same([await hover_at(Vector2(640, 612)), pointer.hover.index], ["field", 1])
	same(await hover_at(camera.unproject_position(map.map_to_local(Vector3i(2, -4, -6)))), "map")
	same(await hover_at(pixel_of(solid)), "solid")


func test_walls_block_targeting_and_sight_without_colliders_and_smoke_slows_a_meter() -> void:
	var spy := thing("spy", Vector3(-9, 0, -15))
	var system: TargetingSystem = add(TargetingSystem.new())
	var eye: VisionCone3D = add(VisionCone3D.new())
	await frames(3)
	same([system.get_on_screen(), eye.can_see(spy)], [[], false])
	var levels: Array[float] = []
	for transmission: float in [1.0, 0.5]:
		model.transmission = transmission
		await frames()
		eye.forget()
		await seconds(0.5)
		levels.append(eye.get_level(spy))
	near(levels[1] / levels[0], 0.5, 0.03)
	model.sight_layers = 2
	await frames()
	same(system.get_on_screen(), [spy])


func test_beside_a_targetable_it_blocks_sight_of_others_only() -> void:
	model.free()
	var spy := thing("spy", Vector3(0, 0, -20))
	var van := thing("van", Vector3(0, 0, -5), Vector3.ONE * 2)
	var system: TargetingSystem = add(TargetingSystem.new())
	await frames()
	same(system.get_on_screen(), [spy, van])
	add(PickModel.new(), van.get_body())
	same([await hover_at(CENTRE), system.get_on_screen()], ["van", [van]])


func test_a_blend_shape_moves_what_is_picked() -> void:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = BoxMesh.new().get_faces()
	var shape := arrays.duplicate()
	shape[Mesh.ARRAY_VERTEX] = Transform3D().translated(Vector3(8, 0, 0)) * BoxMesh.new().get_faces()
	var blended := ArrayMesh.new()
	blended.blend_shape_mode = Mesh.BLEND_SHAPE_MODE_NORMALIZED
	blended.add_blend_shape("aside")
	blended.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [shape])
	var figure := MeshInstance3D.new()
	figure.mesh = blended
	figure.position = Vector3(0, -7, -10)
	add(figure)
	var blob: Targetable = add(Targetable.new(), figure)
	blob.name = "blob"
	for weight: float in [0.5, 0.0]:
		figure.set_blend_shape_value(0, weight)
		await frames()
		var hovers := [await hover_at(Vector2(655, 612)), await hover_at(Vector2(784, 612))]
		same(hovers, ["nothing", "blob"] if weight else ["blob", "nothing"])


func test_a_skin_is_measured_and_picked_in_its_pose() -> void:
	# As Mixamo exports it: the armature is in centimetres, and the bind poses make up for that.
	var body: Node3D = add(Node3D.new())
	var skeleton: Skeleton3D = add(Skeleton3D.new(), body)
	body.position = Vector3(0, -7, -10)
	skeleton.scale = Vector3.ONE * 0.01
	skeleton.add_bone("hips")
	var builder := SurfaceTool.new()
	builder.begin(Mesh.PRIMITIVE_TRIANGLES)
	for corner in BoxMesh.new().get_faces():
		builder.set_bones([0, 0, 0, 0])
		builder.set_weights([1, 0, 0, 0])
		builder.add_vertex(corner)
	var figure := MeshInstance3D.new()
	figure.mesh = builder.commit()
	figure.skin = Skin.new()
	figure.skin.add_named_bind("hips", Transform3D().scaled(Vector3.ONE * 100.0))
	figure.skeleton = ^".."
	add(figure, skeleton)
	var hero: Targetable = add(Targetable.new(), body)
	var system: TargetingSystem = add(TargetingSystem.new())
	hero.name = "hero"
	await frames()
	near(system.get_marks(hero)["ring"], Vector3(0, -7.5, -10))
	same(await hover_at(Vector2(655, 612)), "hero")
	skeleton.set_bone_pose_position(0, Vector3(400, 0, 0))
	await frames()
	near(system.get_marks(hero)["ring"], Vector3(4, -7.5, -10))
	same([await hover_at(Vector2(655, 612)), await hover_at(Vector2(784, 612))], ["nothing", "hero"])
