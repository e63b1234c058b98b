"""Measures what a drawing grows to when its copies are made, before any is."""

import re
from collections.abc import Mapping

from fabrication import limits
from fabrication.drawings.svg.tree import Element
from fabrication.problems import BadInput, Problem

# Path data counts too, or a few copies of a huge path would pass. A whole file of it stays within the limit.
_CHARACTERS_AN_ELEMENT = limits.DRAWING_BYTES // limits.DRAWING_ELEMENTS


def referred(reference: str, named: Mapping[str, Element]) -> Element | None:
    """The element that `#id` or `url(#id)` means. Anything outside the file is None."""
    match = re.match(r"""(?:url\(\s*["']?)?#([^"')\s]+)""", reference.strip())
    return named.get(match[1]) if match else None


def refuse_endless_copies(root: Element, named: Mapping[str, Element]) -> None:
    known: dict[Element, tuple[float, int]] = {}

    def measure(element: Element, depth: int) -> tuple[float, int]:
        """The number of elements under it, and their levels."""
        if element not in known and depth <= limits.NESTING_DEPTH:
            copied = referred(element.link, named) if element.tag == "use" else None
            inner = [measure(child, depth + 1) for child in ([copied] if copied else element.children)]
            own = max(1, sum(map(len, element.attributes.values())) / _CHARACTERS_AN_ELEMENT)
            known[element] = own + sum(n for n, _ in inner), 1 + max((n for _, n in inner), default=0)
        count, levels = known.get(element, (1, 1))
        if depth + levels - 1 > limits.NESTING_DEPTH:
            cause = f"A copy holds itself, or copies nest beyond the limit of {limits.NESTING_DEPTH} levels."
            raise BadInput(Problem(element.where, cause, "Unlink the clones and save it again."))
        if count > limits.DRAWING_ELEMENTS:
            cause = f"With its copies, this is over the limit of {limits.DRAWING_ELEMENTS:,} elements."
            raise BadInput(Problem(element.where, cause, "Draw each part once, and give the file a count."))
        return count, levels

    measure(root, 1)
