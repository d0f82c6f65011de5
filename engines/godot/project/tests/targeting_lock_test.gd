extends "stage.gd"

var player := thing("player", Vector3(0, 0, -2), Vector3.ONE, CharacterBody3D.new())
var system: TargetingSystem = add(TargetingSystem.new(), player.get_body())
var orc := thing("orc", Vector3(0, 0, -8), Vector3.ONE, CharacterBody3D.new())
var imp := thing("imp", Vector3(7, 0, -14))


func test_the_player_is_no_target_and_higher_tiers_go_first() -> void:
	imp.tier = 1
	await frames()
	same(system.get_on_screen(), [orc, imp])
	await key(KEY_TAB)
	same(system.target, imp)


func test_walls_hide_but_the_bodies_of_the_player_and_the_target_do_not() -> void:
	system.grace = 0.5
	await frames()
	system.next()
	listen(system, ["lost", "exited", "entered"])
	var door := wall(Vector3(0, 0, -6), Vector3(2, 2, 0.2))
	await seconds(0.4)
	heard(["exited orc"])
	await seconds(0.2)
	heard(["lost orc hidden"])
	door.free()
	await frames()
	heard(["entered orc"])


func test_a_target_is_kept_off_screen_and_lost_out_of_range() -> void:
	system.keep_off_screen = true
	system.grace = 0.1
	system.max_range = 10.0
	system.next()
	listen(system, ["lost"])
	orc.get_body().position.z = 5.0
	await seconds(0.3)
	same(system.target, orc)
	orc.get_body().position.z = 15.0
	await seconds(0.3)
	heard(["lost orc out_of_range"])


func test_a_target_freed_in_the_middle_of_a_signal() -> void:
	system.advance = true
	var body := orc.get_body()
	system.interacted.connect(func(_target: Targetable) -> void: body.free())
	listen(system, ["lost", "acquired"])
	listen(orc, ["interacted"], "orc ")
	await frames()
	await key(KEY_F)
	heard(["acquired orc", "lost nobody removed", "acquired imp"])


func test_a_target_freed_in_the_middle_of_its_own_signal() -> void:
	var body := orc.get_body()
	add(TargetIndicator.new(), system)
	orc.targeted.connect(func(_system: TargetingSystem) -> void: body.free())
	await frames()
	await key(KEY_F)
	logged("while a signal is being emitted")
	await key(KEY_TAB)
	same(system.target, imp)


func test_the_player_freed_in_the_middle_of_a_signal() -> void:
	var body := player.get_body()
	orc.targeted.connect(func(_system: TargetingSystem) -> void: body.free())
	listen(orc, ["untargeted"])
	await frames()
	await key(KEY_TAB)
	heard(["untargeted nobody"])


func test_a_handler_may_ask_for_another_action() -> void:
	system.acquired.connect(func(_target: Targetable) -> void: system.next())
	listen(system, ["target_changed"])
	system.next()
	heard(["target_changed orc nobody", "target_changed imp orc"])


func test_a_scene_change_in_the_middle_of_a_signal() -> void:
	var level := Node3D.new()
	var hero: TargetingSystem = add(TargetingSystem.new(), level)
	add(TargetIndicator.new(), hero)
	var portal := thing("portal", Vector3(0, 0, -3), Vector3.ONE, Node3D.new(), level)
	get_tree().root.add_child(level)
	get_tree().current_scene = level
	var next_level := PackedScene.new()
	next_level.pack(add(Node3D.new()))
	portal.interacted.connect(get_tree().change_scene_to_packed.bind(next_level).unbind(1))
	await frames()
	await key(KEY_F)
	same(is_instance_valid(level), false)
	same(system.get_on_screen(), [orc, imp])
	get_tree().unload_current_scene()


func test_without_a_camera_it_rests_and_keeps_its_target() -> void:
	add(TargetIndicator.new(), system)
	add(TargetOverlay.new(), system)
	system.camera = camera
	system.next()
	await frames()
	camera.free()
	await key(KEY_TAB)
	await click(CENTRE)
	same(system.target, orc)
	add(Camera3D.new())
	await key(KEY_TAB)
	same(system.target, imp)


func test_the_lock_survives_a_reparented_target() -> void:
	system.next()
	orc.get_body().reparent(add(Node3D.new()))
	await frames()
	same(system.target, orc)


func test_a_bad_setting_is_logged_once_and_changes_nothing() -> void:
	await frames()
	system.flick_angle = 200.0
	await key(KEY_TAB)
	logged("`flick_angle` must be")
	same(system.target, orc)
