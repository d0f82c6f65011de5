@tool
@icon("icons/targetable.svg")
class_name Pickable
extends Node3D
## What [Targetable], [PickModel] and [PickCloud] have in common. Add one of those, not this.
##
## It joins the [TargetManager] of its world by itself, and is out for as long as it is hidden.

## A [PickPointer] has come onto it.
signal hover_entered(pointer: PickPointer)
## A [PickPointer] has left it. [param pointer] is null if that has been freed.
signal hover_exited(pointer: PickPointer)
## A [PickPointer] has clicked it.
signal clicked(pointer: PickPointer, hit: PickHit)

const _Convert := preload("internal/convert.gd")
const _Registry := preload("internal/registry.gd")

## Whether it takes part. A lock on a disabled target lasts for [member TargetingSystem.grace].
@export var enabled := true:
	set(value):
		enabled = value
		refresh()
## How strongly it draws a [PickPointer]: 2 is twice as easy to pick as 1.
@export_range(0.01, 10.0, 0.01, "or_greater", "suffix:×") var weight := 1.0:
	set(value):
		if value > 0.0 and is_finite(value):
			weight = value
			refresh()
		else:
			push_error("pickwise: %s: `weight` must be finite and above 0, not %s" % [name, value])
## The layers that it is on. They are the addon's own, and are matched against [member PickViewer.layers].
@export_flags_3d_render var layers := 1:
	set(value):
		layers = value
		refresh()
## Whether it hides what is behind it from a [PickPointer]. Turn it off for a ghost or a zone. A mesh whose material is
## see-through never hides anything.
@export var hides := true:
	set(value):
		hides = value
		refresh()
## A [PickPointer] takes it to be drawn on top of all with a lower number, as a gizmo is. A mesh whose material has no
## depth test has at least 1.
@export_range(0, 10, 1, "or_greater") var overlay := 0:
	set(value):
		overlay = maxi(value, 0)
		refresh()

## Null while it is out of the world or hidden, and in the editor.
var _registry: _Registry
var _in_world := false


# Every class in a script's line gets notifications, so a game's subclass need not call `super`.
func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_WORLD or what == NOTIFICATION_EXIT_WORLD:
		_in_world = what == NOTIFICATION_ENTER_WORLD and not Engine.is_editor_hint()
	elif what != NOTIFICATION_VISIBILITY_CHANGED:
		return
	var present := _in_world and is_visible_in_tree() and _can_join()
	if present and not _registry:
		_registry = _Registry.of(self)
		_registry.join(self)
		refresh()
		# The nodes around it may not be ready yet.
		_registry.mark_stale(self)
	elif _registry and not present:
		_registry.leave(self)
		_registry = null


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := _faults()
	if layers == 0:
		warnings.append("It is on no layer, so nothing can pick, target or see it.")
	return warnings


## Measures it again now.
func refresh() -> void:
	if _registry:
		_put()
	elif Engine.is_editor_hint():
		update_configuration_warnings()


## Looks for changes that send no signal, and gives the number of nodes that this took.
func _take_turn() -> int:
	return 1


func _can_join() -> bool:
	return true


func _put() -> void:
	pass


## What the scene takes of every kind of pickable.
func _attributes() -> Dictionary:
	return {"enabled": enabled, "weight": weight, "layers": layers, "hides": hides, "overlay": overlay}


func _faults() -> PackedStringArray:
	return ["Pickable does nothing by itself. Use a Targetable, a PickModel or a PickCloud."]


func _mark_stale() -> void:
	if _registry:
		_registry.mark_stale(self)
	elif Engine.is_editor_hint():
		update_configuration_warnings()
