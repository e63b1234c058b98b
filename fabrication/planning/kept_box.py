"""Keeps the box and the trays that were made, all of which one new token could otherwise change."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from fabrication.box.options import box_options
from fabrication.box.partition import Partition, Row
from fabrication.box.sizes import given_inside
from fabrication.planning.storage import Storage, divider_choices, frame_of, plan_storage, storage_around
from fabrication.problems import BadInput, has_errors
from fabrication.record.made import Made, MadeBox
from fabrication.spec.box import BoxSpec, RowSpec
from fabrication.spec.kit import Kit
from fabrication.stowage.contents import Content
from fabrication.stowage.naming import listing

if TYPE_CHECKING:
    from fabrication.stowage.layout import Dividers
    from fabrication.stowage.refill import FilledTrays

_ALIKE = 1e-6  # mm

_ALL_TRAYS = "The trays that you made still hold everything, so they and the box stay as they are."
_WHOLE_BOX = "The box that you made still holds everything, so it keeps its size and its compartments."
_OTHER_COMPARTMENTS = (
    "The box that you made keeps its size, but needs other compartments, "
    "so the parts that have their slots are cut again."
)
_OTHER_WOOD = "The box is planned anew, since its wood has another thickness than the one that you made."
_SIZE = "The box that you made still holds everything, so it keeps its size."


def keep_storage(
    kit: Kit, contents: Sequence[Content], fresh: Storage, made: Made
) -> tuple[Storage, list[str]]:
    """The trays and the box on record as far as they hold everything, or else the fresh ones; and notes."""
    if made.trays and (kept := _with_made_trays(kit, contents, fresh, made.trays, made.box)):
        if kept is fresh:
            return fresh, []
        return kept, [_trays_note(kept, made.trays)]
    if not made.trays and (kept := _with_plain_trays(kit, contents, made)):
        return kept, []
    return _with_made_box(kit, contents, fresh, made.box) if made.box else (fresh, [])


def _trays_note(kept: Storage, made: FilledTrays) -> str:
    """It names what must come out of the box."""
    assert kept.stowage
    trays, spacers = kept.stowage.trays, kept.stowage.spacers
    if trays == made.trays:
        return _ALL_TRAYS
    new = [f"tray {tray.name.partition('-')[0]}" for tray in trays if tray not in made.trays]
    old = [f"tray {tray.name.partition('-')[0]}" for tray in made.trays if tray not in trays]
    stay = "The other trays" if old else "The trays"
    old += [spacer.name.replace("-", " ") for spacer in made.spacers if spacer not in spacers]
    new += [spacer.name.replace("-", " ") for spacer in spacers if spacer not in made.spacers]
    return f"Take {listing(old)} out of the box, to make room for {listing(new)}. {stay} that you made stay."


def _with_plain_trays(kit: Kit, contents: Sequence[Content], made: Made) -> Storage | None:
    """A record of format 1 has only the fingerprints of its trays, which are those of the plain stowage."""
    printed = {each.piece.fingerprint for each in made.pieces if each.piece.id.startswith("trays/")}
    if not printed or "trays" not in divider_choices(kit, contents):
        return None
    from fabrication.record.outputs import solid_pieces  # only a recut needs fingerprints

    plain = plan_storage(kit, contents, "trays", handy=False)
    if made.box:
        plain, _ = _with_made_box(kit, contents, plain, made.box, handy=False)
    is_printed = any(solid_pieces(solid)[0].fingerprint in printed for solid in plain.solids)
    return _as_made(plain) if is_printed and not has_errors(plain.problems) else None


def _as_made(storage: Storage) -> Storage:
    """Without warnings about a stowage that it is too late to change."""
    return replace(storage, stowage=storage.stowage and replace(storage.stowage, problems=()))


def _with_made_trays(
    kit: Kit, contents: Sequence[Content], fresh: Storage, made: FilledTrays, box: MadeBox | None
) -> Storage | None:
    """None if the spec asks for others, or none of them can be kept."""
    from fabrication.stowage.kept_trays import stow_in_made_trays  # a kit with no box need not load it

    spec = kit.spec.box
    dividers: Dividers = "wood" if made.trays[0].partition else "trays"
    if spec is None or spec.listed or dividers not in divider_choices(kit, contents):
        return None
    if not _alike(given_inside(box_options(kit)) or made.inside, made.inside):
        return None
    if fresh.stowage and fresh.stowage.trays == made.trays and not has_errors(fresh.problems):
        return fresh
    stowage = stow_in_made_trays(kit, contents, made, frame_of(kit, dividers))
    if stowage:
        stowage = replace(stowage, widest_hollow=_hollow_of(box) if box else 0.0)
    with suppress(BadInput):
        if stowage and not has_errors((kept := storage_around(kit, stowage, dividers)).problems):
            return kept
    return None


def _with_made_box(
    kit: Kit, contents: Sequence[Content], fresh: Storage, made: MadeBox, *, handy: bool = True
) -> tuple[Storage, list[str]]:
    spec = kit.spec.box
    if spec and not spec.bought and not _alike([box_options(kit).thickness], [made.thickness]):
        return fresh, [_OTHER_WOOD]
    if spec is None or not _may_be_kept(kit, spec, made) or is_as_made(fresh, made):
        return fresh, []
    plain = plan_storage(kit, contents, made.dividers, handy=False)
    if made.dividers != "trays" and is_as_made(plain, made) and not has_errors(plain.problems):
        return _as_made(plain), []
    size: dict[str, object] = {"inside": made.inside, "outside": None}
    attempts = [(size, _SIZE)]
    if made.rows:
        rows = tuple(RowSpec.model_construct(depth=depth, columns=widths) for depth, widths in made.rows)
        whole = size | {"row": rows, "divider_height": spec.divider_height or made.divider_height}
        attempts = [(whole, _WHOLE_BOX), (size, _OTHER_COMPARTMENTS)]
    for keys, note in attempts:
        pinned = replace(kit, spec=kit.spec.model_copy(update={"box": spec.model_copy(update=keys)}))
        with suppress(BadInput):
            kept = plan_storage(pinned, contents, made.dividers, handy=handy)
            if has_errors(kept.problems):
                kept = plan_storage(pinned, contents, made.dividers, handy=False)
            if kept.stowage and kept.stowage.widest_hollow != _hollow_of(made):
                stowage = replace(kept.stowage, widest_hollow=_hollow_of(made))
                kept = storage_around(pinned, stowage, made.dividers)
            if not has_errors(kept.problems) and (made.rows or not (kept.box and kept.box.partition)):
                return _as_made(kept) if note == _WHOLE_BOX else kept, [note]
    return fresh, ["The box that you made no longer holds everything, so a new one is planned."]


def _may_be_kept(kit: Kit, spec: BoxSpec, made: MadeBox) -> bool:
    """Not if the spec now asks for another."""
    if spec.bought or spec.listed or spec.dividers not in ("auto", made.dividers):
        return False
    return _alike(given_inside(box_options(kit)) or made.inside, made.inside)


def is_as_made(storage: Storage, made: MadeBox) -> bool:
    if storage.box is None or storage.stowage is None or storage.dividers != made.dividers:
        return False
    if storage.stowage.widest_hollow != _hollow_of(made):
        return False
    old = Partition(tuple(Row(*row) for row in made.rows), made.thickness, made.divider_height)
    return _alike((*storage.box.inside, *_sizes(storage.box.partition)), (*made.inside, *_sizes(old)))


def _hollow_of(made: MadeBox | None) -> float:
    return math.inf if made is None or made.widest_hollow is None else made.widest_hollow


def _sizes(partition: Partition | None) -> list[float]:
    if partition is None or not partition.rows:
        return []
    return [partition.height or 0.0, *(size for row in partition.rows for size in (row.depth, *row.widths))]


def _alike(these: Sequence[float], those: Sequence[float]) -> bool:
    return len(these) == len(those) and all(abs(a - b) < _ALIKE for a, b in zip(these, those, strict=True))
