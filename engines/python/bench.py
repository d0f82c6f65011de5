"""pickwise beside scipy, pykdtree, numpy and Embree, with equal answers.

It needs the installed wheel, `pip install scipy pykdtree embreex trimesh`, and the shared data.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import trimesh
from embreex import mesh_construction, rtcore_scene
from pykdtree.kdtree import KDTree
from scipy.spatial import cKDTree

import pickwise

DATA = Path(__file__).parents[3] / "shared/data"
SCAN = DATA / "clouds/autzen_stadium.laz"
random = np.random.default_rng(1)


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    """The median of three times, and the answer."""
    times = []
    for _ in range(3):
        start, answer = time.perf_counter(), work()
        times.append(time.perf_counter() - start)
    return sorted(times)[1], answer


def race(job: str, ours: Callable[[], Any], rival: str, theirs: Callable[[], Any]) -> tuple[Any, Any]:
    (our_time, our_answer), (their_time, their_answer) = timed(ours), timed(theirs)
    print(f"| {job} | {our_time * 1e3:.3g} ms | {rival}: {their_time * 1e3:,.0f} ms | {their_time / our_time:.1f}× |")
    return our_answer, their_answer


def neighbours(points: Any) -> None:
    cloud, tree = race("build", lambda: pickwise.Cloud(points), "`cKDTree`", lambda: cKDTree(points))
    places, other = random.choice(points, 200_000) + random.normal(0, 1, (200_000, 3)), KDTree(points)
    for rival, query in [
        ("`cKDTree`", lambda: tree.query(places, 16, workers=-1)),
        ("`pykdtree`", lambda: other.query(places, 16)),
    ]:
        ours, theirs = race("16 neighbours of 200,000 places", lambda: cloud.near(places, 16), rival, query)
        assert np.allclose(ours[0], theirs[0], rtol=0, atol=1e-3)


def lasso(scene: pickwise.Scene, points: Any) -> None:
    """The rival projects every point, and tests only those in the lasso's box against its edges."""
    middle, angles = np.median(points, axis=0), np.linspace(0, 2 * np.pi, 16, endpoint=False)
    eye = middle + (0, 0, 2500)
    camera = pickwise.Camera(eye, middle, up=(0, 1, 0), size=(1920, 1080), fov=90)
    corners = (960, 540) + np.column_stack([np.cos(angles), np.sin(angles)]) * random.uniform(80, 160, (16, 1))

    def with_numpy() -> Any:
        scale = 540 / (eye[2] - points[:, 2])
        x, y = 960 + (points[:, 0] - eye[0]) * scale, 540 - (points[:, 1] - eye[1]) * scale
        (left, top), (right, bottom) = corners.min(axis=0), corners.max(axis=0)
        near = np.flatnonzero((x >= left) & (x <= right) & (y >= top) & (y <= bottom))
        x, y, inside = x[near], y[near], np.zeros(len(near), bool)
        for (ax, ay), (bx, by) in zip(corners, np.roll(corners, 1, axis=0)):
            inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * ((bx - ax) / (by - ay)))
        return near[inside]

    ours, theirs = race("the indices in a lasso", lambda: scene.select_points(camera, corners), "numpy", with_numpy)
    assert np.array_equal(ours, theirs) and len(ours) > 100_000


def sight() -> None:
    level: Any = trimesh.load(DATA / "levels/fps_map_resoforge.glb", force="mesh")
    vertices, scene, embree = level.vertices.astype(np.float32), pickwise.Scene(), rtcore_scene.EmbreeScene()
    scene.add_occluder(0, pickwise.Mesh(vertices, level.faces))
    mesh_construction.TriangleMesh(embree, vertices, level.faces.astype(np.int32))
    places, faces = level.sample(400_000, return_index=True)
    eyes = (places[level.face_normals[faces, 1] > 0.9] + (0, 1.7, 0)).astype(np.float32)
    starts, ends = random.choice(eyes, (2, 1_000_000))
    ways = ends - starts
    ours, theirs = race(
        "a million lines of sight",
        lambda: scene.blocked(starts, ends),
        "`embreex`, on its one thread",
        lambda: embree.run(starts, ways, np.ones(len(ways), np.float32), query="OCCLUDED") != -1,
    )
    assert np.mean(ours != theirs) < 1e-4, np.mean(ours != theirs)


def one_pick(scene: pickwise.Scene, points: Any) -> None:
    """Rust's time is that of the library call in `pickwise run --time`."""
    ways = random.normal(0, 1, (20_000, 3))
    ways[:, 2] = -np.abs(ways[:, 2])
    rays = list(zip((random.choice(points, len(ways)) - 100 * ways).tolist(), ways.tolist()))
    queries = (json.dumps({"op": "pick", "ray": {"from": a, "dir": b}, "rule": {"kind": "angle"}}) for a, b in rays)
    command = [sys.executable, "-m", "pickwise", "run", "--time", str(SCAN)]
    run = subprocess.run(command, input="\n".join(queries), text=True, capture_output=True, check=True)
    answers, times = [json.loads(line) for line in run.stdout.splitlines()], []
    for (origin, direction), answer in zip(rays, answers, strict=True):
        start, hit, end = time.perf_counter_ns(), scene.pick_ray(origin, direction, "angle"), time.perf_counter_ns()
        times.append(end - start)
        assert hit and hit.index == answer["hits"][0]["index"]
    rust = np.median([answer["nanos"] for answer in answers])
    print(f"| one `angle` pick | {np.median(times) / 1e3:.2f} µs | Rust: {rust / 1e3:.2f} µs | |")


if __name__ == "__main__":
    print("| | pickwise | beside | lead |\n|---|---|---|---|")
    autzen = pickwise.load(SCAN)
    stored = autzen.cloud().points()
    neighbours(stored)
    lasso(autzen, stored)
    sight()
    one_pick(autzen, stored)
