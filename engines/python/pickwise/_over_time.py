"""The pointer, targeting, aim assist and awareness, which remember things from one call to the next.

Each takes the settings of its page of the manual as keywords, and answers with that page's fields as attributes.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from numpy.typing import ArrayLike

from . import _core
from ._camera import Camera
from ._protocol import ask, call_text, given
from ._scene import Scene
from ._settings import Filter

_RAY = {"origin": (0, 0, 0), "direction": (0, 0, -1)}
_VIEW = Camera((0, 0, 0), (0, 0, -1), up=(0, 1, 0), size=(1, 1))


class _Remembering:
    def __init__(self, scene: Scene, setup: dict[str, Any], op: str, **trial: Any) -> None:
        # A first call on an empty scene refuses bad settings here, where they were written.
        ask(Scene(), None, op, time=0, **setup, **trial)
        self.scene, self._setup, self._session = scene, setup, _core.Session()

    def _ask(self, op: str, **fields: Any) -> Any:
        return ask(self.scene, self._session, op, **fields)

    def __repr__(self) -> str:
        return call_text(
            type(self).__name__, self.scene, **given(preset=self._setup.get("preset")), **self._setup["settings"]
        )


class Pointer(_Remembering):
    """A steady hover, and presses that go to what was meant."""

    def __init__(self, scene: Scene, preset: str = "mouse", **settings: Any) -> None:
        super().__init__(scene, {"preset": preset, "settings": settings}, "aim", ray=_RAY)

    def aim(self, time: float, camera: Camera, pixel: ArrayLike, filter: Filter | None = None) -> Any:
        return self._ask("aim", time=time, camera=camera, pixel=pixel, filter=filter, **self._setup)

    def aim_ray(self, time: float, origin: ArrayLike, direction: ArrayLike, filter: Filter | None = None) -> Any:
        ray = {"origin": origin, "direction": direction}
        return self._ask("aim", time=time, ray=ray, filter=filter, **self._setup)

    def lose(self, time: float) -> Any:
        """Says that it points at nothing, as when the mouse has left the window."""
        return self._ask("aim", time=time, ray=None, **self._setup)

    def press(self, time: float) -> Any:
        return self._ask("press", time=time)

    def release(self, time: float) -> Any:
        return self._ask("release", time=time)

    def cancel(self) -> Any:
        return self._ask("cancel")

    def step(self, filter: Filter | None = None) -> Any:
        """Moves the hover on to the next thing under the pointer."""
        return self._ask("step", filter=filter)

    def confirm(self, id: int) -> Any:
        """Says what the last press was meant for, so that it learns the user's offset."""
        return self._ask("confirm", id=id)

    @property
    def offset(self) -> Any:
        return self._ask("offset").offset

    @offset.setter
    def offset(self, offset: ArrayLike) -> None:
        self._ask("offset", offset=offset)


class Targeter(_Remembering):
    """Tab targeting and lock-on."""

    def __init__(self, scene: Scene, preset: str | None = None, **settings: Any) -> None:
        setup = given(preset=preset, settings=settings)
        super().__init__(scene, setup, "target", action="update", camera=_VIEW, player=(0, 0, 0))

    def act(self, action: str, time: float, camera: Camera, player: ArrayLike, **more: Any) -> Any:
        """Does "next", "update" or any other action."""
        return self._ask("target", action=action, time=time, camera=camera, player=player, **more, **self._setup)


class Assist(_Remembering):
    """Aim assist for a thumbstick."""

    def __init__(self, scene: Scene, **settings: Any) -> None:
        super().__init__(scene, {"settings": settings}, "assist", ray=_RAY, turn=(0, 0))

    def update(self, time: float, origin: ArrayLike, direction: ArrayLike, turn: ArrayLike, **more: Any) -> Any:
        ray = {"origin": origin, "direction": direction}
        return self._ask("assist", time=time, ray=ray, turn=turn, **more, **self._setup)


class Awareness(_Remembering):
    """The meters that fill while observers see things."""

    def __init__(self, scene: Scene, **settings: Any) -> None:
        super().__init__(scene, {"settings": settings}, "watch", observers=[])

    def update(self, time: float, observers: Iterable[Mapping[str, Any]], **more: Any) -> Any:
        """Each observer has an `id`, and the arguments of `Scene.see`."""
        return self._ask("watch", time=time, observers=list(observers), **more, **self._setup)

    def alert(self, observer: int, id: int, at: ArrayLike, level: float) -> Any:
        """Raises an observer's meter for a thing, as a noise does."""
        return self._ask("alert", observer=observer, id=id, at=at, level=level)


def lead(
    origin: ArrayLike, speed: float, at: ArrayLike, velocity: ArrayLike = (0, 0, 0), gravity: ArrayLike = (0, 0, 0)
) -> Any:
    """The shots that meet a moving target, soonest first. Each has a `dir` and a `time`."""
    return ask(Scene(), None, "lead", origin=origin, speed=speed, at=at, velocity=velocity, gravity=gravity).shots
