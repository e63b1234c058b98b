"""Adds up the entries of a record to what a maker has."""

from collections import defaultdict
from dataclasses import replace

from fabrication.geometry import Shape
from fabrication.record.made import Made, MadeBox, MadePiece, OpenedSheet
from fabrication.workshop.logbook.stored import (
    Entry,
    Record,
    Reference,
    StoredSheet,
    contour_of,
    outline_of,
)


def made_from(record: Record) -> Made:
    sheets: dict[str, OpenedSheet] = {}
    box, trays = None, None
    for entry in record.entries:
        for cut in entry.cuts:
            sheet = _described_anew(sheets.get(cut.name), cut.sheet)
            holes = ((part.name, contour_of(part.outline)) for part in cut.pieces)
            sheets[cut.name] = replace(sheet, holes=(*sheet.holes, *holes), kerfs=(*sheet.kerfs, cut.kerf))
            if cut.box:
                box = MadeBox(**vars(cut.box))
                if trays and (box.dividers, box.inside) != ("trays", trays.inside):
                    trays = None
        for described in entry.sheets:
            if described.name in sheets:
                sheets[described.name] = _described_anew(sheets[described.name], described)
        trays = entry.trays or trays
    spoiled = frozenset(piece.id for entry in record.entries for piece in entry.spoiled)
    sizings = {each.component: each for entry in record.entries for each in entry.sizings}
    packings = {each.component: each for entry in record.entries for each in entry.packings}
    return Made(
        _good_pieces(record),
        tuple(sheets.values()),
        box,
        trays,
        spoiled,
        sizings=tuple(sizings.values()),
        packings=tuple(packings.values()),
    )


def stored_sheet(sheet: OpenedSheet) -> StoredSheet:
    return StoredSheet(
        name=sheet.name,
        stock=sheet.stock,
        thickness=sheet.thickness,
        size=sheet.size,
        source=sheet.source,
        label=sheet.label,
        knots=tuple(outline_of(knot.outline) for knot in sheet.knots),
        others=sheet.others,
        set_aside=sheet.set_aside,
    )


def reference_to(made: MadePiece) -> Reference:
    piece = made.piece
    return Reference(id=piece.id, name=piece.name, fingerprint=piece.fingerprint, made_in=made.made_in)


def _described_anew(before: OpenedSheet | None, described: StoredSheet) -> OpenedSheet:
    fields = dict(described)
    fields["knots"] = tuple(Shape(contour_of(outline)) for outline in described.knots)
    sheet = OpenedSheet(**fields)
    return replace(sheet, holes=before.holes, kerfs=before.kerfs) if before else sheet


def _good_pieces(record: Record) -> tuple[MadePiece, ...]:
    """All that was made and not spoiled, oldest first."""
    pieces: list[MadePiece | None] = []
    places: dict[tuple[str, str], list[int]] = defaultdict(list)

    def meant(reference: Reference) -> list[tuple[int, MadePiece]]:
        alike = ((place, pieces[place]) for place in places[reference.id, reference.fingerprint])
        return [(place, made) for place, made in alike if made and reference.made_in in (None, made.made_in)]

    for number, entry in enumerate(record.entries):
        for new in _new_pieces(entry, number):
            places[new.piece.id, new.piece.fingerprint].append(len(pieces))
            pieces.append(new)
        for reference in entry.spoiled:
            for place, _ in meant(reference)[:1]:
                pieces[place] = None
        for kept in entry.kept:
            for place, made in sorted(meant(kept.piece), key=lambda found: len(found[1].kept_as))[:1]:
                pieces[place] = replace(made, kept_as=(*made.kept_as, kept.design))
    return tuple(filter(None, pieces))


def _new_pieces(entry: Entry, number: int) -> list[MadePiece]:
    parts = [
        MadePiece(part.piece, cut.name, number, cut.sheet.stock, contour_of(part.outline))
        for cut in entry.cuts
        for part in cut.pieces
    ]
    return parts + [MadePiece(each.piece, one.name, number) for one in entry.prints for each in one.pieces]
