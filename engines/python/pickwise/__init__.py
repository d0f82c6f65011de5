"""Forgiving 3D picks, lassos, neighbours and lines of sight on numpy arrays."""

from ._arrays import Hits
from ._camera import Camera
from ._core import Hit
from ._files import load, save_index
from ._geometry import Cloud, Mesh
from ._over_time import Assist, Awareness, Pointer, Targeter, lead
from ._picture import Picture
from ._scene import Scene
from ._settings import Filter, Rule

__all__ = [
    "Assist",
    "Awareness",
    "Camera",
    "Cloud",
    "Filter",
    "Hit",
    "Hits",
    "Mesh",
    "Picture",
    "Pointer",
    "Rule",
    "Scene",
    "Targeter",
    "lead",
    "load",
    "save_index",
]
