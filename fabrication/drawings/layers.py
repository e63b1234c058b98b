"""What the name of a layer or a group says about its lines."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

Operation = Literal["cut", "score", "engrave", "note"]

_WORDS: dict[Operation, str] = {
    "note": "annotation annotations centerline centerlines centreline centrelines construction defpoints dim "
    "dims dimension dimensions guide guides notes",
    "engrave": "engrave engraved engraving engravings raster",
    "score": "bend bends crease etch etched etching fold folds marking score scored scoring scribe",
    "cut": "cut cuts cutting cutline cutlines",
}
# A name with any other word, such as "score track", is the name of a part.
_FILLERS = frozenset(
    [
        "and",
        "area",
        "areas",
        "down",
        "fill",
        "fills",
        "inner",
        "inside",
        "iv",
        "laser",
        "layer",
        "line",
        "lines",
        "outer",
        "outside",
        "path",
        "paths",
        "text",
        "through",
        "up",
        "vector",
        "x",
    ]
)


def operation_of(layers: Sequence[str]) -> Operation | None:
    """By the innermost name that has a meaning."""
    return next(filter(None, map(_meaning, reversed(layers))), None)


@lru_cache(maxsize=256)
def _meaning(name: str) -> Operation | None:
    words = set(re.findall(r"[^\W\d_]+", name.lower()))
    meant = [operation for operation, known in _WORDS.items() if words.intersection(known.split())]
    if not meant or words - _FILLERS - set(" ".join(_WORDS.values()).split()):
        return None
    return "score" if meant[0] == "engrave" and words & {"vector", "line", "lines"} else meant[0]
