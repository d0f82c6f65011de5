"""Edits, meshes, and what happens over time."""

import struct

import numpy as np
import pytest

from pickwise import Assist, Awareness, Filter, Pointer, Scene, Targeter, lead

ORIGIN, AHEAD, MIDDLE = (0, 0, 0), (0, 0, -1), (1000, 500)


@pytest.fixture
def scene(square):
    """A wall hides ball 2, and ball 3 stands beside it."""
    scene, moved = Scene(), np.eye(4)
    moved[2, 3] = -10
    scene.add_mesh(1, square, transform=moved, name="wall")
    scene.add_spheres([2, 3], [(0, 0, -20), (4, 0, -10)], 0.3)
    return scene


def test_meshes_hide_snap_cut_and_deform(scene, camera):
    hit = scene.pick(camera, (1060, 500))
    assert (hit.name, hit.normal, hit.gap) == ("wall", (0, 0, 1), pytest.approx(10, abs=0.1))
    assert repr(hit).startswith('Hit(id=1, name="wall", at=(')
    assert [hit.id for hit in scene.top(camera, MIDDLE, 5)] == [1]
    assert {each.id: each.outcome for each in scene.explain(camera, MIDDLE)}[2] == "hidden"
    assert scene.pick(camera, MIDDLE, filter=Filter(clip=[(0, 0, -1, -15)])).id == 2
    snap = scene.snap(camera, (1047, 452))
    assert (snap.kind, snap.at) == ("vertex", [1, 1, -10])
    everything = [(0, 0), (2000, 0), (2000, 1000), (0, 1000)]
    assert scene.select(camera, everything, front=True) == [1, 3]
    scene.deform(1, [(-9, 5, 0), (-8, 5, 0), (-8, 6, 0), (-9, 6, 0)])
    scene.set_positions([3], np.float32([(0, 0, -7)]))
    assert scene.pick_ray(ORIGIN, AHEAD).id == 3
    scene.remove(3)
    assert (scene.pick_ray(ORIGIN, AHEAD).id, scene.ids(), 3 in scene) == (2, [1, 2], False)


def test_each_pointer_has_its_own_hover(scene, camera):
    mouse, laser = Pointer(scene), Pointer(scene, "laser", smoothing=False)
    assert mouse.aim(0, camera, MIDDLE).hover == 1 and laser.aim_ray(0, ORIGIN, (4, 0.5, -10)).hover == 3
    assert mouse.press(0.1).picked == 1
    assert [each.event for each in mouse.release(0.2).events] == ["release", "click"]
    assert mouse.lose(5).hover is None and laser.press(0.1).picked == 3 and laser.cancel().picked is None
    laser.offset = (0.5, 0)
    assert laser.offset == [0.5, 0] and repr(laser).endswith("preset='laser', smoothing=False)")


def test_targeting_sight_awareness_and_assist(scene, camera, square):
    scene.remove(1)
    targeter = Targeter(scene)
    assert {targeter.act("next", time, camera, ORIGIN).target for time in (0, 0.5)} == {2, 3}
    assert Assist(scene, strength=1).update(0, ORIGIN, AHEAD, (40, 0)).target == 2
    assert lead(ORIGIN, 10, (0, 0, -8), (6, 0, 0))[0].time == pytest.approx(1)

    scene.add_occluder(1, square, at=(0, 0, -10))
    view = scene.see(ORIGIN, AHEAD, half_angle=45, range=np.inf, explain=True)
    assert ([each.id for each in view.seen], view.unseen[0].why) == ([3], "hidden")
    awareness, guards = Awareness(scene), [{"id": 7, "origin": ORIGIN, "direction": AHEAD, "half_angle": 45}]
    events = [each for time in np.arange(0, 3, 0.1) for each in awareness.update(time, guards).events]
    assert [(each.event, each.id) for each in events] == [("noticed", 3), ("spotted", 3)]
    awareness.alert(7, 2, (0, 0, -20), 0.6)
    assert {each.id for each in awareness.update(3, guards).meters} == {2, 3}


def test_a_notebook_is_given_a_selection_map(scene, camera):
    png = scene.selection_map(camera)._repr_png_()
    assert png.startswith(b"\x89PNG") and struct.unpack(">I", png[16:20])[0] >= 2000
    assert png != scene.selection_map(camera, "ray").png
