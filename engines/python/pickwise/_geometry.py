"""Clouds and meshes, which many scenes and many ids can share."""

import math
import operator
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import Floats, Indices, Progress, positions, rows, wholes
from ._settings import Filter


class Cloud(_core.Cloud):
    """Indexed points. It keeps its own copy. A row with a NaN is skipped, and keeps its index."""

    def __new__(cls, points: ArrayLike, classes: ArrayLike | None = None, *, progress: Progress = None) -> Self:
        points = positions("points", points)
        classes = None if classes is None else wholes("classes", classes, np.uint8, len(points))
        return super().__new__(cls, points, classes, progress)

    def points(self) -> Floats:
        """The points as they are stored, with NaN for skipped rows."""
        return self._points().reshape(-1, 3)

    def near(
        self,
        queries: ArrayLike,
        count: int = 1,
        *,
        radius: float = math.inf,
        filter: Filter | None = None,
        progress: Progress = None,
    ) -> tuple[Floats, Indices]:
        """The distances and indices of each place's nearest points, in the shapes of `cKDTree.query`.

        A neighbour that is missing has an infinite distance, and the index `len(self)`.
        """
        if operator.index(count) < 1:
            raise ValueError(f"`count` must be at least 1, not {count}")
        places = np.asarray(queries)
        if places.shape[-1:] != (3,):
            raise ValueError(f"`queries` must have the shape (..., 3), not {places.shape}")
        distances, indices = self._near(rows("queries", places.reshape(-1, 3)), count, radius, filter, progress)
        shape = places.shape[:-1] + ((count,) if count > 1 else ())
        return distances.reshape(shape)[()], indices.reshape(shape)[()]

    def within(self, at: "_core._Vector", radius: float, *, filter: Filter | None = None) -> Indices:
        """The indices of all points within a radius of one place, nearest first."""
        return self._within(at, radius, filter)

    def __repr__(self) -> str:
        return f"<Cloud: {len(self) - self.skipped:,} points" + (
            f", {self.skipped:,} skipped>" if self.skipped else ">"
        )


class Mesh(_core.Mesh):
    """Indexed triangles, each given by three rows of `vertices`."""

    def __new__(cls, vertices: ArrayLike, triangles: ArrayLike) -> Self:
        corners = wholes("triangles", triangles, np.uint32)
        if corners.ndim != 2 or corners.shape[1] != 3:
            raise ValueError(f"`triangles` must have the shape (n, 3), not {corners.shape}")
        return super().__new__(cls, rows("vertices", vertices), corners)

    def __repr__(self) -> str:
        return f"<Mesh: {len(self):,} triangles>"
