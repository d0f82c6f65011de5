"""Turns what callers give into the arrays that the native half takes, and its columns into hits."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]
Mask = NDArray[np.bool_]
Progress = Callable[[float], object] | None


def _shaped(name: str, given: ArrayLike, width: int) -> NDArray[Any]:
    array = np.asarray(given)
    if array.dtype.kind not in "fiu":
        raise TypeError(f"`{name}` must hold real numbers, not {array.dtype}")
    if array.shape == (0,):
        return array.reshape(0, width)
    if array.ndim != 2 or array.shape[1] != width:
        raise ValueError(f"`{name}` must have the shape (n, {width}), not {array.shape}")
    # What a mask covers is not there.
    return np.ma.filled(given.astype(float), np.nan) if np.ma.isMaskedArray(given) else array


def rows(name: str, given: ArrayLike, width: int = 3) -> Floats:
    return np.require(_shaped(name, given, width), np.float64, ["C", "A"])


def positions(name: str, given: ArrayLike) -> NDArray[Any]:
    """As `rows`, but single precision is kept, which spares a copy."""
    array = _shaped(name, given, 3)
    return np.require(array, np.float32 if array.dtype == np.float32 else np.float64, ["C", "A"])


def paired(**given: ArrayLike) -> list[Floats]:
    """Arrays of as many points each. A single point stands for all the rows."""
    arrays = [rows(name, np.atleast_2d(array) if np.size(array) else array) for name, array in given.items()]
    if len({len(array) for array in arrays} - {1}) > 1:
        raise ValueError(" and ".join(f"`{name}` has {len(array)} rows" for name, array in zip(given, arrays)))
    return [np.ascontiguousarray(array) for array in np.broadcast_arrays(*arrays)]


def wholes(name: str, given: ArrayLike, dtype: DTypeLike, length: int | None = None) -> NDArray[Any]:
    """Whole numbers that fit a type. With a length, they must be a list of so many."""
    array, most = np.asarray(given), np.iinfo(np.dtype(dtype).name).max
    if array.size and array.dtype.kind not in "iu":
        raise TypeError(f"`{name}` must hold whole numbers, not {array.dtype}")
    if array.size and (array.min() < 0 or int(array.max()) > most):
        raise ValueError(f"`{name}` must be from 0 to {most}, but run from {array.min()} to {array.max()}")
    if length is not None and array.shape != (length,):
        raise ValueError(f"`{name}` must have the shape ({length},), not {array.shape}")
    return np.require(array, dtype, ["C", "A"])


@dataclass(frozen=True, eq=False, repr=False)
class Hits:
    """The answers to a batch, a row for each question. What does not apply is NaN, or -1 for an index or a triangle."""

    found: Mask
    id: NDArray[np.uint64]
    index: Indices
    triangle: Indices
    at: Floats
    normal: Floats
    distance: Floats
    gap: Floats

    def __len__(self) -> int:
        return len(self.found)

    def __repr__(self) -> str:
        return f"<Hits: {self.found.sum():,} of {len(self):,} found>"


def hits_of(columns: tuple[Indices, Floats]) -> Hits:
    (found, id, index, triangle), numbers = columns[0].reshape(-1, 4).T, columns[1].reshape(-1, 8)
    return Hits(found > 0, id.view(np.uint64), index, triangle, numbers[:, :3], numbers[:, 3:6], *numbers.T[6:])
