@tool
@icon("icons/pick_model.svg")
class_name PickModel
extends Pickable
## Makes every mesh at and below its parent pickable on its triangles, and has them hide things with no colliders.
##
## Add it to the root of a model or a level. A [PickPointer] hovers each mesh by itself, and [member PickHit.part] says
## which. It takes [MeshInstance3D]s, CSG shapes, [MultiMeshInstance3D]s and [GridMap]s, and follows them as they move,
## hide, come and go. Call [method Pickable.refresh] after editing instances or cells.
## [br][br]
## A branch with a [Targetable] or a model of its own is left out, and so is a [CharacterBody3D]. Beside a [Targetable]
## it only makes the meshes block sight, as that target's body.

## The layer that no pointer looks for.
const _UNPICKABLE := 1 << 31

## Whether its meshes can be picked. Turn it off for scenery, which then only hides things.
@export var selectable := true:
	set(value):
		selectable = value
		refresh()
## Its meshes block each [TargetingSystem], [VisionCone3D] and [AimAssist] whose collision mask has one of these, and
## its colliders then do not. With none, it is the other way around.
@export_flags_3d_physics var sight_layers := 1:
	set(value):
		sight_layers = value
		refresh()
## The share of a [VisionCone3D]'s sight that gets through each mesh, as for a hedge or smoke.
@export_range(0.0, 1.0, 0.01) var transmission := 0.0:
	set(value):
		transmission = clampf(value, 0.0, 1.0)
		refresh()


func _notification(what: int) -> void:
	# A Targetable may come or go beside it.
	if what == NOTIFICATION_ENTER_TREE:
		get_parent().child_entered_tree.connect(_on_sibling_changed)
		get_parent().child_exiting_tree.connect(_on_sibling_changed)
	elif what == NOTIFICATION_EXIT_TREE:
		get_parent().child_entered_tree.disconnect(_on_sibling_changed)
		get_parent().child_exiting_tree.disconnect(_on_sibling_changed)


func _put() -> void:
	var whole := _attributes()
	whole.merge({"owner": 0, "is_picked": true, "sight_layers": sight_layers, "transmission": transmission})
	if not selectable:
		whole["layers"] = _UNPICKABLE
	for sibling in get_parent().get_children():
		if sibling is Targetable:
			whole.merge({"owner": (sibling as Targetable).get_whole().get_instance_id(), "is_picked": false}, true)
	_registry.draw(self, whole)


func _on_sibling_changed(sibling: Node) -> void:
	if sibling is Targetable:
		_mark_stale()


func _faults() -> PackedStringArray:
	for kind: String in ["GeometryInstance3D", "GridMap"] if get_parent() else []:
		if get_parent().is_class(kind) or get_parent().find_children("*", kind, true, false):
			return []
	return ["There is no mesh at or below its parent. Make it a child of a model's root."]
