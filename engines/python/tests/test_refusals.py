"""Bad input, and stopping."""

import os
import signal
import threading

import numpy as np
import pytest

import pickwise
from pickwise import Camera, Cloud, Filter, Mesh, Rule, Scene

NAN = float("nan")


@pytest.mark.parametrize(
    "call, exception, words",
    [
        ("Cloud(np.zeros((3, 7)))", ValueError, r"`points` must have the shape \(n, 3\), not \(3, 7\)"),
        ("Cloud([('a', 'b', 'c')])", TypeError, "real numbers"),
        ("Cloud([(0, 0, 0)], classes=[300])", ValueError, "`classes` must be from 0 to 255"),
        ("Cloud([(0, 0, 0)]).near([(0, 0, 0), (0, NAN, 0)])", ValueError, "row 1: `at`"),
        ("Cloud([(0, 0, 0)]).near((0, 0, 0), 0)", ValueError, "`count`"),
        ("Cloud([(0, 0, 0)]).near((0, 0, 0), 10**15)", MemoryError, "allocate"),
        ("Mesh([(0, 0, 0)], [(0, 0, 9)])", ValueError, "9"),
        ("Mesh([(0, 0, 0)], [(0, 0, -1)])", ValueError, "`triangles`"),
        ("Rule('angle', max_angel=5)", TypeError, "max_angel"),
        ("Rule('angle', max_angle=NAN)", ValueError, "`max_angle` must not be nan"),
        ("Rule('angle', max_angle=-1)", ValueError, "`max_angle`"),
        ("Filter(clases=[2])", TypeError, "clases"),
        ("Camera((0, 0, 0), (0, 0, 0), up=(0, 1, 0), size=(9, 9))", ValueError, "look_at"),
        ("Camera.from_matrices(np.eye(3), np.eye(4), (9, 9))", ValueError, "`view`"),
        ("scene.pick(camera, (NAN, 0))", ValueError, "`pixel`"),
        ("scene.pick(camera, (0, 0), 'nearest')", ValueError, "visible"),
        ("scene.pick_ray((0, 0, 0), (0, 0, 0))", ValueError, "zero"),
        ("scene.blocked(np.zeros((2, 3)), np.zeros((3, 3)))", ValueError, "`starts` has 2 rows and `ends` has 3"),
        ("scene.select(camera)", TypeError, "both"),
        ("scene.select_points(id=1)", KeyError, "no cloud"),
        ("scene.remove(9)", KeyError, "9"),
        ("scene.add_target(1, (0, 0, 0))", ValueError, "1"),
        ("scene.add_mesh(2, square, wieght=2)", TypeError, "wieght"),
        ("scene.add_occluder(2, square, transmission=7)", ValueError, "transmission"),
        ("scene.add_spheres([2, 3], [(0, 0, 0), (0, 0, NAN)])", ValueError, "row 1"),
        ("scene.set_positions([1, 9], np.zeros((2, 3)))", KeyError, "9"),
        ("pickwise.Pointer(scene, stickyness=1)", TypeError, "stickyness"),
        ("pickwise.Assist(scene, strength=7)", ValueError, "strength"),
        ("pickwise.load('nowhere.laz')", FileNotFoundError, "nowhere.laz"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(camera, square, call, exception, words):
    scene = Scene()
    scene.add_target(1, (0, 0, -5))
    names = {kind.__name__: kind for kind in [Camera, Cloud, Filter, Mesh, Rule]}
    with pytest.raises(exception, match=words):
        eval(call, {"np": np, "pickwise": pickwise, "NAN": NAN, **names}, locals())
    assert repr(scene) == "<Scene: targets=1>" and scene.pick(camera, (1000, 500)).at == (0, 0, -5)


@pytest.fixture(params=["build", "near", "pick_many", "load", "fields", "save_index"])
def long_work(request, camera, tmp_path):
    points = np.random.default_rng(1).normal(0, 1, (300_000, 3)).astype("<f4")
    header = f"ply\nformat binary_little_endian 1.0\nelement vertex {len(points)}\n"
    header += "".join(f"property float {axis}\n" for axis in "xyz") + "end_header\n"
    (file := tmp_path / "swarm.ply").write_bytes(header.encode() + points.tobytes())
    scene = pickwise.load(file)
    return {
        "build": lambda progress: Cloud(points, progress=progress),
        "near": lambda progress: scene.cloud().near(points[:9000], progress=progress),
        "pick_many": lambda progress: scene.pick_many(camera, points[:9000, :2], "ray", progress=progress),
        "load": lambda progress: pickwise.load(file, progress=progress),
        "fields": lambda progress: scene.fields(progress=progress),
        "save_index": lambda progress: pickwise.save_index(file, tmp_path / "swarm.pwi", progress=progress),
    }[request.param]


def test_long_work_tells_its_progress_and_stops_at_an_exception(long_work):
    shares = []
    long_work(shares.append)
    assert len(shares) > 2 and shares == sorted(shares) and shares[-1] == pytest.approx(1)
    with pytest.raises(ZeroDivisionError):
        long_work(lambda share: 1 / 0)


def test_ctrl_c_from_another_thread_stops_a_batch(swarm):
    """`append` runs no Python code, so only the batch's own check can raise the signal."""
    cloud, queries, shares = Cloud(swarm), np.tile(swarm, (400, 1)), []

    def interrupt():
        while not shares:
            pass
        os.kill(os.getpid(), signal.SIGINT)

    # A shell starts a background job with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        cloud.near(queries, 8, progress=shares.append)
    assert shares[-1] < 1
