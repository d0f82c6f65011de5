# gdlint: disable=max-public-methods
extends Node3D
## What each test starts with: a camera at the origin that looks along -Z, and ways to build, play and check.

const CENTRE := Vector2(640, 360)

var camera := Camera3D.new()
var faults: Array[String] = []
var errors: Array[String]
var checks := 0
## The signals that were heard, such as "acquired near".
var story: Array[String] = []


func _init() -> void:
	add_child(camera)


func add(node: Node, parent: Node = self) -> Node:
	parent.add_child(node)
	return node


func mesh(size := Vector3.ONE) -> MeshInstance3D:
	var box := BoxMesh.new()
	box.size = size
	var instance := MeshInstance3D.new()
	instance.mesh = box
	return instance


func collider(size := Vector3.ONE) -> CollisionShape3D:
	var box := BoxShape3D.new()
	box.size = size
	var instance := CollisionShape3D.new()
	instance.shape = box
	return instance


## A body with a box for a mesh, and its targetable.
func thing(title: String, at: Vector3, size := Vector3.ONE, body := Node3D.new(), parent: Node = self) -> Targetable:
	var targetable := Targetable.new()
	targetable.name = title
	body.position = at
	body.add_child(mesh(size))
	if body is CollisionObject3D:
		body.add_child(collider(size))
	body.add_child(targetable)
	parent.add_child(body)
	return targetable


func wall(at: Vector3, size: Vector3) -> StaticBody3D:
	var body := StaticBody3D.new()
	body.position = at
	body.add_child(collider(size))
	return add(body)


## Its one cell has a cube of side 1.
func grid_map(cell: Vector3i) -> GridMap:
	var map := GridMap.new()
	map.mesh_library = MeshLibrary.new()
	map.mesh_library.create_item(0)
	map.mesh_library.set_item_mesh(0, BoxMesh.new())
	map.set_cell_item(cell, 0)
	return map


func pixel_of(node: Node3D) -> Vector2:
	return camera.unproject_position(node.global_position)


func frames(count := 2) -> void:
	for _frame in count:
		await get_tree().process_frame


func seconds(time: float) -> void:
	await frames(roundi(time * 60.0))


## Sends an event the way that the operating system does.
func send(event: InputEvent) -> void:
	Input.parse_input_event(event)
	Input.flush_buffered_events()
	await frames()


func hold_key(code: Key, down: bool, shift := false) -> void:
	var event := InputEventKey.new()
	event.keycode = code
	event.physical_keycode = code
	event.shift_pressed = shift
	event.pressed = down
	await send(event)


func key(code: Key, shift := false) -> void:
	await hold_key(code, true, shift)
	await hold_key(code, false, shift)


func button(index: JoyButton, device := 0) -> void:
	for down: bool in [true, false]:
		var event := InputEventJoypadButton.new()
		event.button_index = index
		event.device = device
		event.pressed = down
		await send(event)


func tilt(axis: JoyAxis, value: float) -> void:
	var event := InputEventJoypadMotion.new()
	event.axis = axis
	event.axis_value = value
	await send(event)


func move_mouse(pixel: Vector2) -> void:
	var event := InputEventMouseMotion.new()
	event.position = pixel
	event.global_position = pixel
	await send(event)


func hold_mouse(pixel: Vector2, down: bool) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.position = pixel
	event.global_position = pixel
	event.pressed = down
	await send(event)


func click(pixel: Vector2) -> void:
	await move_mouse(pixel)
	await hold_mouse(pixel, true)
	await hold_mouse(pixel, false)


func touch(pixel: Vector2, down: bool, finger := 0) -> void:
	var event := InputEventScreenTouch.new()
	event.position = pixel
	event.index = finger
	event.pressed = down
	await send(event)


## Adds these signals to the story, each with its arguments that are targetables, hits or words.
func listen(emitter: Object, signals: Array[String], prefix := "") -> void:
	for title in signals:
		emitter.connect(title, _hear.bind(prefix + title))


## Checks the story so far, and starts a new one.
func heard(expected: Array) -> void:
	same(story.duplicate(), expected)
	story.clear()


func same(found: Variant, expected: Variant) -> void:
	_judge(found == expected, "found %s, expected %s" % [found, expected])


func near(found: Variant, expected: Variant, slack := 0.001) -> void:
	var gap: Variant = found - expected
	var size: float = abs(gap) if gap is float else Callable.create(gap, &"length").call()
	_judge(size <= slack, "found %s, expected about %s" % [found, expected])


## Checks that exactly one error was logged, and that it holds these words.
func logged(words: String) -> void:
	_judge(errors.size() == 1 and words in errors[0], "logged %s, expected one with %s" % [errors, words])
	errors.clear()


func _judge(sound: bool, fault: String) -> void:
	checks += 1
	if not sound:
		var stack := get_stack().filter(func(entry: Dictionary) -> bool: return "_test.gd" in entry["source"])
		faults.append("line %s: %s" % [stack[0]["line"] if stack else "?", fault])


func _hear(...arguments: Array) -> void:
	var words: Array[String] = [arguments.pop_back()]
	for argument: Variant in arguments:
		if argument is PickHit:
			argument = (argument as PickHit).node
		if argument == null or argument is String:
			words.append("nobody" if argument == null else argument)
		elif argument is Pickable:
			words.append((argument as Pickable).name)
	story.append(" ".join(words))
