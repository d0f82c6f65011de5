extends CharacterBody3D
## Walks with WASD or the left stick. The arrow keys, the triggers or a drag with the right button turn the camera.
## Aim assist slows the turn over an enemy, and leads the stones that are thrown at it.

signal stone_landed(target: Targetable)

## In metres a second.
const SPEED := 5.5
## In degrees a second.
const TURN_SPEED := 125.0
## In metres a second.
const STONE_SPEED := 18.0
const GRAVITY := Vector3(0.0, -9.8, 0.0)

@onready var targeting: TargetingSystem = $TargetingSystem
@onready var overlay: TargetOverlay = $TargetingSystem/TargetOverlay
@onready var pointer: PickPointer = $PickPointer
@onready var assist: AimAssist = $AimAssist
@onready var _boom: Node3D = $Boom
@onready var _figure: Node3D = $Figure


func _physics_process(delta: float) -> void:
	var stick := Input.get_vector(&"walk_left", &"walk_right", &"walk_ahead", &"walk_back")
	var asked := Vector2(Input.get_axis(&"turn_left", &"turn_right") * TURN_SPEED, 0.0)
	_boom.rotate_y(-deg_to_rad(assist.steer(asked, delta, stick != Vector2.ZERO).x) * delta)
	velocity = _boom.basis * Vector3(stick.x, 0.0, stick.y) * SPEED
	if stick:
		_figure.rotation.y = lerp_angle(_figure.rotation.y, atan2(-velocity.x, -velocity.z), 12.0 * delta)
	move_and_slide()


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion and motion.button_mask & MOUSE_BUTTON_MASK_RIGHT:
		_boom.rotate_y(-motion.relative.x * 0.006)
	if event.is_action_pressed(&"throw"):
		_throw()


func _throw() -> void:
	var hand := global_position + Vector3.UP * 1.5
	var shots := assist.lead(hand, STONE_SPEED, GRAVITY)
	var launch := (shots[0] if shots else -_boom.global_basis.z) * STONE_SPEED
	var stone := CSGSphere3D.new()
	stone.radius = 0.12
	add_sibling(stone)
	var flight := stone.create_tween()
	var reach := (assist.target.global_position - hand).slide(Vector3.UP).length() if shots else 10.0
	var time := reach / launch.slide(Vector3.UP).length()
	var fly := func(age: float) -> void: stone.global_position = hand + (launch + GRAVITY * age / 2.0) * age
	flight.tween_method(fly, 0.0, time, time)
	if shots:
		flight.tween_callback(stone_landed.emit.bind(assist.target))
	flight.tween_callback(stone.queue_free)
