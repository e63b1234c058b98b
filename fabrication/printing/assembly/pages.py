"""Lays the instructions out on pages."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from fabrication.assembly.assembly import Assembly
from fabrication.faces.drawing import Drawing, Group, Item
from fabrication.faces.text import Style, fit_text, label, set_text
from fabrication.geometry import Transform
from fabrication.planning.result import Plan
from fabrication.printing.assembly import ink
from fabrication.printing.assembly.alike import alike_assemblies
from fabrication.printing.assembly.paper import WIDTH, body_height, on_paper
from fabrication.printing.assembly.sheet_map import map_key, sheet_map
from fabrication.printing.assembly.stages import Stage, stages_of
from fabrication.printing.assembly.views import exploded_view
from fabrication.problems import millimetres
from fabrication.stowage.naming import listing

_CARDS_A_PAGE = 4

# All in mm.
_GUTTER = 6.0
_COLUMN = (WIDTH - _GUTTER) / 2
_BODY = Style(3.4, ink.INK, leading=1.3)
_SMALL = Style(2.9, ink.GREY, leading=1.25)


class _Card(NamedTuple):
    assembly: Assembly
    number: int
    stage: Stage
    subject: str


def assembly_pages(plan: Plan) -> list[Drawing]:
    height = body_height(plan.kit)
    pages = [(each.title, _overview(each, height)) for each in plan.assemblies if each.introduction]
    pages += [("Find the parts", items) for items in _maps(plan, height)]
    for cards in _pages_of_cards(plan):
        heading = "Put it together" if cards[0].assembly.introduction else "Put the pieces together"
        pages.append((heading, _steps(cards, height)))
    return on_paper(plan.kit, pages)


def _pages_of_cards(plan: Plan) -> list[list[_Card]]:
    """An assembly starts a new page, unless all its stages go on the last one."""
    pages: list[list[_Card]] = []
    for alike in alike_assemblies(plan.assemblies):
        cards = _cards(plan, alike)
        if len(cards) % _CARDS_A_PAGE == 1 and len(cards) > 1:
            cards.pop()  # it only shows the result, and is not worth a page to itself
        if pages and not pages[-1][0].assembly.introduction and len(pages[-1]) + len(cards) <= _CARDS_A_PAGE:
            pages[-1] += cards
        else:
            pages += [cards[start : start + _CARDS_A_PAGE] for start in range(0, len(cards), _CARDS_A_PAGE)]
    return pages


def _cards(plan: Plan, alike: Sequence[Assembly]) -> list[_Card]:
    """They show the first, and say how many to make, except in a recut, where some may be made already."""
    assembly, count = alike[0], sum(each.count for each in alike) * plan.copies
    stages, title = list(stages_of(assembly)), listing([each.title for each in alike])
    subject = "" if assembly.introduction and len(plan.assemblies) == 1 else title
    opening = ""
    if count > 1 and not plan.is_recut:
        opening = f"Make {count} of these. "
        subject = title if count == len(alike) else f"{title} × {count}"
    if alike[1:]:
        opening += f"They are alike, and {assembly.title} is shown. "
    stages[0] = replace(stages[0], text=opening + stages[0].text)
    return [_Card(assembly, number, stage, subject) for number, stage in enumerate(stages, 1)]


def _overview(assembly: Assembly, height: float) -> list[Item]:
    notes = assembly.introduction
    width = (WIDTH + _GUTTER) / len(notes) - _GUTTER
    blocks = [set_text(ink.unbroken(text), width, _BODY) for text in notes.values()]
    top = max(block.height for block in blocks)
    items: list[Item] = [ink.line((0, top + 9), (WIDTH, top + 9), ink.RULE, 0.25)]
    for index, (title, block) in enumerate(zip(notes, blocks, strict=True)):
        x = index * (width + _GUTTER)
        items += [*label(title, x, top + 1.8, 4.0, bold=True, colour=ink.INK), *block.items(x, top)]
    return [*items, _at(exploded_view(assembly, (WIDTH, height - top - 12)), 0, top + 12)]


def _maps(plan: Plan, height: float) -> Iterator[list[Item]]:
    """Two to a row, unless they are so few or so wide that each can have a row to itself."""
    items: list[Item] = []
    sheets, x, top, row = plan.sheets, 0.0, height, 0.0
    for sheet in sheets:
        width = WIDTH if len(sheets) <= 2 or sheet.size[0] > 1.4 * sheet.size[1] else _COLUMN
        drawing, numbers = sheet_map(
            sheet, plan, width, height * 0.7 if len(sheets) == 1 else height / 2 - 18
        )
        legend = ", ".join(f"{number}\u00a0{name}" for name, number in numbers.items())
        caption = ". ".join(
            filter(None, [millimetres(*sheet.size), sheet.blank.label, *map_key(sheet, plan), legend])
        )
        block = fit_text(ink.unbroken(caption), width, height * 0.3 - 8, _SMALL, 0.5)
        tall = 6 + drawing.height + 1 + block.height
        if x + width > WIDTH + 1:
            x, top, row = 0.0, top - row - _GUTTER, 0.0
        if items and tall > top:
            yield items
            items, x, top, row = [], 0.0, height, 0.0
        title = fit_text(sheet.name, width, 5.0, Style(4.0, ink.INK, bold=True), 1.0)
        items += [*title.items(x, top), _at(drawing, x, top - 6 - drawing.height)]
        items += block.items(x, top - tall + block.height)
        x, row = x + width + _GUTTER, max(row, tall)
    if items:
        yield items


def _steps(cards: Sequence[_Card], height: float) -> list[Item]:
    tall = (height - _GUTTER) / 2
    return [
        _at(
            _drawn(card, tall), index % 2 * (_COLUMN + _GUTTER), height - tall - index // 2 * (tall + _GUTTER)
        )
        for index, card in enumerate(cards)
    ]


def _drawn(card: _Card, height: float) -> Drawing:
    number, stage = card.number, card.stage
    subject = fit_text(card.subject, _COLUMN - 19, 4.0, _SMALL, 0.5)
    block = set_text(ink.unbroken(stage.text), _COLUMN - 8, _BODY)
    foot = max(block.height, 3 * _BODY.size * _BODY.leading) + 4
    items = (
        ink.frame(0, 0, _COLUMN, height, 2.5, None, ink.RULE),
        ink.frame(4, height - 12, 8, 8, 4, ink.INK, None),
        *label(str(number), 8, height - 9.6, 4.8, align="centre", bold=True, colour=ink.WHITE),
        *label(stage.title, 15, height - 9.6, 4.8, bold=True, colour=ink.INK),
        *subject.items(15, height - 11),
        _at(stage.picture((_COLUMN - 2, height - foot - 17)), 1, foot + 2),
        *block.items(4, foot),
    )
    return Drawing(_COLUMN, height, items)


def _at(drawing: Drawing, x: float, y: float) -> Item:
    return Group(drawing.items, Transform.move(x, y))
