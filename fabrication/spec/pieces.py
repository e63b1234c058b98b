"""`[cards.NAME]`, `[tokens.NAME]` and `[tables.NAME]`, and what all pieces with a face share."""

from collections.abc import Callable
from typing import Annotated, ClassVar, Literal, Self

from pydantic import PlainValidator, WithJsonSchema, field_validator, model_validator

from fabrication import limits
from fabrication.problems import BadValue, suggest
from fabrication.spec.box import AnyFit
from fabrication.spec.by_row import columns_in
from fabrication.spec.fields import (
    SIZE_SCHEMA,
    ComponentSpec,
    Count,
    Distance,
    Engraved,
    File,
    Grain,
    Section,
    key,
    positive,
    units_of,
)
from fabrication.spec.lengths import parse_size
from fabrication.spec.printing import DeckPrinting
from fabrication.spec.shapes import has_square_cells, read_shape

CARD_SIZES = {
    "poker": "2.5 x 3.5 in",
    "bridge": "2.25 x 3.5 in",
    "tarot": "2.75 x 4.75 in",
    "jumbo": "3.5 x 5.5 in",
    "square": "2.5 x 2.5 in",
    "mini": "1.75 x 2.5 in",
    "mini-american": "41 x 63 mm",
    "euro": "59 x 92 mm",
    "mini-euro": "44 x 68 mm",
    "business": "2 x 3.5 in",
    "domino": "1.75 x 3.5 in",
}


def _card_size(value: object, units: str | None) -> tuple[float, ...]:
    if isinstance(value, str) and not any(character.isdigit() for character in value):
        name = "-".join(value.lower().split())
        if name not in CARD_SIZES:
            raise BadValue(
                "is not a card size", f'{suggest(name, CARD_SIZES)} Or write one such as "63 x 88 mm".'
            )
        value = CARD_SIZES[name]
    return positive(*parse_size(value, (2,), units))


def _piece_size(value: object, units: str | None) -> tuple[float, ...]:
    return positive(*parse_size(value, (1, 2), units))


def _by_row_or(read: Callable[[object, str | None], tuple[float, ...]]) -> PlainValidator:
    """A size that names a column stays text, and is read for each row."""
    return PlainValidator(lambda value, info: value if columns_in(value) else read(value, units_of(info)))


PieceSize = Annotated[tuple[float, ...] | str, _by_row_or(_piece_size), SIZE_SCHEMA]


def _layers(value: object) -> int | tuple[str, ...]:
    is_list = isinstance(value, list | tuple) and all(isinstance(name, str) for name in value)
    count = len(value) if isinstance(value, list | tuple) and is_list else value
    if type(count) is not int or not 1 <= count <= limits.LAYERS or (is_list and count == 1):
        remedy = f'Give 1 to {limits.LAYERS}, or two or more stocks from the top, as in ["thin", "thick"].'
        raise BadValue("is neither a number of layers nor a list of their stocks", remedy)
    return tuple(value) if isinstance(value, list | tuple) else count


_LAYERS_SCHEMA = WithJsonSchema({"type": ["integer", "array"], "title": "number or list"})


class TableSpec(Section):
    data: File | None = key(None, doc="A table: CSV, TSV, xlsx, xls or ods.")
    sheet: str | tuple[str, ...] | None = key(
        None, doc="The sheet of a workbook to read, or a list of sheets. By default, the first with a table."
    )
    all_sheets: bool = key(False, doc="Read every sheet of a workbook that holds a table, as one table.")
    visible_only: bool = key(False, doc="Leave out a workbook's hidden rows and columns.")
    no_header: bool = key(False, doc="The first row is a piece. The columns are `column_a` and so on.")
    encoding: str | None = key(None, doc='Of a text file that is not Unicode, as in `"cp1250"`.')
    formatting: Literal["auto", "all", "none"] = key(
        "auto", doc="`all` keeps bold and italic cells in every column. `none` takes only the text of cells."
    )
    columns: dict[Literal["name", "text", "quantity", "picture", "back"], str] = key(
        {}, doc="The header of the column that serves in each role, if it has no usual name."
    )

    @field_validator("encoding")
    @classmethod
    def _is_an_encoding(cls, name: str | None) -> str | None:
        try:
            "a".encode("ascii" if name is None else name)
        except (LookupError, ValueError):
            raise BadValue("is not an encoding", "Give one such as cp1250, cp1251 or shift_jis.") from None
        return name

    @model_validator(mode="after")
    def _chooses_sheets_once(self) -> Self:
        if self.sheet and self.all_sheets:
            raise BadValue("asks both for all sheets and for sheets by name", "Keep one of the two.")
        return self


