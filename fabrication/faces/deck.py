"""The faces of a component: cards, tokens or a board."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from fabrication.faces.backs import is_two_sided, seen_from_behind, unused_back_column, windows_from_behind
from fabrication.faces.cuts.cut import Cut, PieceFinder
from fabrication.faces.cuts.face import with_cuts, without_cuts
from fabrication.faces.drawing import Drawing
from fabrication.faces.kinds.art import is_file_name
from fabrication.faces.layout.canvas import Canvas, Spot
from fabrication.faces.layout.element import Layout
from fabrication.faces.layout.painter import paint
from fabrication.faces.layout.reading import read_layout
from fabrication.faces.layout.scope import Scope
from fabrication.faces.layout.template import FILTERS
from fabrication.faces.picture_notes import note_warnings
from fabrication.faces.surface import Surface
from fabrication.faces.text.replacements import unused_codes
from fabrication.faces.treatments import idle_patterns
from fabrication.faces.typefaces import kit_typefaces
from fabrication.geometry import Shape, rectangle
from fabrication.problems import Problem, has_errors, millimetres, quoted
from fabrication.spec.by_row import BY_ROW_KEYS, columns_in
from fabrication.spec.form import Form
from fabrication.spec.kit import Kit
from fabrication.spec.outlines import piece_forms
from fabrication.spec.table import Row, Table

_ROLES = dict.fromkeys(("name", "text", "picture", "back", "others"), "")
_MANY_COLUMNS = 10  # past so many, those that do not fit on a line each run on as one paragraph
_SQUARISH = 1.15  # the longer side over the shorter


@dataclass(frozen=True, eq=False)
class Face:
    """One row's front and back. Backs that look alike are the same object. `cuts` are the front's."""

    row: Row
    form: Form
    front: Drawing
    back: Drawing | None = None
    cuts: tuple[Cut, ...] = ()

    @property
    def shape(self) -> Shape:
        """The finished outline, before its cuts."""
        return self.form.shape

    @property
    def size(self) -> tuple[float, float]:
        return self.shape.bounds.width, self.shape.bounds.height


@dataclass(frozen=True, eq=False)
class Deck:
    """`component` is `cards.recipes`, and `name` is `recipes`. Each face has its own outline and stock.

    `columns` holds the keys of the table's columns that its layouts show, and `spots` its parts that
    are to hold other pieces. `find_piece` gave it the pieces that its cuts hold.
    """

    component: str
    name: str
    make: Literal["print", "laser"]
    faces: tuple[Face, ...]
    problems: tuple[Problem, ...] = ()
    columns: tuple[str, ...] = ()
    spots: tuple[Spot, ...] = ()
    find_piece: PieceFinder | None = None

    @property
    def count(self) -> int:
        return sum(face.row.quantity for face in self.faces)

    @property
    def size(self) -> tuple[float, float]:
        """The greatest width and the greatest height of its pieces."""
        widths, heights = zip((0.0, 0.0), *(face.size for face in self.faces), strict=True)
        return max(widths), max(heights)

    @property
    def has_one_shape(self) -> bool:
        return all(face.shape == self.faces[0].shape for face in self.faces)

    @property
    def size_in_words(self) -> str:
        is_one = len({face.size for face in self.faces}) <= 1
        return millimetres(*self.size) if is_one else f"up to {millimetres(*self.size)}"


def draw_deck(
    kit: Kit,
    component: str,
    *,
    draft: bool = False,
    backs: bool = False,
    only: Collection[Row] | None = None,
    find_piece: PieceFinder | None = None,
) -> Deck:
    """A face for each row that has a quantity. Raises BadInput if a layout or a font is unusable.

    Faces have backs if the component names their layout or is duplex, and printed ones also with `backs`.
    With `only`, just those rows are drawn, each as it is in the whole deck. Without `find_piece`, a cut
    that holds a piece fills its element's box.
    """
    piece, table = kit.pieces[component], kit.tables[component]
    name = component.partition(".")[2]
    front = read_layout(piece.layout or piece.plain_layout, kit.folder, kit.where(f"{component}.layout"))
    back = None
    if is_two_sided(kit, component) or (backs and piece.make == "print"):
        back = read_layout(piece.back or "back", kit.folder, kit.where(f"{component}.back"))
    rows = [row for row in table.rows if row.quantity]
    forms = piece_forms(kit, component, rows)
    beside_the_table = piece.data.parent if piece.data else None
    folders = tuple(filter(None, (kit.folder, beside_the_table, table.picture_folder)))
    # Its copies for each outline share its reports and its files.
    whole = Canvas(
        Surface(Shape(rectangle(1, 1)), piece.make == "laser"), piece.make, kit_typefaces(kit), folders
    )
    whole.draft, whole.find_piece = draft, find_piece
    canvases = _canvases(whole, forms, has_back=back is not None)
    by_row = {column for key in BY_ROW_KEYS for column in columns_in(getattr(piece, key, None))}
    # A column of shapes may have been taken for the names, for want of any other.
    is_nameless = piece.layout is None and table.roles.get("name") in by_row - {"name"}
    named = {*front.root.names, *(back.root.names if back else ()), *by_row}
    named |= {
        column for role, column in table.roles.items() if named & {role, f"{role}.text", f"{role}.picture"}
    }
    others = [
        c for c in table.headers if c not in named and c not in table.roles.values() and "others" in named
    ]
    blanks = dict.fromkeys(table.headers, "")
    is_scored = whole.on_wood and kit.is_scored(piece)
    column = table.roles.get("picture", "picture")
    cells = [row.get("picture") for row in rows if piece.layout is None and "others" in named]
    notes = note_warnings(cells, table.headers.get(column, column), whole.folders)
    faces, drawings = [], {}
    for number, (row, form) in enumerate(zip(rows, forms, strict=True), 1):
        if only is not None and row not in only:
            continue
        canvas, behind, trial = canvases[id(form.shape)]
        canvas.subject, canvas.where = quoted(row.name, 40) if row.name else component, row.where
        fields = _row_fields(table, row, others)
        if row.get("picture") in notes:
            fields = _row_fields(table, row, [*others, column]) | {"picture": ""}
            canvas.report(*notes[row.get("picture")], "warning")
        if is_nameless:
            fields["name"] = ""
        shared = _piece_fields(canvas, name, form.name, len(rows)) | blanks
        own = Scope(kit, shared).having({"piece.number": str(number), **fields})
        if (
            piece.layout is None
            and fields["others"].count("\n<b>") >= _MANY_COLUMNS
            and _fails(front, trial, own)
        ):
            own = own.having({"others": fields["others"].replace("\n<b>", " · <b>")})
        drawing, cuts = with_cuts(_drawing(front, canvas, own), canvas, layers=piece.layer_count)
        face = Face(row, form, drawing.in_lines() if is_scored else drawing, cuts=cuts)
        if back:
            windows = windows_from_behind(form.shape, cuts) if whole.on_wood else ()
            look = (id(form.shape), windows, *map(own.get, back.root.names))
            if look not in drawings:
                behind.subject, behind.where = canvas.subject, canvas.where
                drawing = without_cuts(
                    _drawing(back, behind, own.having({"piece.side": "back"})), behind, windows
                )
                drawings[look] = drawing.in_lines() if is_scored else drawing
            face = replace(face, back=drawings[look])
        faces.append(face)
    problems = (*whole.problems(), *unused_codes(kit), *idle_patterns(kit))
    shown = tuple(column for column in table.headers if column in named or column in others)
    if whole.on_wood and not back:
        problems += tuple(unused_back_column(kit, component, shown))
    return Deck(component, name, piece.make, tuple(faces), problems, shown, tuple(whole.spots), find_piece)


def _canvases(
    whole: Canvas, forms: Iterable[Form], *, has_back: bool
) -> dict[int, tuple[Canvas, Canvas, Canvas]]:
    """By the id of each outline: a canvas for its fronts, one for its backs, and one to try a layout on."""
    canvases = {}
    for known, shape in {id(form.shape): form.shape for form in forms}.items():
        front = behind = replace(whole, surface=Surface(shape, whole.on_wood), drawn={})
        if has_back and (outline := seen_from_behind(shape)) is not shape:
            behind = replace(whole, surface=Surface(outline, whole.on_wood), drawn={})
        canvases[known] = front, behind, Canvas(front.surface, whole.make, whole.typefaces, whole.folders)
    return canvases


def draw_face(
    kit: Kit,
    layout: str,
    size: tuple[float, float],
    cells: Mapping[str, str],
    *,
    where: str,
    make: Literal["print", "laser"] = "laser",
) -> tuple[Drawing, list[Problem]]:
    """One oblong face that is in no table, such as the lid's. Raises BadInput as `draw_deck` does."""
    surface = Surface(Shape(rectangle(*size)), make == "laser")
    canvas = Canvas(surface, make, kit_typefaces(kit), (kit.folder,), where=where)
    canvas.subject = quoted(cells.get("name") or layout, 40)
    fields = _piece_fields(canvas, "", "square", 1) | {"piece.number": "1", **cells}
    drawing = _drawing(read_layout(layout, kit.folder, where), canvas, Scope(kit, fields))
    return without_cuts(drawing, canvas), list(canvas.problems())


