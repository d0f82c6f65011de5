extends RefCounted
## A [TargetingSystem]'s settings as its targeter takes them, and a cheap way to tell that they have changed.

## The detectors in use, by their keys.
var detectors: Array[TargetDetector] = []

## A copy of the values that were last taken, or empty if a detector has changed since.
var _values := {}
## An array that is edited in place sends no signal, so the detectors' own corners are kept beside copies of them.
var _corners := []
var _copies := []


## Whether these values, or their detectors, differ from those that were last taken.
func is_stale(values: Dictionary) -> bool:
	return values != _values or _corners != _copies


## Notes the values, and gives the targeter's settings for them.
func take(values: Dictionary) -> Dictionary:
	for detector in detectors:
		if detector.changed.is_connected(_forget):
			detector.changed.disconnect(_forget)
			detector.script_changed.disconnect(_forget)
	detectors.clear()
	_corners.clear()
	_copies.clear()
	_values = values.duplicate(true)
	return values.merged({"tab": _zones_of(values["tab"]), "scan": _zones_of(values["scan"])}, true)


func _zones_of(list: Variant) -> Array:
	var zones := []
	for detector: TargetDetector in list:
		if detector:
			zones.append(_zone_of(detector, detectors.size()))
			_watch(detector)
	return zones


## The targeter asks about a script's own zone by [param key].
func _zone_of(detector: TargetDetector, key: int) -> Dictionary:
	var zone := {"resource_name": detector.resource_name, "order": detector.order}
	var script: Script = detector.get_script()
	# The list holds a method once for each script in the line that defines it.
	if script.get_script_method_list().filter(_is_detects).size() > 1:
		zone["key"] = key
	elif detector.kind == TargetDetector.Kind.POLYGON:
		zone.merge({"anchor": detector.anchor, "corners": detector.corners})
	else:
		zone.merge({"half_angle": detector.half_angle, "max_range": detector.max_range})
	return zone


func _is_detects(method: Dictionary) -> bool:
	return method["name"] == "_detects"


func _watch(detector: TargetDetector) -> void:
	detectors.append(detector)
	_corners.append(detector.corners)
	_copies.append(detector.corners.duplicate())
	if not detector.changed.is_connected(_forget):
		detector.changed.connect(_forget)
		detector.script_changed.connect(_forget)


func _forget() -> void:
	_values = {}
