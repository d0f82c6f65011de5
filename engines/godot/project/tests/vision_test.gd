extends "stage.gd"

var guard := thing("guard", Vector3.ZERO, Vector3.ONE, CharacterBody3D.new())
var eye: VisionCone3D = add(VisionCone3D.new(), guard.get_body())
var thief := thing("thief", Vector3(0, 0, -5), Vector3(1, 2, 1), CharacterBody3D.new())


func _ready() -> void:
	listen(eye, ["noticed", "spotted", "lost", "forgotten"])


func test_a_thief_is_noticed_spotted_lost_and_forgotten() -> void:
	eye.drain_time = 1.0
	await seconds(0.6)
	heard(["noticed thief"])
	await seconds(1.4)
	heard(["spotted thief"])
	same([eye.get_seen(), eye.get_level(), eye.get_stage(thief)], [[thief], 1.0, VisionCone3D.Stage.SPOTTED])
	thief.get_body().position.z = 5.0
	await seconds(1.7)
	heard(["lost thief"])
	near(eye.get_last_position(thief), Vector3(0, 0, -5))
	await seconds(0.5)
	heard(["forgotten thief"])
	same([eye.get_level(thief), eye.get_stage(thief)], [0.0, VisionCone3D.Stage.UNAWARE])


func test_only_colliders_on_the_mask_block() -> void:
	var fence := wall(Vector3(0, 0, -3), Vector3(4, 4, 0.2))
	await frames(3)
	same(eye.can_see(thief), false)
	fence.collision_layer = 2
	await frames()
	same(eye.can_see(thief), true)


func test_a_head_above_a_wall_shows_unless_only_the_centre_counts() -> void:
	wall(Vector3(0, -1, -4), Vector3(4, 2.8, 0.2))
	await frames(3)
	same(eye.can_see(thief), true)
	eye.test = VisionCone3D.Test.CENTRE
	await frames()
	same(eye.can_see(thief), false)


func test_a_static_body_above_a_target_blocks_unless_it_is_the_targets_own() -> void:
	thief.get_body().free()
	var house := wall(Vector3(0, 0, -3), Vector3(2, 2, 1))
	var door := thing("door", Vector3.ZERO, Vector3(2, 2, 1), Node3D.new(), house)
	thing("book", Vector3(0, 0, -3), Vector3.ONE * 0.3, Node3D.new(), house)
	await frames(3)
	same(eye.get_seen(), [door])


func test_the_periphery_and_the_near_radius_widen_the_view() -> void:
	thief.get_body().position = Vector3(4, 0, 0)
	for change: Array in [
		["periphery_range", 0.0, false],
		["periphery_range", 5.0, true],
		["periphery_half_angle", 60.0, false],
		["near_radius", 4.0, true],
		["enabled", false, false],
	]:
		eye.set(change[0], change[1])
		await frames()
		same(eye.can_see(thief), change[2])


func test_a_factor_scales_how_fast_the_meter_fills() -> void:
	thief.awareness_factor = 0.0
	await seconds(1.0)
	same(eye.get_level(), 0.0)
	thief.awareness_factor = 1.0
	await seconds(0.6)
	heard(["noticed thief"])
	eye.forget()
	same(eye.get_level(), 0.0)


func test_a_target_freed_by_the_guard_who_spots_it() -> void:
	eye.fill_time = 0.1
	eye.hold_time = 0.0
	eye.drain_time = 0.1
	eye.spotted.connect(func(target: Targetable, _at: Vector3) -> void: target.get_body().free())
	await seconds(0.6)
	heard(["noticed thief", "spotted thief", "lost nobody", "forgotten nobody"])


func test_the_cone_lies_on_the_floor_and_stops_at_a_wall() -> void:
	wall(Vector3(0, -2.1, 0), Vector3(50, 1, 50))
	wall(Vector3(0, 0, -3.1), Vector3(50, 4, 0.2))
	eye.show_on_floor = true
	eye.half_angle = 45.0
	await frames(3)
	var corners := eye.get_outline()
	same(corners.size() >= 3, true)
	for corner in corners:
		near(corner.z, -3.0 if corner else 0.0, 0.03)
	var drawn: MeshInstance3D = eye.find_children("*", "MeshInstance3D", false, false)[0]
	near(drawn.global_position.y, -1.58)
	near(drawn.mesh.get_aabb().size, Vector3(6, 0, 3), 0.2)


func test_a_noise_raises_a_meter() -> void:
	thief.get_body().position.z = 5.0
	await frames()
	eye.alert(thief, Vector3(1, 0, 4), 0.5)
	await frames()
	heard(["noticed thief"])
	same([eye.get_level(thief), eye.get_last_position(thief)], [0.5, Vector3(1, 0, 4)])


func test_a_line_through_too_many_of_the_targets_own_colliders_counts_as_blocked() -> void:
	thief.bounds_from = Targetable.BoundsFrom.MESHES
	eye.test = VisionCone3D.Test.CENTRE
	for plates: int in [20, 20]:
		for plate in plates:
			wall(Vector3(0, 0, -1.0 - plate * 0.1), Vector3(1, 1, 0.01)).reparent(thief.get_body())
		await frames(3)
		story.append(str(eye.can_see(thief)))
	heard(["true", "false"])