class PieceSpec(Engraved, DeckPrinting, TableSpec, ComponentSpec):
    """Pieces with a face. `plain_layout` serves where none is named. Large ones on paper may be `tiled`."""

    plain_layout: ClassVar[str]
    tiled: ClassVar[bool] = False
    is_one_by_default: ClassVar[bool] = False
    usual_pins: ClassVar[float] = 0.0
    read_size: ClassVar = staticmethod(_piece_size)

    name: str | None = key(None, doc="What lists and labels call it. By default, the table's name.")
    table: str | None = key(
        None, doc="In place of `data`: a table of the kit, or one that its rules compute."
    )
    count: Count | None = key(None, le=limits.CARDS, doc="In place of `data`: so many pieces, all alike.")
    label: str = key("", doc="With `count`: the name that the pieces show.")
    spares: Count = key(0, le=limits.CARDS, doc="So many more of each kind, which the rules do not count.")
    layout: str | None = key(None, doc="The name of a shipped layout, or a layout file.")
    back: str | None = key(None, doc="The layout of the back, to print or engrave both sides.")
    stock: str | None = key(
        None, doc="The stock to cut them from, if there are several. `{colour}` takes it from a column."
    )
    grain: Grain = key("any", doc="Whether the grain must run `along` the piece's width, or `across` it.")
    layers: Annotated[int | tuple[str, ...], PlainValidator(_layers), _LAYERS_SCHEMA] = key(
        1, doc="So many layers of wood, glued together. Or a list of their stocks, from the top."
    )
    pins: Distance | None = key(
        None, doc="The width of the pins that line up the layers. By default 2 mm on a board, and else none."
    )
    sheets: Count | None = key(
        None, doc="They lie on at most this many sheets of a stock, so that few are turned over for backs."
    )

    @property
    def layer_count(self) -> int:
        return self.layers if isinstance(self.layers, int) else len(self.layers)

    @property
    def pin_diameter(self) -> float:
        return self.usual_pins if self.pins is None else self.pins

    def layer_stocks(self, stock: str) -> tuple[str, ...]:
        """From the top. `stock` serves if the layers name none."""
        return (stock,) * self.layers if isinstance(self.layers, int) else self.layers

    @model_validator(mode="after")
    def _has_sound_layers(self) -> Self:
        if self.stock and not isinstance(self.layers, int):
            raise BadValue("has both a stock and a list of stocks in `layers`", "Leave out `stock`.")
        if self.layer_count > 1 and getattr(self, "stand", False):
            raise BadValue("has both layers and a stand, whose slot takes one layer", "Keep one of the two.")
        return self

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        given = [name for name in ("data", "table", "count") if getattr(self, name) is not None]
        if len(given) > 1:
            raise BadValue(f"has both {given[0]} and {given[1]}", "Keep one. A table has its own quantities.")
        if not given and not self.is_one_by_default:
            raise BadValue("does not say which pieces to make", 'Add data = "list.csv", or count = 12.')
        return self


class CardsSpec(PieceSpec):
    noun = "card"
    plain_layout = "plain"
    read_size: ClassVar = staticmethod(_card_size)

    make: Literal["print", "laser"] = key("print", doc="Print them on paper, or cut and engrave them.")
    size: Annotated[tuple[float, ...] | str, _by_row_or(_card_size), SIZE_SCHEMA] = key(
        "poker", doc=f"Width and height of the finished card, or one of: {', '.join(CARD_SIZES)}."
    )
    corner: Distance = key("3 mm", doc="The radius of the corners.")


class ShapedSpec(PieceSpec):
    """Pieces of any outline."""

    shape: str = key(
        "square",
        doc="`square`, `round`, `hex`, `triangle`, a [figure](tokens.md) such as `meeple`, cells such as "
        "`X./X./XX`, or an SVG file with one outline. `{shape}` takes it from a column.",
    )

    @field_validator("shape")
    @classmethod
    def _is_known(cls, shape: str) -> str:
        return shape if columns_in(shape) else read_shape(shape)

    @model_validator(mode="after")
    def _suits_its_shape(self) -> Self:
        size, corner = getattr(self, "size", None), getattr(self, "corner", 0.0)
        if columns_in(self.shape) or has_square_cells(self.shape):
            return self
        if isinstance(size, tuple) and len(set(size)) > 1:
            raise BadValue(
                f"has two lengths, which only a square {self.noun} takes", "Give one length as its size."
            )
        if corner and "corner" in self.model_fields_set:
            raise BadValue(
                f"has a corner radius, which only a square {self.noun} takes", "Leave out `corner`."
            )
        return self


class TokensSpec(ShapedSpec):
    noun = plain_layout = "token"

    make: Literal["print", "laser"] = key("laser", doc="Cut and engrave them, or print them on paper.")
    size: PieceSize = key(
        doc="The side; the diameter; across flats; an outline's longer side; one cell. A `square` or a "
        "cell may have two lengths. `{size}` takes it from a column."
    )
    corner: Distance = key("0 mm", doc="The radius of the corners of a `square`, or of a shape of cells.")
    mixed: bool = key(False, doc="Store all kinds together. Otherwise plentiful kinds get a place each.")
    stand: bool = key(False, doc="Gives each token a tab below its outline, and a slotted base to stand in.")
    fit: AnyFit = key("0 mm", doc="How much wider than the tab a stand's slot is, written as for the box.")
