"""Cameras."""

import json
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import Floats, rows
from ._protocol import call_text, columns_of, encode


class Camera(_core.Camera):
    """A view of `size` pixels, which run right and down from its top left corner.

    It takes `fov` in degrees, or a `height` for an orthographic view; and `near`, `far` and `scale`.
    """

    fields: dict[str, Any]

    def __new__(cls, eye: ArrayLike, look_at: ArrayLike, *, up: ArrayLike, size: ArrayLike, **more: Any) -> Self:
        return cls._of(size, eye=eye, look_at=look_at, up=up, **more)

    @classmethod
    def _of(cls, size: ArrayLike, **fields: Any) -> Self:
        if np.shape(size) != (2,):
            raise ValueError(f"`size` must be a width and a height, not {size!r}")
        text = encode({**fields, "viewport": [0, 0, *np.asarray(size)]})
        self = _core.Camera.__new__(cls, text)
        self.fields = json.loads(text)
        return self

    @classmethod
    def from_matrices(
        cls, view: ArrayLike, projection: ArrayLike, size: ArrayLike, depth: str = "-1..1", scale: float = 1.0
    ) -> Self:
        """From 4×4 matrices that multiply column vectors. `depth` is what near and far map to."""
        view, projection = columns_of("view", view), columns_of("projection", projection)
        return cls._of(size, view=view, projection=projection, depth=depth, scale=scale)

    @classmethod
    def from_pyvista(cls, plotter: Any) -> Self:
        """The view of a plotter's active renderer, as it is now."""
        renderer = plotter.renderer
        camera = renderer.GetActiveCamera()
        view = camera.GetViewTransformMatrix()
        projection = camera.GetProjectionTransformMatrix(renderer.GetTiledAspectRatio(), -1, 1)
        view, projection = (np.reshape(matrix.GetData(), (4, 4)) for matrix in (view, projection))
        return cls.from_matrices(view, projection, renderer.GetSize())

    def project(self, points: ArrayLike) -> Floats:
        """The pixel of a point, or of each of many. It is NaN for one that is not between near and far."""
        pixels = self._project(rows("points", np.atleast_2d(points)))
        return pixels if np.ndim(points) == 1 else pixels.reshape(-1, 2)

    def __repr__(self) -> str:
        return call_text("Camera", **self.fields)
