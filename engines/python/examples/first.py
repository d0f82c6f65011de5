"""Clicks a made-up scan, lassos part of it, and finds a point's neighbours."""

import numpy as np

import pickwise

x, y = np.random.default_rng(0).uniform(-50, 50, (2, 1_000_000))
points = np.column_stack([x, y, 3 * np.sin(x / 9) * np.cos(y / 7)])

cloud = pickwise.Cloud(points)
scene = pickwise.Scene()
scene.add_cloud(0, cloud)
camera = pickwise.Camera(eye=(0, -90, 50), look_at=(0, 0, 0), up=(0, 0, 1), size=(1280, 720))

hit = scene.pick(camera, (640, 360))
assert hit is not None
print("Clicked", hit)

inside = scene.select_points(camera, [(500, 300), (800, 320), (640, 480)])
print(f"The lasso holds {len(inside):,} points")

distances, indices = cloud.near(hit.at, count=16)
print(f"The 16 nearest points are within {distances[-1]:.2f}")
