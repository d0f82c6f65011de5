extends "stage.gd"
## Runs the samples of the manual's page.

var samples: Array[GDScript] = []


func _ready() -> void:
	var page := FileAccess.get_file_as_string(ProjectSettings.globalize_path("res://") + "../../../docs/godot.md")
	for block in page.split("```gdscript\n").slice(1):
		var sample := GDScript.new()
		sample.source_code = block.get_slice("```", 0)
		sample.reload()
		samples.append(sample)


## A node that runs a sample, with one child that is named after its class.
func running(sample: int, child: Node) -> Node:
	var script: Script = child.get_script()
	var node: Node = samples[sample].new()
	child.name = script.get_global_name()
	node.add_child(child)
	return add(node)


func test_every_sample_has_a_test() -> void:
	same(samples.size(), 6)


func test_the_player_follows_the_target() -> void:
	var player := running(0, TargetingSystem.new())
	thing("goblin", Vector3(0, 0, -5)).get_body().name = "Goblin"
	await frames()
	await key(KEY_TAB)
	same(player.get(&"caption"), "Goblin")


func test_attackers_are_a_zone() -> void:
	var system: TargetingSystem = add(TargetingSystem.new())
	var wolf := thing("wolf", Vector3(0, 0, -20))
	thing("sheep", Vector3(2, 0, -5))
	wolf.get_body().add_to_group(&"attacking")
	system.tab_detectors.append(samples[1].new())
	system.next()
	same(system.target, wolf)


func test_a_star_is_chosen() -> void:
	var sky := add(samples[3].new())
	await frames()
	await click(CENTRE + Vector2(10, 10))
	same(sky.get(&"chosen"), 1)


func test_the_guard_raises_the_alarm() -> void:
	var guard := running(5, VisionCone3D.new())
	thing("thief", Vector3(0, 0, -3))
	await seconds(2.0)
	same(guard.get(&"alarmed"), true)


func test_a_part_and_its_corner_are_chosen() -> void:
	var machine := running(2, PickModel.new())
	var casing: Node3D = add(mesh(), machine)
	casing.position.z = -5.0
	await frames()
	await click(camera.unproject_position(Vector3(0.45, 0.45, -4.5)))
	same([machine.get(&"chosen"), machine.get(&"corner")], [casing, Vector3(0.5, 0.5, -4.5)])


func test_the_turn_is_slowed() -> void:
	var player: Node3D = running(4, AimAssist.new())
	thing("rival", Vector3(0, 0, -10))
	await frames()
	player.set(&"stick", Vector2.RIGHT)
	await seconds(0.5)
	near(player.rotation_degrees.y, -33.0, 2.0)
