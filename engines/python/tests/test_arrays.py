"""Batches against scipy, numpy and single calls."""

import numpy as np
import pytest
from scipy.spatial import cKDTree

from pickwise import Cloud, Filter, Rule, Scene


def scene_of(points):
    scene = Scene()
    scene.add_cloud(0, points)
    return scene


@pytest.mark.parametrize("count", [1, 16, 6000])
@pytest.mark.parametrize("shape", [(3,), (0, 3), (700, 3), (2, 5, 3)])
def test_near_answers_as_ckdtree_does(swarm, count, shape):
    queries = np.random.default_rng(2).uniform(-6, 6, shape) - (0, 0, 15)
    for radius in [np.inf, 0.7]:
        distances, indices = Cloud(swarm).near(queries, count, radius=radius)
        expected = cKDTree(swarm).query(queries, count, distance_upper_bound=radius)
        assert np.shape(distances) == np.shape(indices) == np.shape(expected[0])
        np.testing.assert_allclose(distances, expected[0], atol=1e-5)
        assert np.sum(indices != expected[1]) <= np.size(indices) // 100


def test_any_layout_of_points_gives_the_same_cloud(swarm):
    points = np.round(swarm * 64) / 64
    records = np.zeros(len(points), [("flag", "u1"), ("xyz", "f8", 3)])
    records["xyz"] = points
    wide = np.hstack([points, points]).astype(np.float32)
    layouts = [points.tolist(), np.asfortranarray(points), points.astype(">f8"), records["xyz"], wide[:, 3:]]
    for layout in [*layouts, points[::-1].copy()[::-1]]:
        np.testing.assert_array_equal(Cloud(layout).points(), points)


def test_nan_and_masked_rows_keep_their_index():
    points = np.ma.array([(0, 0, 0), (np.nan, 0, 0), (1, 0, 0), (2, 0, 0)], mask=np.arange(12).reshape(4, 3) == 6)
    cloud = Cloud(points, classes=[2, 2, 2, 5])
    assert (len(cloud), repr(cloud)) == (4, "<Cloud: 2 points, 2 skipped>")
    assert cloud.near((1.1, 0, 0), 3)[1].tolist() == [3, 0, 4]
    assert cloud.within((1.1, 0, 0), 9, filter=Filter(classes=[2])).tolist() == [0]


def test_a_lasso_holds_what_projects_into_it(swarm, camera):
    scene, lasso = scene_of(swarm), [(900, 400), (1200, 400), (900, 700)]
    x, y = 1000 - 500 * swarm[:, 0] / swarm[:, 2], 500 + 500 * swarm[:, 1] / swarm[:, 2]
    np.testing.assert_allclose(camera.project(swarm), np.column_stack([x, y]))
    inside = (x > 900) & (y > 400) & (x + y < 1600)
    np.testing.assert_array_equal(scene.select_mask(camera, lasso), inside)
    np.testing.assert_array_equal(scene.select_points(camera, lasso), np.flatnonzero(inside))
    np.testing.assert_array_equal(scene.select_mask(filter=Filter(planes=[(1, 0, 0, 0)])), swarm[:, 0] >= 0)
    assert scene.select(camera, lasso) == [0]


@pytest.mark.parametrize("rule", [None, "visible", "angle", "offset", "screen", "surface", Rule("ray", inflate=0.1)])
def test_a_batch_of_pixels_is_the_single_picks(swarm, camera, rule):
    scene, pixels = scene_of(swarm), np.random.default_rng(3).uniform((500, 0), (1500, 1000), (900, 2))
    hits, singles = scene.pick_many(camera, pixels, rule), [scene.pick(camera, pixel, rule) for pixel in pixels]
    assert hits.index.tolist() == [hit.index if hit else -1 for hit in singles] and 0 < hits.found.sum() < 900
    np.testing.assert_array_equal(hits.at[hits.found], [hit.at for hit in singles if hit])
    np.testing.assert_array_equal(hits.distance[hits.found], [hit.distance for hit in singles if hit])


def test_rays_take_the_smallest_angle(swarm):
    directions = swarm[:600] + 0.05
    hits = scene_of(swarm).pick_rays((0, 0, 0), directions, Rule("angle", distance_power=0))
    expected = np.argmax(directions @ (swarm / np.linalg.norm(swarm, axis=1, keepdims=True)).T, axis=1)
    np.testing.assert_array_equal(hits.index, expected)


def test_segments_stop_at_an_occluder(square):
    scene, ends = Scene(), np.random.default_rng(4).uniform((-4, -4, -10), (4, 4, -10), (3000, 3))
    scene.add_occluder(2**64 - 1, square, at=(0, 0, -5), layers=2)
    expected, hits = np.abs(ends[:, :2]).max(axis=1) < 2, scene.cast((0, 0, 0), ends)
    np.testing.assert_array_equal([scene.blocked((0, 0, 0), ends), hits.found], [expected] * 2)
    np.testing.assert_allclose(hits.at[expected], ends[expected] / 2)
    assert set(hits.id[expected].tolist()) == {2**64 - 1} and not scene.blocked((0, 0, 0), ends, blockers=1).any()
