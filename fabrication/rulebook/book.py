"""The whole booklet: its size, cover, contents and numbered pages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from fabrication.faces.deck import Deck
from fabrication.faces.drawing import Drawing, Figure, Group, Item
from fabrication.faces.text import POINT, Span, Style, fit_text, label
from fabrication.geometry import Bounds, Path, Transform
from fabrication.problems import BadInput, Problem, millimetres
from fabrication.rulebook.blocks import Block, Heading, Text, plain
from fabrication.rulebook.cover import back_cover, front_cover
from fabrication.rulebook.look import GREY, INK, Look, filled_box
from fabrication.rulebook.markdown import Reader
from fabrication.rulebook.pictures import look_of
from fabrication.rulebook.quoting import component_list, cover_art
from fabrication.rulebook.setting import strips_of
from fabrication.rulebook.strips import Page, Strip, paginate
from fabrication.spec.kit import Kit
from fabrication.spec.printing import RulebookSpec

Size = tuple[float, float]

SMALLEST_PAGE = (55.0, 75.0)  # mm; any less holds too few words in a line of 8 pt

_SHEET = 0.2  # mm that a folded sheet of office paper adds
_SPINE = 0.5  # mm for the staples and the spring of the fold
_LARGEST_TYPE, _SMALLEST_TYPE = 10 * POINT, 8 * POINT
_EMS_ACROSS = 40  # of a page, which gives about 75 letters in a line


@dataclass(frozen=True, eq=False)
class Rulebook:
    """The pages are in reading order, and come in fours. `size` and `thickness` are of the closed booklet."""

    pages: tuple[Drawing, ...]
    size: Size
    thickness: float
    problems: tuple[Problem, ...] = ()


def lay_out_rulebook(
    kit: Kit,
    page_limit: Size | None,
    drawn: Sequence[Deck] = (),
    *,
    counts: Mapping[str, int] | None = None,
    draft: bool = False,
) -> Rulebook:
    """A page lies within the limit one way round or the other. Raises BadInput for faults in the text.

    Faces that the text shows are taken from the decks in `drawn`, where they can be. `counts` has the number
    of parts in each imported component. With `draft`, a missing glyph is only a warning.
    """
    spec, where = kit.spec.rulebook, kit.where("rulebook")
    if spec is None:
        raise ValueError("the kit has no rulebook")
    size, problems = _page_size(kit, spec, page_limit)
    if problems:
        return Rulebook((), size, _SPINE, tuple(problems))
    look = look_of(kit, spec, max(_SMALLEST_TYPE, min(_LARGEST_TYPE, size[0] / _EMS_ACROSS)))
    look = replace(look, draft=draft)
    counts = counts or {}
    reader = Reader(kit, spec, look, drawn, counts)
    blocks: list[Block] = reader.read()
    if not blocks and not reader.problems:
        raise BadInput(Problem(spec.source.name, "The rulebook has no text.", "Write the rules in it."))
    if errors := [problem for problem in reader.problems if problem.severity == "error"]:
        raise BadInput(*errors)
    if not reader.lists_components and (components := component_list(kit, counts, where)).rows:
        first = next((at for at, block in enumerate(blocks) if isinstance(block, Heading)), 0)
        blocks[first:first] = [Heading((Span("Components"),), 1, where), components]

    panel, text = _frames(kit, size, look)
    if min(text.width, text.height) < 10 * look.size:
        cause = f"A margin of {millimetres(kit.spec.print.margin)} leaves no room on the rulebook's pages."
        return Rulebook((), size, _SPINE, (Problem(kit.where("print.margin"), cause, "Make it smaller."),))
    body = strips_of(blocks, look, text.width, text.height)
    contents = strips_of([Heading((Span("Contents"),), 1, where)], look, text.width, text.height)
    filled = _with_contents(contents, body, look, text)
    players = f" · {kit.values['players']} players" if "players" in kit.values else ""
    words = reader.title, spec.subtitle, "Rulebook" + players.replace(" 1 players", " 1 player")
    art, warnings = cover_art(kit, spec.cover, drawn)
    pages = [front_cover(panel, look, words, spec.icon, art, where)]
    pages += [_page(page, number, reader.title, look, text) for number, page in enumerate(filled, 2)]
    if len(pages) % 4:
        (notes,) = paginate(
            strips_of([Heading((Span("Notes"),), 1, where)], look, text.width, 0), text.height
        )
        rules = [filled_box(0, -y, text.width, 0.15, look.tint(0.35)) for y in range(18, int(text.height), 8)]
        while len(pages) % 4 < 3:
            pages.append(
                _page([*notes, (Strip(0, tuple(rules)), 0)], len(pages) + 1, reader.title, look, text)
            )
        pages.append(back_cover(panel, look, spec.icon))
    found = tuple(dict.fromkeys([*reader.problems, *warnings, *look.problems]))
    return Rulebook(
        tuple(Drawing(*size, page) for page in pages), size, _SPINE + _SHEET * len(pages) / 4, found
    )


def _page_size(kit: Kit, spec: RulebookSpec, limit: Size | None) -> tuple[Size, list[Problem]]:
    short, long = kit.spec.print.paper
    size = spec.size or (long / 2, short)
    if limit and not spec.size:
        # A page that must be trimmed at all is trimmed so far that the printer can draw the line.
        waste = kit.spec.print.margin + 1
        width = size[0] if size[0] <= min(limit) else int(min(*limit, size[0] - waste))
        size = width, size[1] if size[1] <= max(limit) else int(min(max(limit), size[1] - 2 * waste))
    described = f"The rulebook's pages are {millimetres(*size)}"
    if not any(
        2 * size[0] <= across + 1e-6 and size[1] <= down + 1e-6
        for across, down in ((long, short), (short, long))
    ):
        cause, remedy = (
            f"{described}, and two do not fit on the paper.",
            "Make them smaller, or the paper larger.",
        )
    elif limit and any(side > most + 1e-6 for side, most in zip(sorted(size), sorted(limit), strict=True)):
        cause, remedy = (
            f"{described}, and the box has room for {millimetres(*limit)}.",
            "Leave out rulebook.size.",
        )
    elif size[0] < SMALLEST_PAGE[0] or size[1] < SMALLEST_PAGE[1]:
        cause = f"{described}, and the least that can be read is {millimetres(*SMALLEST_PAGE)}."
        remedy = "Make the pages, the paper or the box larger, or leave out [rulebook]."
    else:
        return size, []
    return size, [Problem(kit.where("rulebook.size"), cause, remedy)]


def _frames(kit: Kit, size: Size, look: Look) -> tuple[Bounds, Bounds]:
    """The cover's panel, and the text of a page. Both are clear of the printer's margin."""
    width, height = size
    rim = kit.spec.print.margin + 0.5
    side = max(rim, 0.085 * width)
    text = Bounds(side, max(rim, 0.04 * height) + 2.2 * look.size, width - side, height - side)
    return Bounds(rim, rim, width - rim, height - rim), text


def _with_contents(title: list[Strip], body: list[Strip], look: Look, text: Bounds) -> list[Page]:
    """The contents take the same room whatever their numbers, so a second pass settles them."""
    first = next((at for at, strip in enumerate(body) if strip.heading), 0)
    # A few opening lines say what the game is, which a reader wants to know before what the chapters are.
    first = first if sum(strip.height for strip in body[:first]) < text.height / 3 else 0
    chapters = [strip.heading for strip in body if strip.heading and strip.heading.level == 1]
    if len(chapters) < 2:
        return paginate(body, text.height)
    numbers = [0] * len(chapters)
    for _ in range(2):
        entries = [
            _entry(chapter, number, look, text.width)
            for chapter, number in zip(chapters, numbers, strict=True)
        ]
        pages = paginate([*body[:first], *title, *entries, *body[first:]], text.height)
        found = {id(strip.heading): number for number, page in enumerate(pages, 2) for strip, _ in page}
        numbers = [found[id(chapter)] for chapter in chapters]
    return pages


def _entry(chapter: Heading, number: int, look: Look, width: float) -> Strip:
    em = look.size
    block = look.set(chapter.text, width - 2.5 * em, Style(em, INK, typeface=look.body), chapter.where)
    last = block.lines[-1]
    stops = range(int(last.width / (0.5 * em)) + 2, int(width / (0.5 * em)) - 3)
    dots = [(0.5 * em * stop, 0.15 - last.drop) for stop in stops]
    path: Path = tuple(command for x, y in dots for command in (("M", ((x, y),)), ("L", ((x + 0.02, y),))))
    leader = Figure(path, None, look.tint(0.6), 0.35)
    page = label(str(number), width, -last.drop, em, align="right", bold=True, colour=look.deep)
    return Strip(block.height, (*block.items(0, 0, look.draw_icon), leader, *page), space=0.3 * em)


def _page(page: Page, number: int, title: Text, look: Look, text: Bounds) -> tuple[Item, ...]:
    def placed(layer: Sequence[tuple[tuple[Item, ...], float]]) -> list[Item]:
        return [Group(items, Transform.move(text.left, text.top - depth)) for items, depth in layer if items]

    em, on_right = look.size, number % 2
    baseline = text.bottom - 1.9 * em
    style = Style(0.8 * em, GREY, align="right" if on_right else "left", typeface=look.body)
    name = fit_text(plain(title), text.width - 4 * em, em, style, style.size)
    outer = text.right if on_right else text.left
    folio = label(str(number), outer, baseline, 0.9 * em, align=style.align, bold=True, colour=look.deep)
    return (
        *placed([(strip.behind, depth) for strip, depth in page]),
        *placed([(strip.items, depth) for strip, depth in page]),
        *(name.line_items(name.lines[0], text.left + 2 * em, baseline) if len(name.lines) == 1 else ()),
        *folio,
    )
