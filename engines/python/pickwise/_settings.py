"""Rules and filters. Their keywords are the core's own, so none is listed here."""

import json
from typing import Any, Self

from . import _core
from ._protocol import call_text, encode


class Rule(_core.Rule):
    """How a pick scores things, such as `Rule("angle", max_angle=5)`. A rule with its defaults is just its name."""

    fields: dict[str, Any]

    def __new__(cls, kind: str, **settings: Any) -> Self:
        text = encode({"kind": kind, **settings})
        self = super().__new__(cls, text)
        self.fields = json.loads(text)
        return self

    def __repr__(self) -> str:
        return call_text("Rule", **self.fields)


class Filter(_core.Filter):
    """What a query keeps, such as `Filter(classes=[2], range=(0, 50))`."""

    fields: dict[str, Any]

    def __new__(cls, **fields: Any) -> Self:
        text = encode(fields)
        self = super().__new__(cls, text)
        self.fields = json.loads(text)
        return self

    def __repr__(self) -> str:
        return call_text("Filter", **self.fields)
