"""A scene's queries."""

import os
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Hits, Indices, Mask, Progress, hits_of, paired, rows, wholes
from ._camera import Camera
from ._edits import Edits
from ._picture import Picture
from ._protocol import ask, given
from ._settings import Filter, Rule

_ALL_LAYERS = 2**32 - 1


class Scene(Edits):
    """Things to pick, each under an id, and occluders that hide them."""

    def pick_many(
        self,
        camera: Camera,
        pixels: ArrayLike,
        rule: Rule | str | None = None,
        filter: Filter | None = None,
        *,
        progress: Progress = None,
    ) -> Hits:
        return hits_of(self._pick_pixels(camera, rows("pixels", pixels, 2), (rule, filter, progress)))

    def pick_rays(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        rule: Rule | str | None = None,
        filter: Filter | None = None,
        *,
        progress: Progress = None,
    ) -> Hits:
        rays = np.hstack(paired(origins=origins, directions=directions))
        return hits_of(self._pick_rays(rays, (rule, filter, progress)))

    def explain(
        self,
        camera: Camera,
        pixel: ArrayLike,
        count: int = 5,
        rule: Rule | str | None = None,
        filter: Filter | None = None,
    ) -> Any:
        """The things near a pixel, each with the `outcome` that says why it won or lost."""
        rule = Rule(rule) if isinstance(rule, str) else rule
        return ask(self, None, "pick", camera=camera, pixel=pixel, explain=count, rule=rule, filter=filter).candidates

    def snap(self, camera: Camera, pixel: ArrayLike, **settings: Any) -> Any:
        """The vertex, midpoint, edge or face of a mesh that a pixel was meant for, or None."""
        return ask(self, None, "snap", camera=camera, pixel=pixel, **settings).snap

    def select(
        self,
        camera: Camera | None = None,
        polygon: ArrayLike | None = None,
        *,
        filter: Filter | None = None,
        front: bool = False,
        enclosed: bool = False,
    ) -> list[int]:
        """The ids of what a lasso touches. With no lasso, of all that the filter keeps."""
        return self._select_ids((_lasso(camera, polygon), filter, front, enclosed))

    def select_points(
        self,
        camera: Camera | None = None,
        polygon: ArrayLike | None = None,
        *,
        id: int = 0,
        filter: Filter | None = None,
        front: bool = False,
    ) -> Indices:
        """The indices of a cloud's points in a lasso, in order. `front` keeps only those that show."""
        return self._select_indices(id, (_lasso(camera, polygon), filter, front, False))

    def select_mask(
        self,
        camera: Camera | None = None,
        polygon: ArrayLike | None = None,
        *,
        id: int = 0,
        filter: Filter | None = None,
        front: bool = False,
    ) -> Mask:
        """As `select_points`, with a bool for each of the cloud's rows."""
        words = self._select_bits(id, (_lasso(camera, polygon), filter, front, False)).astype("<u8", copy=False)
        return np.unpackbits(words.view(np.uint8), count=len(self.cloud(id)), bitorder="little").view(np.bool_)

    def blocked(
        self, starts: ArrayLike, ends: ArrayLike, *, blockers: int = _ALL_LAYERS, progress: Progress = None
    ) -> Mask:
        """Whether an occluder is on each segment."""
        starts, ends = paired(starts=starts, ends=ends)
        return self._blocked(starts, ends, blockers, progress)

    def cast(
        self, starts: ArrayLike, ends: ArrayLike, *, blockers: int = _ALL_LAYERS, progress: Progress = None
    ) -> Hits:
        """The first occluder on each segment."""
        starts, ends = paired(starts=starts, ends=ends)
        return hits_of(self._cast(starts, ends, blockers, progress))

    def see(self, origin: ArrayLike, direction: ArrayLike, **vision: Any) -> Any:
        """What an observer sees, as `seen`. `explain=True` adds `unseen`."""
        return ask(self, None, "see", origin=origin, direction=direction, **given(**vision))

    def selection_map(self, camera: Camera, rule: Rule | str | None = None, filter: Filter | None = None) -> Picture:
        """A picture of what a click on each pixel would pick."""
        return Picture(self._map(camera, rule, filter))

    def fields(self, id: int = 0, *, progress: Progress = None) -> dict[str, NDArray[Any]]:
        """Reads all else that a cloud's file has for each of its rows, such as `intensity`."""
        return {name: np.asarray(values) for name, values in self._fields(id, progress)}

    def write(self, path: str | os.PathLike[str], indices: ArrayLike, *, id: int = 0) -> None:
        """Writes the records at some indices, or under a mask, to a .las, .laz, .ply or .csv file."""
        chosen = np.asarray(indices)
        if chosen.dtype == np.bool_:
            if chosen.shape != (len(self.cloud(id)),):
                raise ValueError(f"a mask must have the shape ({len(self.cloud(id))},), not {chosen.shape}")
            chosen = np.flatnonzero(chosen)
        self._write(path, id, np.unique(wholes("indices", chosen, np.uint32)))


def _lasso(camera: Camera | None, polygon: ArrayLike | None) -> Any:
    if camera is None and polygon is None:
        return None
    if camera is None or polygon is None:
        raise TypeError("give both `camera` and `polygon`, or neither")
    return camera, rows("polygon", polygon, 2)
