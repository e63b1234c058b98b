"""The frame of a page of instructions.

Pages are drawn for Letter's width, and scaled to the paper: nothing on them is at true size.
"""

from collections.abc import Iterable, Sequence

from fabrication.faces.drawing import Drawing, Group, Item
from fabrication.faces.text import Style, fit_text, label
from fabrication.geometry import Transform
from fabrication.printing.assembly import ink
from fabrication.spec.kit import Kit

# All in mm.
WIDTH = 186.0
_LEAST_HEIGHT = 245.0
_MARGIN = 14.0
_HEAD = 19.0
_COLUMN = 90.0


def body_height(kit: Kit) -> float:
    """The room under a page's heading."""
    margin, scale = _margin_and_scale(kit)
    return (kit.spec.print.paper[1] - 2 * margin) / scale - _HEAD


def on_paper(kit: Kit, pages: Iterable[tuple[str, Sequence[Item]]]) -> list[Drawing]:
    """Each page is its heading and its body."""
    paper, (margin, scale) = kit.spec.print.paper, _margin_and_scale(kit)
    place = Transform.scale(scale).then(Transform.move((paper[0] - WIDTH * scale) / 2, margin))
    return [
        Drawing(*paper, (Group((*_head(title, kit.spec.name, body_height(kit)), *items), place),))
        for title, items in pages
    ]


def _margin_and_scale(kit: Kit) -> tuple[float, float]:
    paper = kit.spec.print.paper
    margin = min(max(kit.spec.print.margin, _MARGIN), paper[0] / 4)
    return margin, min((paper[0] - 2 * margin) / WIDTH, (paper[1] - 2 * margin) / _LEAST_HEIGHT)


def _head(title: str, name: str, top: float) -> list[Item]:
    block = fit_text(name, _COLUMN, 11.0, Style(4.2, ink.GREY, align="right"), 1.0)
    return [
        *label(title, 0, top + 9.5, 8.0, bold=True, colour=ink.INK),
        *block.items(WIDTH - _COLUMN, top + 8 + block.height),
        ink.line((0, top + 5.5), (WIDTH, top + 5.5), ink.INK, 0.4),
    ]
