extends "stage.gd"

var town: Node
var system: TargetingSystem


func _ready() -> void:
	camera.free()
	town = add(preload("res://demo/town.tscn").instantiate())
	system = town.get_node("Player/TargetingSystem")


func text_of(label: String) -> String:
	return (town.get_node("Hud/" + label) as Label).text


func test_a_gamepad_reaches_everyone_in_town_and_enemies_first() -> void:
	await frames()
	var met: Array[String] = []
	for _step in 9:
		await button(JOY_BUTTON_RIGHT_SHOULDER)
		await button(JOY_BUTTON_A)
		met.append(text_of("Target"))
	for pair: Array in [[0, ["Giant", "Slime", "Slime", "Slime", "Slime"]], [5, ["Baker", "Book", "Door", "Guard"]]]:
		var expected: Array = pair[1]
		var group := met.slice(pair[0], pair[0] + expected.size())
		group.sort()
		same(group, expected)


func test_the_lock_moves_on_from_a_beaten_slime() -> void:
	await frames()
	for _blow in 3:
		await key(KEY_F)
	same(text_of("Line"), "The slime is beaten.")
	same(system.target.is_visible_in_tree(), true)


func test_the_guard_spots_a_player_who_walks_up() -> void:
	await tilt(JOY_AXIS_LEFT_Y, -1.0)
	await seconds(1.4)
	await tilt(JOY_AXIS_LEFT_Y, 0.0)
	await seconds(12.0)
	same(text_of("Line"), "Guard: I see you. No swords in the square!")


func test_a_click_beside_the_doorbell_rings_it() -> void:
	await frames()
	var bell: Node3D = town.get_node("Scenery/House1/Bell")
	await click(system.get_camera().unproject_position(bell.global_position) + Vector2(9, 4))
	same(text_of("Line"), "The doorbell rings.")


func test_a_stone_hits_the_enemy_near_the_crosshair() -> void:
	await frames()
	var enemy := system.soft_target.get_body()
	system.get_camera().look_at(enemy.global_position + Vector3(1, 0.5, 0))
	await seconds(0.1)
	await key(KEY_SPACE)
	await seconds(1.5)
	same(text_of("Line").begins_with("You hit the"), true)
