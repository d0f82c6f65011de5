"""Hover over a scan in a PyVista window, and click twice to measure: python measure.py [scan.laz]"""

import math
import sys
from typing import Any

import numpy as np
import pyvista

import pickwise

# A press that moves by more pixels than this turns the view, and is no click.
CLICK_SLOP = 4


def made_up_scan() -> pickwise.Scene:
    x, y = np.random.default_rng(0).uniform(-50, 50, (2, 200_000))
    scene = pickwise.Scene()
    scene.add_cloud(0, np.column_stack([x, y, 6 * np.sin(x / 12) * np.cos(y / 10)]))
    return scene


class Measurer:
    def __init__(self, scene: pickwise.Scene) -> None:
        points = scene.cloud().points()
        points = points[np.isfinite(points[:, 0])]
        # Survey coordinates would shake when they are drawn in single precision.
        self.origin = np.median(points, axis=0)
        scene.set(0, at=-self.origin)
        self.scene, self.pressed = scene, (0, 0)
        self.ends: list[tuple[float, float, float]] = []

        self.plotter: Any = pyvista.Plotter(window_size=[1000, 700], title="pickwise")
        self.plotter.set_background("#10141f")
        self.plotter.add_points(points - self.origin, scalars=points[:, 2], point_size=3, show_scalar_bar=False)
        self.hover = self.mark("hover", [(0.0, 0.0, 0.0)], "white")
        self.hover.visibility = False
        self.say("Click two places")
        events: Any = self.plotter.iren
        events.add_observer("MouseMoveEvent", self.on_move)
        events.add_observer("LeftButtonPressEvent", self.on_press)
        events.add_observer("EndInteractionEvent", self.on_release)

    def pixel(self) -> tuple[int, int]:
        # VTK counts rows from the bottom.
        x, y = self.plotter.iren.get_event_position()
        return x, self.plotter.window_size[1] - 1 - y

    def hit(self) -> pickwise.Hit | None:
        return self.scene.pick(pickwise.Camera.from_pyvista(self.plotter), np.add(self.pixel(), 0.5))

    def mark(self, name: str, places: list[tuple[float, float, float]], colour: str) -> Any:
        style = {"point_size": 14, "render_points_as_spheres": True, "reset_camera": False}
        return self.plotter.add_points(np.array(places), name=name, color=colour, **style)

    def say(self, text: str) -> None:
        self.plotter.add_text(text, name="status", color="white", font_size=12)
        print(text, flush=True)

    def on_move(self, *_: object) -> None:
        hit = self.hit()
        self.hover.visibility = hit is not None
        if hit:
            self.hover.position = hit.at
        self.plotter.render()

    def on_press(self, *_: object) -> None:
        self.pressed = self.pixel()

    def on_release(self, *_: object) -> None:
        pressed, self.pressed = self.pressed, (-99, -99)
        if math.dist(pressed, self.pixel()) > CLICK_SLOP or not (hit := self.hit()):
            return
        self.ends = [*self.ends, hit.at] if len(self.ends) == 1 else [hit.at]
        self.mark("ends", self.ends, "orange")
        self.plotter.remove_actor("line")
        if len(self.ends) == 1:
            self.say(f"Point {hit.index} at {', '.join(f'{value:.2f}' for value in hit.at + self.origin)}")
        else:
            self.plotter.add_mesh(
                pyvista.Line(self.ends[0], self.ends[1]), name="line", color="orange", line_width=3, reset_camera=False
            )
            self.say(f"Distance {math.dist(*self.ends):.2f}")


if __name__ == "__main__":
    Measurer(pickwise.load(sys.argv[1]) if len(sys.argv) > 1 else made_up_scan()).plotter.show()
