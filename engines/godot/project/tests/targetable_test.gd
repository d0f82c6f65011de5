extends "stage.gd"

var system: TargetingSystem = add(TargetingSystem.new())


## Checks the height of a target's foot and the diagonal of its footprint, through the marks around it.
func has_bounds(target: Targetable, foot: Vector3, width: float, depth: float) -> void:
	var marks := system.get_marks(target)
	near(marks["ring"], foot)
	near(marks["radius"], Vector2(width, depth).length() / 2.0 * 1.1)


func test_it_measures_every_visible_mesh_below_its_parent() -> void:
	var knight := thing("knight", Vector3(0, 0, -10))
	var limb: Node3D = add(Node3D.new(), knight.get_body())
	limb.position.x = 2.0
	var hand: Node3D = add(mesh(), limb)
	hand.position.y = -1.0
	(add(mesh(Vector3.ONE * 9), limb) as Node3D).hide()
	thing("sword", Vector3(8, 0, 0), Vector3.ONE, Node3D.new(), limb)
	await frames()
	has_bounds(knight, Vector3(1, -1.5, -10), 3, 1)


func test_without_meshes_it_measures_colliders_but_not_an_aggro_area() -> void:
	var body: Node3D = add(StaticBody3D.new())
	add(collider(Vector3(2, 4, 1)), body)
	add(collider(Vector3.ONE * 20), add(Area3D.new(), body))
	var ghost: Targetable = add(Targetable.new(), body)
	await frames()
	has_bounds(ghost, Vector3(0, -2, 0), 2, 1)
	add(mesh(), body)
	await frames()
	has_bounds(ghost, Vector3(0, -0.5, 0), 1, 1)
	ghost.bounds_from = Targetable.BoundsFrom.COLLISION_SHAPES
	has_bounds(ghost, Vector3(0, -2, 0), 2, 1)
	(body.get_child(0) as CollisionShape3D).shape = BoxShape3D.new()
	await frames()
	has_bounds(ghost, Vector3(0, -0.5, 0), 1, 1)


func test_a_shape_is_placed_by_the_targetable_and_followed() -> void:
	var orb := thing("orb", Vector3(0, 0, -10))
	var capsule := CapsuleShape3D.new()
	capsule.height = 4.0
	orb.shape = capsule
	orb.position.y = 5.0
	await frames()
	has_bounds(orb, Vector3(0, 3, -10), 1, 1)
	capsule.radius = 1.0
	await frames()
	has_bounds(orb, Vector3(0, 3, -10), 2, 2)
	orb.shape = CylinderShape3D.new()
	has_bounds(orb, Vector3(0, 4, -10), 1, 1)


func test_it_follows_moves_turns_scale_and_mirroring() -> void:
	var cart := thing("cart", Vector3(0, 0, -10))
	var body := cart.get_body()
	(body.get_child(0) as Node3D).position.x = 1.0
	body.position.x = 3.0
	await frames()
	has_bounds(cart, Vector3(4, -0.5, -10), 1, 1)
	body.position.y = 1.0
	await frames()
	has_bounds(cart, Vector3(4, 0.5, -10), 1, 1)
	body.scale = Vector3(-2, 4, 1)
	await frames()
	has_bounds(cart, Vector3(1, -1, -10), 2, 1)
	body.basis = Basis(Vector3.UP, PI / 2.0)
	await frames()
	has_bounds(cart, Vector3(3, 0.5, -11), 1, 1)


func test_a_mesh_that_is_swapped_resized_or_moved_is_noticed_even_in_a_crowd() -> void:
	var slime := thing("slime", Vector3(0, 0, -10))
	for place in 100:
		thing("extra", Vector3(place, 0, -30))
	await frames()
	var bigger := BoxMesh.new()
	bigger.size = Vector3(3, 2, 4)
	(slime.get_body().get_child(0) as MeshInstance3D).mesh = bigger
	await frames(1)
	has_bounds(slime, Vector3(0, -1, -10), 3, 4)
	bigger.size.x = 5.0
	await frames()
	has_bounds(slime, Vector3(0, -1, -10), 5, 4)
	(slime.get_body().get_child(0) as Node3D).position.y = 1.0
	await frames(3)
	has_bounds(slime, Vector3(0, 0, -10), 5, 4)


func test_turning_gives_the_same_box_as_measuring_afresh() -> void:
	var plank := thing("plank", Vector3(0, 0, -10), Vector3(3, 1, 0.2))
	var random := RandomNumberGenerator.new()
	random.seed = 3
	(plank.get_body().get_child(0) as Node3D).position = Vector3(1, 2, 3)
	for stretch: Basis in [
		Basis.IDENTITY, Basis.from_scale(Vector3(1, -2, 3)), Basis(Vector3.ONE, Vector3.UP, Vector3.BACK)
	]:
		for _turn in 12:
			var turn := Quaternion(random.randfn(), random.randfn(), random.randfn(), random.randfn()).normalized()
			plank.get_body().basis = Basis(turn) * stretch
			await frames(1)
			var followed := system.get_marks(plank)
			plank.refresh()
			for mark: String in ["ring", "radius", "arrow"]:
				near(followed[mark], system.get_marks(plank)[mark])


func test_it_is_out_while_hidden_disabled_or_on_another_layer() -> void:
	var rat := thing("rat", Vector3(0, 0, -10))
	system.layers = 1
	for change: Array in [[rat.get_body(), "visible", false], [rat, "enabled", false], [rat, "layers", 2]]:
		var node: Node = change[0]
		var property: String = change[1]
		var before: Variant = node.get(property)
		node.set(property, change[2])
		await frames()
		same(system.get_on_screen(), [])
		node.set(property, before)
		await frames()
		same(system.get_on_screen(), [rat])


func test_a_part_stands_for_its_whole_until_that_is_freed() -> void:
	var ogre := thing("ogre", Vector3(0, 0, -10))
	var plate := thing("plate", Vector3(0, 4, -10))
	thing("rival", Vector3(0, 2.5, -10))
	plate.part_of = ogre
	await frames()
	await click(pixel_of(plate))
	same(system.target, ogre)
	ogre.get_body().free()
	await click(pixel_of(plate))
	same(system.target, plate)


func test_a_transform_that_is_not_finite_takes_it_out_with_one_error() -> void:
	var bat: Targetable = add(Targetable.new(), add(Node3D.new()))
	var cat := thing("cat", Vector3(0, 0, -5))
	bat.position = Vector3(NAN, 0, 0)
	await frames(5)
	logged("`transform` must be finite")
	same(system.get_on_screen(), [cat])
	bat.position = Vector3(0, 0, -9)
	await frames()
	same(system.get_on_screen(), [bat, cat])


func test_a_bad_weight_is_refused() -> void:
	var rat := thing("rat", Vector3(0, 0, -10))
	rat.weight = 0.0
	logged("`weight` must be")
	same(rat.weight, 1.0)


func test_a_grid_map_is_measured_by_its_cells() -> void:
	var raft: Targetable = add(Targetable.new(), add(grid_map(Vector3i(0, 0, -5))))
	await frames()
	has_bounds(raft, Vector3(1, 0.5, -9), 1, 1)
