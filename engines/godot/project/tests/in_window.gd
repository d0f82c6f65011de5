extends SceneTree
## What needs a renderer: with physics interpolation, a MultiMesh's buffer holds only what has been drawn.

const Stage := preload("stage.gd")


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	var stage := Stage.new()
	physics_interpolation = true
	root.add_child(stage)
	var field := MultiMeshInstance3D.new()
	field.multimesh = MultiMesh.new()
	field.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	field.multimesh.mesh = BoxMesh.new()
	field.multimesh.instance_count = 2
	var cloud: PickCloud = stage.add(PickCloud.new(), field)
	stage.add(field)
	var right_half := PackedVector2Array([Vector2(700, 0), Vector2(1280, 0), Vector2(1280, 720), Vector2(700, 720)])
	for right: int in [1, 0]:
		for instance in 2:
			var place := Transform3D(Basis.IDENTITY, Vector3(3 if instance == right else -3, 0, -10))
			field.multimesh.set_instance_transform(instance, place)
		cloud.rebuild()
		await stage.frames(5)
		stage.same(cloud.select(stage.camera, right_half), PackedInt32Array([right]))
	print(stage.faults if stage.faults else "The cloud is where it is drawn")
	stage.free()
	quit()
