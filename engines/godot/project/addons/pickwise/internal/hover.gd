extends RefCounted
## Runs a [PickPointer]'s actions, and turns what comes of them into signals.

const Outbox := preload("outbox.gd")

## It is made when first used, since the node may have been made on another thread.
var pointer: PickwisePointer:
	get:
		if not pointer:
			pointer = PickwisePointer.create(_node.get_instance_id())
		return pointer
var hit: PickHit
var dwell := 0.0

var _node: PickPointer
var _pressed: PickHit
## The scene of the last action, so that a pointer can still be cancelled once it has left the world.
var _scene: PickwiseScene


func _init(node: PickPointer) -> void:
	_node = node


func act(scene: PickwiseScene, query: Dictionary) -> void:
	_scene = scene
	var report := pointer.act(scene, query)
	if report.is_empty():
		return
	var before := hit
	var hovered: Dictionary = report["hover"]
	var picked: Dictionary = report["picked"]
	hit = PickHit.new(hovered) if hovered else null
	dwell = report["dwell"]
	for kind: String in report["events"]:
		if picked and kind != "cancel":
			_pressed = PickHit.new(picked)
		_announce(kind, before)
	var cloud := hit.node as PickCloud if hit else null
	if cloud and not (before and before.node == cloud and before.index == hit.index):
		Outbox.post_about(cloud.point_hovered, [_node, hit])


func cancel() -> void:
	if _scene:
		act(_scene, {"action": "cancel", "time": 0.0})


func _announce(kind: String, before: PickHit) -> void:
	match kind:
		"enter":
			Outbox.post(_node.hover_entered, [hit])
			if hit.node:
				Outbox.post_about(hit.node.hover_entered, [_node])
		"leave":
			Outbox.post(_node.hover_exited, [before])
			if before.node:
				Outbox.post(before.node.hover_exited, [_node])
		"press":
			Outbox.post(_node.pressed, [_pressed])
		"release":
			Outbox.post(_node.released, [_pressed])
		"click":
			Outbox.post(_node.clicked, [_pressed])
			if _pressed.node:
				Outbox.post_about(_pressed.node.clicked, [_node, _pressed])
		"drag":
			Outbox.post(_node.dragged, [_pressed])
		"cancel":
			Outbox.post(_node.cancelled, [_pressed])
