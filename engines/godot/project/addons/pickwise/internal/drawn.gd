extends RefCounted
## Finds the nodes that draw for one [Pickable], at and below its parent, and follows them as they come and go.

## Something below the parent has changed, so [method catch_up] has work to do.
signal outdated

const Instances := preload("instances.gd")
const Part := preload("part.gd")
const Rota := preload("rota.gd")

var _scene: PickwiseScene
var _id: int
var _root: Node
var _is_model: bool
var _whole := {}
## The part of each node that draws.
var _parts := {}
## The instance ids of the nodes whose branches have changed.
var _stale := {}
## The world's parts that take turns to be looked at, and to be posed.
var _looks: Rota
var _skins: Rota


static func is_character(node: Node) -> bool:
	return node is CharacterBody3D or node is XROrigin3D


## Whether a branch is left out of the pickable above it: it has one of its own, or it is a character.
static func stands_apart(node: Node, from_a_model: bool) -> bool:
	if node is Pickable or node is PickViewer or node is Viewport or node is CanvasItem:
		return true
	if from_a_model and is_character(node):
		return true
	if not from_a_model and (node is not Node3D or (node as Node3D).top_level):
		return true
	return node.get_children().any(func(child: Node) -> bool: return child is Targetable or child is PickModel)


func _init(scene: PickwiseScene, pickable: Pickable, looks: Rota, skins: Rota) -> void:
	_scene = scene
	_id = pickable.get_instance_id()
	_root = pickable.get_parent()
	_is_model = pickable is PickModel
	_looks = looks
	_skins = skins


func has_parts() -> bool:
	return not _parts.is_empty()


## Looks at everything again, with these settings of the pickable.
func update(whole: Dictionary) -> void:
	_whole = whole
	_stale.clear()
	_visit(_root, true)


## Looks again at the branches that have changed.
func catch_up() -> void:
	var stale := _stale
	_stale = {}
	for id: int in stale:
		var node := instance_from_id(id) as Node
		if node and node.is_inside_tree() and (node == _root or _root.is_ancestor_of(node)):
			_visit(node, node == _root or _holds(node.get_parent()))


func leave() -> void:
	for node: Node in _parts.keys():
		_drop(node)


func _holds(node: Node) -> bool:
	return node == _root or (not stands_apart(node, _is_model) and _holds(node.get_parent()))


## [param is_held] says whether the node's parent is one of the pickable's.
func _visit(node: Node, is_held: bool) -> void:
	if not node.is_inside_tree():
		return
	if is_held:
		_watch(node.child_entered_tree, _on_child_entered)
		_watch(node.child_exiting_tree, _on_child_exiting)
	is_held = is_held and (node == _root or not stands_apart(node, _is_model))
	if is_held and Part.draws(node):
		_follow(node as Node3D)
	else:
		_drop(node)
	for child in node.get_children():
		_visit(child, is_held)


func _follow(node: Node3D) -> void:
	var mark := _mark.bind(node.get_instance_id())
	_watch(node.visibility_changed, mark)
	# That is all that Godot says of a mesh that is swapped.
	_watch(node.property_list_changed, mark)
	if not node.is_visible_in_tree():
		_drop(node)
		return
	if not _parts.has(node):
		_parts[node] = Part.new(_scene, _id, node)
	var part: Part = _parts[node]
	_watch(part.outdated, mark)
	part.update(_whole)
	_looks.keep(part, not part.is_many())
	_skins.keep(part, part.skinned_vertices > 0)
	if node is MultiMeshInstance3D:
		Instances.until_settled(node, part.take_turn)


func _drop(node: Node) -> void:
	var part: Part = _parts.get(node)
	if part:
		part.leave()
		_looks.keep(part, false)
		_skins.keep(part, false)
		_parts.erase(node)


func _watch(message: Signal, handler: Callable) -> void:
	if not message.is_connected(handler):
		message.connect(handler)


func _mark(id: int) -> void:
	_stale[id] = true
	outdated.emit()


func _on_child_entered(child: Node) -> void:
	_mark((child.get_parent() if child is Pickable else child).get_instance_id())


func _on_child_exiting(child: Node) -> void:
	_drop(child)
	if child is Pickable:
		_mark(child.get_parent().get_instance_id())
