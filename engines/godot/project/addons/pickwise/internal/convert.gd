extends RefCounted
## Between nodes and what the addon's native classes take and give.

static var _screen_scale := DisplayServer.screen_get_scale()


## A camera as the addon's native classes take it. Empty if the camera shows nothing.
static func view_of(camera: Camera3D) -> Dictionary:
	if not is_instance_valid(camera) or not camera.is_inside_tree():
		return {}
	var size := camera.get_viewport().get_visible_rect().size
	if size.x < 1.0 or size.y < 1.0:
		return {}
	var view := camera.get_camera_transform().affine_inverse()
	return {
		"view": view,
		"projection": camera.get_camera_projection(),
		"size": size,
		"scale": scale_of(camera.get_viewport())
	}


## A viewport's pixels to a logical pixel of the screen. Reach is in the latter, however the game is stretched.
static func scale_of(viewport: Viewport) -> float:
	var stretch := 1.0
	while viewport:
		var frame := viewport.get_parent() as SubViewportContainer
		stretch *= viewport.get_final_transform().get_scale().y
		if frame:
			stretch *= (
				frame.get_global_transform_with_canvas().get_scale().y * (frame.stretch_shrink if frame.stretch else 1)
			)
		viewport = frame.get_viewport() if frame else null
	return _screen_scale / absf(stretch) if stretch else 1.0


## The targetables of these instance ids, less those that have been freed.
static func targetables_of(ids: PackedInt64Array) -> Array[Targetable]:
	var targetables: Array[Targetable] = []
	for id in ids:
		var targetable := instance_from_id(id) as Targetable
		if targetable:
			targetables.append(targetable)
	return targetables
