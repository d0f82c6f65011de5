"""What a scene holds, and the changes to it."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import positions, rows, wholes
from ._geometry import Cloud, Mesh
from ._protocol import ask, columns_of


def _placed(fields: dict[str, Any]) -> dict[str, Any]:
    return {**fields, "transform": columns_of("transform", fields["transform"])} if "transform" in fields else fields


class Edits(_core.Scene):
    """The keywords are the fields of a scene file, but a `transform` is a 4×4 array that multiplies column vectors."""

    def add_target(self, id: int, at: ArrayLike, **fields: Any) -> None:
        """A point, a sphere with a `radius`, a box with `half_extents`, or a capsule with a `radius` and a `half_axis`."""
        ask(self, None, "add", target={"id": id, "at": at, **fields})

    def add_spheres(self, ids: ArrayLike, centres: ArrayLike, radii: ArrayLike = 0.0) -> None:
        centres = rows("centres", centres)
        if np.shape(radii) not in ((), (len(centres),)):
            raise ValueError(f"`radii` must be one number, or {len(centres)}, not of the shape {np.shape(radii)}")
        radii = np.full(len(centres), radii, np.float64)
        self._add_spheres(wholes("ids", ids, np.uint64, len(centres)), centres, radii)

    def add_cloud(self, id: int, cloud: Cloud | ArrayLike, **fields: Any) -> None:
        self._add_cloud(id, cloud if isinstance(cloud, Cloud) else Cloud(cloud))
        self._finish(id, self.set, self.remove, fields)

    def add_mesh(self, id: int, mesh: Mesh, **fields: Any) -> None:
        self._add_mesh(id, mesh)
        self._finish(id, self.set, self.remove, fields)

    def add_occluder(self, id: int, mesh: Mesh, **fields: Any) -> None:
        """A mesh that blocks sight and hides things, and is not picked. Occluders have ids of their own."""
        self._add_occluder(id, mesh)
        self._finish(id, self.set_occluder, self.remove_occluder, fields)

    @staticmethod
    def _finish(id: int, change: Callable[..., None], undo: Callable[[int], None], fields: dict[str, Any]) -> None:
        try:
            if fields:
                change(id, **fields)
        except BaseException:
            undo(id)
            raise

    def set(self, id: int, **fields: Any) -> None:
        """Changes the fields that are given, and keeps the rest."""
        ask(self, None, "set", id=id, **_placed(fields))

    def set_occluder(self, id: int, **fields: Any) -> None:
        ask(self, None, "set", occluder=id, **_placed(fields))

    def set_positions(self, ids: ArrayLike, centres: ArrayLike) -> None:
        """Moves many targets."""
        centres = positions("centres", centres)
        self._set_positions(wholes("ids", ids, np.uint64, len(centres)), centres)

    def deform(self, id: int, vertices: ArrayLike) -> None:
        """Gives a mesh new positions for the same triangles."""
        self._deform(id, rows("vertices", vertices))

    def remove(self, id: int) -> None:
        ask(self, None, "remove", id=id)

    def remove_occluder(self, id: int) -> None:
        ask(self, None, "remove", occluder=id)

    def ids(self) -> list[int]:
        """Of the targets, clouds and meshes, in order."""
        return sorted(id for kind in self._ids()[:3] for id in kind)

    def cloud(self, id: int = 0) -> Cloud:
        """A cloud as it is placed here. That copies no points."""
        return _core.Cloud.__new__(Cloud, (self, id), None, None)

    def __repr__(self) -> str:
        counts = zip(("targets", "clouds", "meshes", "occluders"), map(len, self._ids()))
        return f"<Scene: {', '.join(f'{kind}={count:,}' for kind, count in counts if count) or 'empty'}>"
