extends "stage.gd"
## Each way that a setting can change once the system has been running.

const Settings := preload("res://addons/pickwise/internal/settings.gd")

var system: TargetingSystem = add(TargetingSystem.new())
var west := thing("west", Vector3(-2, 0, -5))
var east := thing("east", Vector3(12, 0, -18))


func strip(left: float, right: float) -> TargetDetector:
	var detector := TargetDetector.new()
	detector.kind = TargetDetector.Kind.POLYGON
	detector.corners = [Vector2(left, 0), Vector2(right, 0), Vector2(right, 1), Vector2(left, 1)]
	return detector


func best_is(expected: Targetable) -> void:
	await frames()
	same(system.soft_target, expected)


func test_each_property_is_noticed_and_passed_on_under_its_own_name() -> void:
	var settings := Settings.new()
	settings.take(system._settings())
	for title: String in ["wrap_scan", "pause", "look_from", "eye_height", "click_reach", "click_clears"]:
		same(settings.is_stale(system._settings()), false)
		var before: Variant = system.get(title)
		system.set(title, not before if before is bool else before + 1)
		same(settings.is_stale(system._settings()), true)
		same(settings.take(system._settings())[title], system.get(title))


func test_a_property_counts_at_once() -> void:
	await best_is(west)
	system.click_reach = 5.0
	system.click(CENTRE)
	same(system.target, null)
	system.click_reach = 0.0
	system.click(CENTRE)
	same(system.target, west)


func test_a_bad_property_can_be_mended() -> void:
	system.flick_angle = 200.0
	system.tab_detectors = [strip(0.5, 1.0)]
	await best_is(west)
	logged("`flick_angle` must be")
	system.flick_angle = 20.0
	await best_is(east)


func test_a_list_is_replaced_and_then_edited_through_another_name() -> void:
	await best_is(west)
	var list: Array[TargetDetector] = [strip(0.5, 1.0)]
	system.tab_detectors = list
	await best_is(east)
	list[0] = strip(0.0, 0.5)
	await best_is(west)


func test_a_list_is_added_to_reordered_and_emptied_in_place() -> void:
	await best_is(west)
	system.tab_detectors.append(strip(0.5, 1.0))
	await best_is(east)
	system.tab_detectors.push_front(strip(0.0, 0.5))
	await best_is(west)
	system.tab_detectors.reverse()
	await best_is(east)
	system.tab_detectors.clear()
	await best_is(west)


func test_the_list_of_a_scan_is_edited_in_place() -> void:
	system.scan_detectors = [strip(0.0, 0.5)]
	system.right()
	same(system.target, west)
	system.clear()
	system.scan_detectors[0] = strip(0.5, 1.0)
	system.right()
	same(system.target, east)


func test_each_property_of_a_volume() -> void:
	var cone := TargetDetector.new()
	system.tab_detectors = [cone]
	east.priority = 1.0
	cone.max_range = 0.0
	await best_is(west)
	cone.order = TargetDetector.Order.PRIORITY
	await best_is(east)
	cone.half_angle = 25.0
	await best_is(west)
	cone.max_range = 1.0
	await best_is(null)
	cone.kind = TargetDetector.Kind.POLYGON
	await best_is(east)


func test_each_property_of_a_polygon() -> void:
	var zone := strip(0.0, 0.5)
	system.tab_detectors = [zone]
	await move_mouse(CENTRE)
	await best_is(west)
	zone.anchor = TargetDetector.Anchor.CURSOR
	await best_is(east)
	zone.corners = strip(-0.5, 0.0).corners
	await best_is(west)
	zone.resource_name = "left"
	same(system.get_chart()["zones"][0]["name"], "left")


func test_corners_are_edited_in_place() -> void:
	var zone := strip(0.5, 1.0)
	system.tab_detectors = [zone]
	await best_is(east)
	var corners := zone.corners
	corners.append(Vector2(0.0, 0.5))
	await best_is(west)
	zone.corners[4] = Vector2(0.49, 0.5)
	await best_is(east)


func test_a_detector_is_given_another_script() -> void:
	var zone := TargetDetector.new()
	system.tab_detectors = [zone]
	await best_is(west)
	zone.set_script(Distant)
	await best_is(east)


func test_a_detector_is_shared_by_lists_and_systems_and_leaves_one() -> void:
	var other: TargetingSystem = add(TargetingSystem.new())
	var zone := strip(0.0, 0.5)
	system.tab_detectors = [zone, zone]
	system.scan_detectors = [zone]
	other.tab_detectors = [zone]
	await best_is(west)
	system.scan_detectors.clear()
	other.free()
	await frames()
	zone.corners = strip(0.5, 1.0).corners
	await best_is(east)
	system.tab_detectors.clear()
	await best_is(west)
	same(zone.changed.get_connections(), [])


func test_a_detector_changes_the_list_while_it_is_asked() -> void:
	system.tab_detectors = [Leaving.new(), strip(0.5, 1.0)]
	await best_is(east)
	same(system.tab_detectors.size(), 1)


class Distant:
	extends TargetDetector

	func _detects(_target: Targetable, _system: TargetingSystem, _pixel: Vector2, distance: float) -> bool:
		return distance > 10.0


class Leaving:
	extends TargetDetector

	func _detects(_target: Targetable, system: TargetingSystem, _pixel: Vector2, _distance: float) -> bool:
		system.tab_detectors.erase(self)
		return true
