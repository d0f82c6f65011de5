"""PyVista's cameras, and the example under a real mouse. They need an X server."""

import math
import os
import subprocess
import sys

import numpy as np
import pytest
import pyvista

import pickwise

pytestmark = pytest.mark.skipif("DISPLAY" not in os.environ, reason="there is no display")


@pytest.mark.parametrize("parallel", [False, True])
def test_a_camera_projects_as_its_plotter_does(swarm, parallel):
    plotter = pyvista.Plotter(off_screen=True, window_size=[640, 400])
    plotter.add_points(swarm)
    plotter.camera.parallel_projection = parallel
    plotter.show(auto_close=False)
    for point, pixel in zip(swarm[:20], pickwise.Camera.from_pyvista(plotter).project(swarm[:20])):
        plotter.renderer.SetWorldPoint(*point, 1)
        plotter.renderer.WorldToDisplay()
        x, y, _ = plotter.renderer.GetDisplayPoint()
        np.testing.assert_allclose(pixel, (x, 400 - y), atol=1e-6)
    plotter.close()


def test_the_example_measures_between_two_clicks_and_a_drag_is_none(root):
    def mouse(*words):
        subprocess.run(["xdotool", *map(str, words)], check=True, timeout=60)

    command = ["timeout", "120", sys.executable, root / "engines/python/examples/measure.py"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as example:

        def click(x, y):
            mouse("search", "--sync", "--onlyvisible", "--name", "pickwise", "mousemove", "--window", "%1", x, y)
            mouse("sleep", 0.6, "click", 1)
            return example.stdout.readline()

        def place(line):
            assert line.startswith("Point")
            return [float(value) for value in line.split(" at ")[1].split(",")]

        try:
            assert example.stdout.readline() == "Click two places\n"
            left, distance, right = place(click(400, 350)), click(600, 380), place(click(600, 380))
            assert float(distance.removeprefix("Distance")) == pytest.approx(math.dist(left, right), abs=0.03)
            assert math.dist(left, right) > 10
            mouse("sleep", 0.6, "mousedown", 1, "mousemove_relative", 60, 0, "mouseup", 1)
            assert click(500, 350).startswith("Distance") and click(500, 350).startswith("Point")
        finally:
            example.terminate()
