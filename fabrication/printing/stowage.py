"""The pages that show what goes where, and list what is to be 3D printed."""

from collections.abc import Iterator, Sequence

from fabrication.components.component import Component
from fabrication.faces.drawing import Drawing, Group, Item
from fabrication.faces.text import Style, fit_text, label, set_text
from fabrication.geometry import Transform
from fabrication.planning.result import Plan
from fabrication.printing.assembly import ink
from fabrication.printing.assembly.paper import body_height, on_paper
from fabrication.problems import millimetres
from fabrication.stowage.filament import Filament
from fabrication.stowage.picture import WIDTH, stowage_drawings
from fabrication.stowage.place import Size

# All in mm.
_SPACE = 8.0
_ROW = 6.2
_TEXT = 3.4
_COLUMNS = (90.0, 104.0, WIDTH - 32.0, WIDTH)  # where the names end, and the right ends of the other columns
_ROWS_A_TABLE = 30
_LEAST_SCALE = 0.72  # drawings are made this much smaller to save a page
_NOTE = (
    "Print each as it stands in its file, without supports. The filament is an estimate, "
    "for two lines of wall and 20% infill."
)

_Print = tuple[str, int, Size, Filament]


def stowage_pages(plan: Plan) -> list[Drawing]:
    height = body_height(plan.kit)
    if not (plan.makes_box or plan.assemblies or plan.repacked):
        return []
    trays: list[Drawing] = []
    box: list[Drawing] = []
    for each in plan.to_pack:
        if each.stowage and each.stowage.is_container:
            trays += stowage_drawings(each.stowage, _heading(each))
        elif each.stowage:
            box += stowage_drawings(each.stowage)
    pages = [("Fill the containers", items) for items in _flowed(trays, height)]
    pages += [("Pack the box", items) for items in _flowed(box, height)]
    pages += [("What to 3D print", items) for items in _flowed(list(_print_list(plan)), height)]
    return on_paper(plan.kit, pages)


def _heading(container: Component) -> str:
    """The shares may differ, and the picture shows the most that any has of each thing."""
    count = container.contents[0].count
    return f"{container.title}: the most that goes in each of the {count}" if count > 1 else container.title


def _flowed(drawings: Sequence[Drawing], height: float) -> Iterator[list[Item]]:
    """One under another, as many to a page as fit."""
    pages: list[list[Drawing]] = []
    for drawing in drawings:
        if pages and _height([*pages[-1], drawing]) * _LEAST_SCALE <= height:
            pages[-1].append(drawing)
        else:
            pages.append([drawing])
    for page in pages:
        scale = min(1.0, height / _height(page))
        shrink = Transform.scale(scale).then(Transform.move((1 - scale) * WIDTH / 2, height))
        yield [
            Group(drawing.items, Transform.move(0.0, -_height(page[: at + 1])).then(shrink))
            for at, drawing in enumerate(page)
        ]


def _height(drawings: Sequence[Drawing]) -> float:
    return sum(drawing.height + _SPACE for drawing in drawings) - _SPACE


def _print_list(plan: Plan) -> Iterator[Drawing]:
    prints: list[_Print] = [
        (f"{each.folder}/{each.model.name}", each.count * plan.copies, each.model.size, each.model.filament)
        for each in plan.solids
    ]
    if not prints:
        return
    rows = [
        (name, str(count), millimetres(*(round(side, 1) for side in size)), _amount([(count, filament)]))
        for name, count, size, filament in prints
    ]
    rows.append(("In all", str(sum(each[1] for each in prints)), "", _amount([(p[1], p[3]) for p in prints])))
    for start in range(0, len(rows), _ROWS_A_TABLE):
        yield _table([("File", "Copies", "Size", "Filament"), *rows[start : start + _ROWS_A_TABLE]])
    note = set_text(_NOTE, WIDTH, Style(_TEXT, ink.GREY))
    yield Drawing(WIDTH, note.height, note.items(0.0, note.height))


def _amount(prints: Sequence[tuple[int, Filament]]) -> str:
    grams = sum(count * filament.grams for count, filament in prints)
    return f"{grams:.0f} g, {sum(count * filament.metres for count, filament in prints):.0f} m"


def _table(rows: Sequence[tuple[str, str, str, str]]) -> Drawing:
    items: list[Item] = []
    for at, (name, *figures) in enumerate(rows):
        y, bold = (len(rows) - at - 1) * _ROW, at == 0 or not figures[1]
        block = fit_text(name, _COLUMNS[0], _ROW, Style(_TEXT, ink.INK, bold), _TEXT / 2, most_lines=1)
        items += block.items(0.0, y + (_ROW + block.height) / 2)
        for text, right in zip(figures, _COLUMNS[1:], strict=True):
            items += label(text, right, y + 2.0, _TEXT, align="right", bold=bold, colour=ink.INK)
        items.append(ink.line((0.0, y), (WIDTH, y), ink.INK if at == 0 else ink.RULE, 0.25))
    return Drawing(WIDTH, len(rows) * _ROW, tuple(items))
