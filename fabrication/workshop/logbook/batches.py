"""Turns a plan into the runs of the laser and the prints that `gamefab made` can record."""

import math
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

from fabrication.nesting.layout import Sheet
from fabrication.planning.holders import is_piece_of, packing_of
from fabrication.planning.result import Plan
from fabrication.planning.storage import BOX
from fabrication.record.description import digest
from fabrication.record.fingerprints import face_pieces, part_pieces
from fabrication.record.listing import newly_opened
from fabrication.record.made import Piece
from fabrication.record.outputs import document_piece, solid_pieces
from fabrication.record.tally import group_of
from fabrication.stowage.refill import filled_trays
from fabrication.workshop.logbook.replay import stored_sheet
from fabrication.workshop.logbook.stored import (
    Batch,
    Cut,
    Print,
    StoredBox,
    StoredPart,
    StoredPiece,
    outline_of,
)


def filled(batch: Batch, plan: Plan) -> Batch:
    """With all that the plan makes of its kind: `laser`, `print` or `3d`."""
    kind, entries = batch.kind, batch.rests_on or 0
    cuts = [_cut(plan, sheet, entries) for sheet in plan.sheets] if kind == "laser" else []
    prints = [
        Print(
            job=_job(entries, name, (piece.fingerprint for piece in pieces)),
            name=name,
            pieces=tuple(StoredPiece(**vars(piece)) for piece in pieces),
        )
        for name, pieces in _prints(plan, kind)
    ]
    stowage = plan.storage.stowage
    makes_trays = kind == ("laser" if plan.storage.insert else "3d")
    trays = filled_trays(stowage, plan.kit.spec.trays) if makes_trays and stowage and stowage.trays else None
    jobs: list[Cut | Print] = [*cuts, *prints]
    ids = [piece.id for job in jobs for piece in job.pieces]
    holders = [
        each
        for each in plan.components
        if (each.stowage or each.sizing) and any(is_piece_of(identifier, each.key) for identifier in ids)
    ]
    packed = dict.fromkeys([*holders, *(plan.repacked if kind == "print" else ())])
    return batch.model_copy(
        update={
            "cuts": tuple(cuts),
            "prints": tuple(prints),
            "trays": trays,
            "sizings": tuple(each.sizing for each in holders if each.sizing),
            "packings": tuple(filter(None, map(packing_of, packed))),
        }
    )


def digest_of(job: Cut | Print) -> str:
    """Equal for two jobs that make the same pieces, in the same places on the same wood."""
    if isinstance(job, Print):
        return digest((job.name, sorted(f"{piece.id} {piece.fingerprint}" for piece in job.pieces)))
    sheet = job.sheet
    wood = sheet.size, sheet.thickness, sheet.label, job.put_back, job.kerf
    parts = sorted(f"{part.id} {part.fingerprint} {part.outline}" for part in job.pieces)
    return digest((job.name, repr(wood), parts))


def _cut(plan: Plan, sheet: Sheet, entries: int) -> Cut:
    pieces = part_pieces(placement.part for placement in sheet.placements)
    parts = [
        StoredPart(**vars(piece), outline=outline_of(placement.path.outline))
        for piece, placement in zip(pieces, sheet.placements, strict=True)
    ]
    opened = next((each for each in plan.put_back if each.name == sheet.name), None)
    return Cut(
        job=_job(entries, sheet.name, (f"{part.fingerprint} {part.outline}" for part in parts)),
        sheet=stored_sheet(opened or newly_opened(plan.kit, sheet)),
        kerf=plan.kit.spec.laser.kerf,
        put_back=opened is not None,
        box=_box(plan) if any(placement.part.component == BOX for placement in sheet.placements) else None,
        pieces=tuple(parts),
    )


def _box(plan: Plan) -> StoredBox | None:
    box = plan.storage.box
    if box is None:
        return None
    partition, hollow = (
        box.partition,
        plan.storage.stowage.widest_hollow if plan.storage.stowage else math.inf,
    )
    return StoredBox(
        inside=box.inside,
        thickness=box.thickness,
        dividers=plan.storage.dividers,
        rows=tuple((row.depth, row.widths) for row in partition.rows) if partition else (),
        divider_height=partition.height if partition else None,
        widest_hollow=hollow if math.isfinite(hollow) else None,
    )


def _prints(plan: Plan, kind: str) -> Iterator[tuple[str, list[Piece]]]:
    if kind == "print":
        for deck in (imposition.deck for imposition in plan.impositions):
            yield deck.name, _as_in_the_game(plan, [piece for _, own in face_pieces(deck) for piece in own])
        yield from ((document.name, [document_piece(document)]) for document in plan.documents)
    if kind == "3d":
        yield from ((solid.model.name, solid_pieces(solid)) for solid in plan.solids)


def _as_in_the_game(plan: Plan, cards: list[Piece]) -> list[Piece]:
    """A reprint numbers its own copies from 1, so its cards take the ids of those that are missing."""
    if plan.tally is None:
        return cards
    missing: dict[tuple[str, str], deque[Piece]] = defaultdict(deque)
    for piece in plan.tally.missing:
        missing[group_of(piece), piece.fingerprint].append(piece)
    return [missing[group_of(card), card.fingerprint].popleft() for card in cards]


def _job(entries: int, name: str, contents: Iterable[str]) -> str:
    """It stands in records, so that a build that is repeated is not recorded twice."""
    return digest((entries, name, sorted(contents)))