def _drawing(layout: Layout, canvas: Canvas, scope: Scope) -> Drawing:
    bounds = canvas.surface.bounds
    return Drawing(bounds.width, bounds.height, paint(layout, canvas, scope))


def _fails(layout: Layout, trial: Canvas, scope: Scope) -> bool:
    trial.reports.clear()
    paint(layout, trial, scope)
    return has_errors(problem for _, problem in trial.reports)


def _piece_fields(canvas: Canvas, deck: str, shape: str, total: int) -> dict[str, str]:
    aspect = canvas.surface.bounds.width / canvas.surface.bounds.height
    form = "wide" if aspect > _SQUARISH else "tall" if aspect < 1 / _SQUARISH else "square"
    piece = {
        "deck": deck,
        "make": canvas.make,
        "shape": shape,
        "form": form,
        "total": str(total),
        "side": "front",
    }
    return (
        _ROLES
        | {"back.text": "", "back.picture": ""}
        | {f"piece.{key}": value for key, value in piece.items()}
    )


def _row_fields(table: Table, row: Row, others: list[str]) -> dict[str, str]:
    back, plain = row.get("back"), FILTERS["plain"]
    lines = (f"<b>{plain(table.headers[c])}\\:</b> {row.get(c)}" for c in others if row.get(c).strip())
    return {
        "others": "\n".join(lines),
        "back.picture" if is_file_name(back) else "back.text": back,
        **row.cells,
    }
