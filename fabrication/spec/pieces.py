"""`[cards.NAME]`, `[tokens.NAME]`, `[boards.NAME]` and `[tables.NAME]`: the pieces that have a face."""

from typing import Literal

from fabrication.spec.fields import Count, Distance, File, Grain, Length, Section, Size2, key


class TableSpec(Section):
    data: File | None = key(None, doc="A table: CSV, TSV, xlsx or ods.")
    columns: dict[Literal["name", "text", "quantity", "picture", "back"], str] = key(
        {}, doc="The header of the column that serves in each role, if it has no usual name."
    )


class PieceSpec(TableSpec):
    table: str | None = key(
        None, doc="In place of `data`: a table of the kit, or one that its rules compute."
    )
    count: Count | None = key(None, doc="In place of `data`: so many pieces, all alike.")
    layout: str | None = key(None, doc="The name of a shipped layout, or a layout file.")
    stock: str | None = key(None, doc="The stock to cut them from. Needed only if there are several.")
    grain: Grain = key("any", doc="Whether the grain must run along the piece's width, or across it.")


class CardsSpec(PieceSpec):
    make: Literal["print", "laser"] = key("print", doc="Print them on paper, or cut and engrave them.")
    size: Size2 = key("2.5 x 3.5 in", doc="Width and height of the finished card.")
    corner: Distance = key("3 mm", doc="The radius of the corners.")


class TokensSpec(PieceSpec):
    make: Literal["print", "laser"] = key("laser", doc="Cut and engrave them, or print them on paper.")
    shape: str = key("square", doc="`square`, `round`, `hex`, `triangle`, or an SVG file.")
    size: Length = key(doc="The side; the diameter; across flats.")


class BoardSpec(PieceSpec):
    make: Literal["print", "laser"] = key("laser", doc="Cut and engrave it, or print it on tiled pages.")
    size: Size2 = key(doc="Width and height of the whole board.")
