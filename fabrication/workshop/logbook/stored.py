"""Format 2 of `made.json`, and of the note that a build leaves for `gamefab made`. Lengths are in mm."""

import json
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from fabrication import limits
from fabrication.components.containers.sizing import Sizing
from fabrication.geometry import Contour
from fabrication.record.made import KeptAs, OtherStock, Packing, Piece
from fabrication.stowage.refill import FilledTrays

FORMAT = 2

Number = Annotated[float, Field(ge=-2 * limits.LENGTH_MM, le=2 * limits.LENGTH_MM)]
Side = Annotated[float, Field(gt=0, le=limits.LENGTH_MM)]
# Each corner is x, y and the bulge of the edge that leaves it, on the sheet.
_Corners = tuple[tuple[Number, Number, Number], ...]


def _enclosing(corners: _Corners) -> _Corners:
    if len(corners) == 2 and len(contour_of(corners).flattened()) < 3:
        raise ValueError("an outline encloses nothing")
    return corners


Outline = Annotated[_Corners, Field(min_length=2), AfterValidator(_enclosing)]


def outline_of(contour: Contour) -> Outline:
    return tuple((round(x, 4), round(y, 4), round(bulge, 6)) for (x, y), _, bulge in contour.edges())


def contour_of(outline: Outline) -> Contour:
    """An arc that rounding has left with no length is a straight edge."""
    ends = (*outline[1:], outline[0])
    bulges = tuple(
        start[2] if start[:2] != end[:2] else 0.0 for start, end in zip(outline, ends, strict=True)
    )
    return Contour(tuple((x, y) for x, y, _ in outline), bulges if any(bulges) else ())


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class StoredPiece(Stored):
    id: str
    name: str
    fingerprint: str
    shape: str | None = None

    @property
    def piece(self) -> Piece:
        return Piece(self.id, self.name, self.fingerprint, self.shape)


class StoredPart(StoredPiece):
    outline: Outline


class Reference(Stored):
    """A piece that is on the record. `made_in` names its sheet or print; without it, the oldest is meant."""

    id: str
    name: str
    fingerprint: str
    made_in: str | None = None


class Kept(Stored):
    piece: Reference
    design: KeptAs


class StoredBox(Stored):
    """The box that some of a cut's parts belong to."""

    inside: tuple[Side, Side, Side]
    thickness: Side
    dividers: Literal["wood", "trays", "none"]
    rows: tuple[tuple[Side, Annotated[tuple[Side, ...], Field(min_length=1)]], ...]
    divider_height: Side | None
    widest_hollow: Annotated[float, Field(ge=0)] | None = None


class StoredSheet(Stored):
    """A physical sheet, as an `OpenedSheet` has it. The latest description of each name is the true one."""

    name: str
    stock: str
    thickness: Side | None
    size: tuple[Side, Side]
    source: str
    label: str | None
    knots: tuple[Outline, ...]
    others: OtherStock
    set_aside: bool = False


class Cut(Stored):
    """One run of the laser. `job` tells it from every other. A sheet that is `put_back` was cut before."""

    job: str
    sheet: StoredSheet
    kerf: Number
    put_back: bool
    box: StoredBox | None = None
    pieces: tuple[StoredPart, ...] = Field(min_length=1)

    @property
    def name(self) -> str:
        return self.sheet.name


class Print(Stored):
    """A deck, a document, or a solid with its copies."""

    job: str
    name: str
    pieces: tuple[StoredPiece, ...]


def _with_pockets(filled: FilledTrays) -> FilledTrays:
    if not filled.trays or not all(tray.pockets for tray in filled.trays):
        raise ValueError("every tray has a pocket")
    return filled


StoredTrays = Annotated[FilledTrays, AfterValidator(_with_pockets)]


def _whole(sizing: Sizing) -> Sizing:
    if not all(0 < side <= limits.LENGTH_MM for side in sizing.inside):
        raise ValueError("a container has a size")
    if sizing.make != "print":
        if sizing.tray is None or len(_with_pockets(sizing.tray).trays) != 1:
            raise ValueError("a container has one tray")
        if any(len(labels) != len(sizing.tray.trays[0].pockets) for _, labels in sizing.labels):
            raise ValueError("a container's labels are those of its pockets")
    return sizing


StoredSizing = Annotated[Sizing, AfterValidator(_whole)]


class Entry(Stored):
    """What one `gamefab made` recorded.

    `trays` is the whole set that a printed tray belongs to. `sheets` are those that were described anew.
    `sizings` are those of the containers that were made or kept, and `packings` the plans that were followed.
    """

    date: str
    cuts: tuple[Cut, ...] = ()
    prints: tuple[Print, ...] = ()
    trays: StoredTrays | None = None
    spoiled: tuple[Reference, ...] = ()
    kept: tuple[Kept, ...] = ()
    sheets: tuple[StoredSheet, ...] = ()
    sizings: tuple[StoredSizing, ...] = ()
    packings: tuple[Packing, ...] = ()

    @property
    def jobs(self) -> tuple[Cut | Print, ...]:
        return (*self.cuts, *self.prints)


class Record(Stored):
    """`spec` is the name of the file whose pieces these are."""

    format: Literal[2]
    spec: str
    entries: tuple[Entry, ...]


class Batch(Stored):
    """What a build wrote into a `folder`, of one `kind` of file.

    `rests_on` is the number of the record's entries that a recut allowed for, and None for a whole build.
    It `is_outdated` if the latest build left these files as they were, and would have written others.
    """

    kind: str
    folder: str
    rests_on: int | None
    cuts: tuple[Cut, ...] = ()
    prints: tuple[Print, ...] = ()
    trays: StoredTrays | None = None
    is_outdated: bool = False
    sizings: tuple[StoredSizing, ...] = ()
    packings: tuple[Packing, ...] = ()

    @property
    def jobs(self) -> tuple[Cut | Print, ...]:
        return (*self.cuts, *self.prints)


class Pending(Stored):
    """The batches that count once a folder holds these `files`, each given with its SHA-256."""

    folder: str
    files: dict[str, str]
    batches: tuple[Batch, ...]


class Note(Stored):
    format: Literal[2]
    spec: str
    batches: tuple[Batch, ...]
    pending: Pending | None = None


def stored_bytes(stored: Record | Note) -> bytes:
    return (_laid_out(stored.model_dump(mode="json", exclude_defaults=True), "") + "\n").encode()


def _laid_out(value: object, indent: str) -> str:
    """JSON with a piece, a sheet, a box, a tray or a container on one line."""
    inner = indent + "  "
    if (
        isinstance(value, dict)
        and value
        and not {"fingerprint", "thickness", "block", "component"} & value.keys()
    ):
        members = (f"{_text(key)}: {_laid_out(member, inner)}" for key, member in value.items())
        return f"{{\n{inner}" + f",\n{inner}".join(members) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return f"[\n{inner}" + f",\n{inner}".join(_laid_out(each, inner) for each in value) + f"\n{indent}]"
    return _text(value)


def _text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
