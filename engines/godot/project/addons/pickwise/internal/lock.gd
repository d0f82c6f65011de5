extends RefCounted
## Runs a [TargetingSystem]'s actions, and turns what comes of them into signals.

const Outbox := preload("outbox.gd")
const Registry := preload("registry.gd")

## Instance ids, or 0 for none.
var target := 0
var soft_target := 0
## Whether the game's own detectors are running, in which case the targeter cannot be asked anything.
var busy := false

var _system: TargetingSystem
## It is made when first used, since the system may have been made on another thread.
var _targeter: PickwiseTargeter:
	get:
		if not _targeter:
			_targeter = PickwiseTargeter.create(_system.get_instance_id(), _detects)
		return _targeter
var _settings := preload("settings.gd").new()


func _init(system: TargetingSystem) -> void:
	_system = system


## Passes on the system's settings if they have changed.
func configure(values: Dictionary) -> void:
	if not busy and _settings.is_stale(values):
		_targeter.configure(_settings.take(values))


func act(registry: Registry, frame: Array, action: String, argument: Variant) -> void:
	if frame.is_empty() or _refuses():
		return
	# The target's ring should fit it at once, without waiting for its turn to be measured.
	var current := _find(target) if target else null
	if current:
		# gdlint: ignore=private-method-call
		current._take_turn()
	busy = true
	var outcome := _targeter.act(registry.scene, frame, action, argument)
	busy = false
	soft_target = outcome.pop_front() if outcome else 0
	for event: Array in outcome:
		_announce.callv(event)


func on_screen() -> PackedInt64Array:
	return PackedInt64Array() if _refuses() else _targeter.on_screen()


func marks(registry: Registry, view: Dictionary, of: Targetable) -> Dictionary:
	return {} if _refuses() else _targeter.indicator(registry.scene, view, of.get_whole().get_instance_id())


func chart(registry: Registry, frame: Array) -> Dictionary:
	if frame.is_empty() or _refuses():
		return {}
	busy = true
	var drawn := _targeter.chart(registry.scene, frame)
	busy = false
	return drawn


func _refuses() -> bool:
	if busy:
		push_error("pickwise: a TargetDetector cannot call the TargetingSystem that is asking it")
	return busy


func _detects(key: int, id: int, pixel: Vector2, distance: float) -> bool:
	if key >= _settings.detectors.size() or not _find(id) or not is_instance_valid(_system):
		return false
	# gdlint: ignore=private-method-call
	return _settings.detectors[key]._detects(_find(id), _system, pixel, distance)


func _announce(event: String, id: int, why: String) -> void:
	if not is_instance_valid(_system):
		return
	match event:
		"entered":
			if not _system.entered.get_connections().is_empty():
				Outbox.post_about(_system.entered, [_find(id)])
		"exited":
			if not _system.exited.get_connections().is_empty():
				Outbox.post(_system.exited, [_find(id)])
		"acquired":
			_change(id)
			Outbox.post_about(_system.acquired, [_find(id)])
		"changed":
			_change(id)
		"lost":
			_change(0)
			Outbox.post(_system.lost, [_find(id), why])
		"interacted":
			if _find(id):
				Outbox.post(_system.interacted, [_find(id)], _find(id))
				Outbox.post_about(_find(id).interacted, [_system])


func _change(id: int) -> void:
	var before := _find(target)
	var after := _find(id)
	target = id
	if before:
		Outbox.post(before.untargeted, [_system])
	if after:
		Outbox.post_about(after.targeted, [_system])
	Outbox.post(_system.target_changed, [after, before])


func _find(id: int) -> Targetable:
	return instance_from_id(id) as Targetable
