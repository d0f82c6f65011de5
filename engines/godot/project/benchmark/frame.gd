extends SceneTree
## Times a frame's targeting work on a moving crowd, beside GDScript: `-- [COUNT FRAMES]`.

const Rivals := preload("rivals.gd")
const SIZE := Vector3(0.8, 1.8, 0.6)

var _bodies: Array[Node3D] = []
var _homes := PackedVector3Array()
var _camera := Camera3D.new()
var _system := TargetingSystem.new()


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	var arguments := OS.get_cmdline_user_args()
	var frames := int(arguments[1]) if arguments else 300
	root.size = Vector2i(1280, 720)
	_build(int(arguments[0]) if arguments else 2000)
	print("| crowd | on screen | pickwise | corners | rectangles | frames in which the corners agree |")
	var agree := await _measure("walking, seen from the ground", 4.0, false, frames)
	agree = await _measure("walking and turning, seen from the ground", 4.0, true, frames) and agree
	agree = await _measure("walking and turning, seen from above", 90.0, true, frames) and agree
	print("The answers agree" if agree else "The answers differ")
	quit(0 if agree else 1)


func _build(count: int) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 10
	var mesh := BoxMesh.new()
	mesh.size = SIZE
	for _place in count:
		var body := Node3D.new()
		var look := MeshInstance3D.new()
		look.mesh = mesh
		body.add_child(look)
		body.add_child(Targetable.new())
		root.add_child(body)
		_bodies.append(body)
		_homes.append(Vector3(random.randf_range(-60, 60), SIZE.y / 2.0, random.randf_range(-60, 60)))
	for zone: Rect2 in Rivals.ZONES:
		var detector := TargetDetector.new()
		detector.kind = TargetDetector.Kind.POLYGON
		detector.corners = Rivals.polygon_of(zone)
		_system.tab_detectors.append(detector)
	root.add_child(_camera)
	# The rivals cast no lines of sight.
	_system.collision_mask = 0
	root.add_child(_system)
	# Its frame is run by hand, between two readings of the clock.
	_system.set_process_internal(false)


func _measure(title: String, height: float, turning: bool, frames: int) -> bool:
	_camera.look_at_from_position(Vector3(0, height, height * 0.3 + 4.0), Vector3.ZERO)
	var runners: Array[Callable] = [_run_pickwise]
	for rival: Callable in [Rivals.by_corners, Rivals.by_rectangles]:
		runners.append(rival.bind(_bodies, AABB(-SIZE / 2.0, SIZE), _camera, _system.global_position))
	var times: Array[Array] = [[], [], []]
	var agreements: Array[int] = [0, 0, 0]
	for frame in frames:
		await process_frame
		var answers := [null, null, null]
		# Whoever goes first finds the caches coldest, so they take that in turns.
		for turn in runners.size():
			var runner := (frame + turn) % runners.size()
			# Each gets a fresh move, so that each pays for Godot's working out of the global transforms.
			_move(frame, turning)
			var began := Time.get_ticks_usec()
			answers[runner] = runners[runner].call()
			times[runner].append(Time.get_ticks_usec() - began)
		for runner in runners.size():
			agreements[runner] += int(answers[runner] == answers[0])
	var medians := times.map(_median)
	var cells := [title, str(_system.get_on_screen().size()), "%d µs" % medians[0]]
	for rival: float in medians.slice(1):
		cells.append("%d µs (%.1f×)" % [rival, rival / medians[0]])
	print("| %s | %d%% |" % [" | ".join(cells), 100.0 * agreements[1] / frames])
	return agreements[2] == frames


func _run_pickwise() -> Node3D:
	_system.notification(Node.NOTIFICATION_INTERNAL_PROCESS)
	return _system.soft_target.get_body()


func _move(frame: int, turning: bool) -> void:
	for place in _bodies.size():
		var angle := place + frame * 0.02
		var turn := Basis(Vector3.UP, angle if turning else float(place))
		_bodies[place].transform = Transform3D(turn, _homes[place] + Vector3(sin(angle), 0.0, cos(angle)) * 2.0)


func _median(times: Array) -> float:
	times.sort()
	return times[times.size() >> 1]
