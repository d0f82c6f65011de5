"""Opening files, and indexing them."""

import os
import warnings
from collections.abc import Iterable

from . import _core
from ._arrays import Progress
from ._scene import Scene

Path = str | os.PathLike[str]


def load(path: Path, *, columns: str | None = None, progress: Progress = None) -> Scene:
    """Opens a cloud, a model, a saved index, a scene file or a folder of tiles.

    A cloud has the id 0. A model's parts have ids from 1, and all of it is occluder 0.
    """
    scene = Scene()
    _warn(scene._load(path, columns, progress))
    return scene


def save_index(
    inputs: Path | Iterable[Path],
    output: Path,
    *,
    memory: int | None = None,
    columns: str | None = None,
    progress: Progress = None,
) -> None:
    """Indexes files and folders in about `memory` bytes, into one file that `load` opens at once."""
    paths = [inputs] if isinstance(inputs, (str, os.PathLike)) else list(inputs)
    _warn(_core.save_index(paths, output, memory, columns, progress))


def _warn(messages: list[str]) -> None:
    for message in messages:
        warnings.warn(message, stacklevel=3)
