extends "stage.gd"


func warns(node: Node, words: String) -> void:
	var warnings: PackedStringArray = node.call(&"_get_configuration_warnings")
	same([warnings.size(), words in "".join(warnings)], [1, true])


func test_nodes_that_are_set_up_well_have_no_warning() -> void:
	var system: Node = add(TargetingSystem.new())
	var others := [TargetIndicator.new(), TargetOverlay.new(), PickPointer.new(), VisionCone3D.new(), AimAssist.new()]
	for node: Node in [system, thing("crate", Vector3.ZERO)] + others.map(add.bind(system)):
		same(node.call(&"_get_configuration_warnings"), PackedStringArray())


func test_pickables_say_what_is_wrong() -> void:
	warns(add(Targetable.new(), add(Node.new())), "child of the Node3D")
	warns(add(Targetable.new(), add(Node3D.new())), "nothing to measure")
	warns(add(PickCloud.new()), "no points")
	warns(add(PickModel.new(), add(Node3D.new())), "no mesh")
	warns(add(Pickable.new()), "does nothing")
	var crate := thing("crate", Vector3.ZERO)
	crate.layers = 0
	warns(crate, "no layer")


func test_viewers_and_marks_say_what_is_wrong() -> void:
	warns(add(TargetingSystem.new(), add(Node.new())), "child of the player")
	warns(add(TargetIndicator.new()), "TargetingSystem")
	warns(add(TargetOverlay.new()), "TargetingSystem")
	for fault: Array in [
		[TargetingSystem.new(), "action_next", &"typo", "typo"],
		[TargetingSystem.new(), "tab_detectors", Array([null], TYPE_OBJECT, &"Resource", TargetDetector), "empty slot"],
		[VisionCone3D.new(), "max_range", 0.0, "no field of view"],
		[VisionCone3D.new(), "layers", 0, "no layers"],
	]:
		var node := add(fault[0])
		node.set(fault[1], fault[2])
		warns(node, fault[3])
