"""Queries in the JSON protocol, whose fields are declared, checked and given their defaults in Rust."""

import json
import math
import os
from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

import numpy as np

from . import _core

# Python cannot have a keyword called `from`.
_PROTOCOL_NAMES = {"origin": "from", "direction": "dir"}


def _plain(name: str, value: Any) -> Any:
    if isinstance(value, (_core.Camera, _core.Rule, _core.Filter)):
        value = vars(value)["fields"]
    if isinstance(value, (np.ndarray, np.generic)):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {_PROTOCOL_NAMES.get(key, str(key)): _plain(key, each) for key, each in value.items()}
    if isinstance(value, (list, tuple, set, frozenset, range)):
        return [_plain(name, each) for each in value]
    if isinstance(value, float) and not math.isfinite(value):
        if value != math.inf:
            raise ValueError(f"`{name}` must not be {value}")
        return None
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def encode(fields: Mapping[str, Any]) -> str:
    return json.dumps(_plain("", fields))


def given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def columns_of(name: str, matrix: Any) -> Any:
    """numpy writes a matrix by rows, and the protocol by columns."""
    if np.shape(matrix) != (4, 4):
        raise ValueError(f"`{name}` must have the shape (4, 4), not {np.shape(matrix)}")
    return np.asarray(matrix).T.ravel()


def ask(scene: _core.Scene, session: _core.Session | None, op: str, **fields: Any) -> Any:
    text = scene._ask(session or _core.Session(), encode({"op": op, **fields}))
    answer = json.loads(text, object_hook=lambda fields: SimpleNamespace(**fields))
    if hasattr(answer, "error"):
        raise _core.Session.refusal(answer.error)
    return answer


def call_text(name: str, *values: Any, **fields: Any) -> str:
    return f"{name}({', '.join([*map(repr, values), *(f'{key}={value!r}' for key, value in fields.items())])})"
