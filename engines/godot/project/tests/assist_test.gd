extends "stage.gd"

const STICK := Vector2(40, 0)
const TICK := 1.0 / 60.0

var assist: AimAssist = add(AimAssist.new())
var rival := thing("rival", Vector3(0, 0, -12))


func test_the_turn_slows_over_a_target_but_not_through_a_wall_or_at_no_strength() -> void:
	await frames()
	near(assist.steer(STICK, TICK), Vector2(22, 0))
	same([assist.target, assist.steer(Vector2.ZERO, TICK)], [rival, Vector2.ZERO])
	assist.strength = 0.0
	same(assist.steer(STICK, TICK), STICK)
	assist.strength = 1.0
	wall(Vector3(0, 0, -5), Vector3(9, 9, 1))
	await frames()
	same([assist.steer(STICK, TICK), assist.target, assist.lead(Vector3.ZERO, 10.0).size()], [STICK, null, 0])


func test_a_near_miss_is_bent_and_a_runner_is_led() -> void:
	rival.get_body().position.x = -0.65
	await frames()
	assist.steer(Vector2.ZERO, TICK)
	same(assist.shot_direction.x < -0.01, true)
	for _frame in 20:
		rival.get_body().position.x += 3.0 * TICK
		assist.steer(Vector2.ZERO, TICK, true)
	near(assist.lead(Vector3.ZERO, 10.0)[0].x, 0.3, 0.03)
