"""A list of what a box or a container was packed with, as the record has it."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from fabrication.stowage.place import Share, Size


class Packed(NamedTuple):
    """So many of one thing. `size` is the long side, the short side and the thickness of one, in mm."""

    component: str
    name: str
    size: Size
    pieces: int


def packed(shares: Iterable[Share]) -> tuple[Packed, ...]:
    counts: Counter[tuple[str, str, Size]] = Counter()
    for content, count in shares:
        size = round(max(content.size), 3), round(min(content.size), 3), round(content.thickness, 3)
        counts[content.component, content.name, size] += count
    return tuple(Packed(*thing, count) for thing, count in sorted(counts.items()))


def has_more(now: Iterable[Packed], before: Iterable[Packed]) -> bool:
    """Whether anything is new, of another size, or more than it was."""
    counts = {each[:3]: each.pieces for each in before}
    return any(each.pieces > counts.get(each[:3], 0) for each in now)
