extends RefCounted
## Keeps one world's index in step with its [Pickable]s. It lasts for as long as a node holds it.

const Drawn := preload("drawn.gd")
const Registry := preload("registry.gd")
const Rota := preload("rota.gd")
## About how many nodes are looked at in a frame for changes that send no signal, such as a collider that is swapped.
const MEASURE_BUDGET := 12
## How many meshes are looked at in a frame for the same, such as a material that is swapped.
const LOOK_BUDGET := 4
## About how many vertices of skins are posed in a frame.
const POSE_BUDGET := 20000

## A weak reference to the registry of each world, by the world's instance id.
static var _registries := {}

var scene := PickwiseScene.new()
## Whether the meshes of targetables are wanted. Only a pointer needs them.
var has_pointer := false

var _members := Rota.new()
var _looks := Rota.new()
var _skins := Rota.new()
## What each pickable draws, and the pickables for which that has changed.
var _drawn := {}
var _redrawn := {}
## The model of each root.
var _models := {}
## The targetables of each body.
var _bodies := {}
var _stale := {}
var _frame := Vector2i(-1, -1)


## The registry of the world that a node in the tree is in.
static func of(node: Node) -> Registry:
	var viewport := node as Viewport if node is Viewport else node.get_viewport()
	var world := viewport.find_world_3d().get_instance_id()
	var known: WeakRef = _registries.get(world)
	var registry: Registry = known.get_ref() if known else null
	if not registry:
		for other: int in _registries.keys():
			if not is_instance_id_valid(other):
				_registries.erase(other)
		registry = Registry.new()
		_registries[world] = weakref(registry)
	return registry


## Catches up with every move.
func refresh() -> void:
	for id in scene.find_reposed():
		_stale[instance_from_id(id)] = true
	if not _stale.is_empty():
		var stale := _stale
		_stale = {}
		for member: Pickable in stale:
			member.refresh()
	_members.run(&"_take_turn", MEASURE_BUDGET)
	if not _drawn.is_empty():
		_redraw()
	scene.follow()


## Does [method refresh] for the first viewer that asks in a frame.
func refresh_once() -> void:
	var frame := Vector2i(Engine.get_process_frames(), Engine.get_physics_frames())
	if frame != _frame:
		_frame = frame
		refresh()


func join(member: Pickable) -> void:
	if member is Targetable:
		var others: Array = _bodies.get_or_add(member.get_parent(), [])
		others.append(member)
	elif member is PickModel:
		_models[member.get_parent()] = member


func leave(member: Pickable) -> void:
	give_turns(member, false)
	draw(member, {})
	_stale.erase(member)
	if _models.get(member.get_parent()) == member:
		_models.erase(member.get_parent())
	var others: Array = _bodies.get(member.get_parent(), [])
	others.erase(member)
	if others.is_empty():
		_bodies.erase(member.get_parent())
	scene.remove(member.get_instance_id())


## Says whether a node is looked at now and then for changes that send no signal.
func give_turns(member: Pickable, wanted: bool) -> void:
	_members.keep(member, wanted)


## Puts the meshes at and below a pickable's parent into the scene with these settings, or with none takes them out.
func draw(member: Pickable, whole: Dictionary) -> void:
	var drawn: Drawn = _drawn.get(member)
	if whole and not drawn:
		drawn = Drawn.new(scene, member, _looks, _skins)
		drawn.outdated.connect(_on_outdated.bind(member))
		_drawn[member] = drawn
	if whole:
		drawn.update(whole)
	elif drawn:
		drawn.leave()
		_drawn.erase(member)
		_redrawn.erase(member)


## Says that a pointer is at work in this world.
func add_pointer() -> void:
	if not has_pointer:
		has_pointer = true
		for targetables: Array in _bodies.values():
			for member: Targetable in targetables:
				member.refresh()


## Whether meshes in the scene stand for a collider, which must then not block: it may be a box across their doorway.
func is_drawn(collider: Node, for_a_pointer: bool) -> bool:
	var node := collider
	while node:
		var model: PickModel = _models.get(node)
		if model:
			return model.enabled and (for_a_pointer or model.sight_layers != 0)
		if _bodies.has(node):
			var drawn: Drawn = _drawn.get(_bodies[node][0])
			return for_a_pointer and drawn != null and drawn.has_parts()
		node = null if Drawn.is_character(node) else node.get_parent()
	return false


## Has a node refreshed before the next frame's queries.
func mark_stale(member: Pickable) -> void:
	_stale[member] = true


func find_targetable(node: Node) -> Targetable:
	while node and not _bodies.has(node):
		node = node.get_parent()
	return _bodies[node][0] if node else null


func _redraw() -> void:
	var redrawn := _redrawn
	_redrawn = {}
	for member: Pickable in redrawn:
		(_drawn[member] as Drawn).catch_up()
	_looks.run(&"take_turn", LOOK_BUDGET)
	_skins.run(&"pose", POSE_BUDGET)


func _on_outdated(member: Pickable) -> void:
	if _drawn.has(member):
		_redrawn[member] = true
