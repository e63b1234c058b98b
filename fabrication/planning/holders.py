"""Compares the box and the containers of a plan with those on record."""

from collections.abc import Iterator
from dataclasses import replace

from fabrication.components.component import Component
from fabrication.planning.keeping import belongs_to, keep_whole_command
from fabrication.planning.kept_box import is_as_made
from fabrication.planning.result import Plan
from fabrication.planning.storage import BOX
from fabrication.record.made import Made, Packing
from fabrication.stowage.naming import listing
from fabrication.stowage.packed import has_more, packed


def is_piece_of(identifier: str, holder: str) -> bool:
    """The box's printed trays and spacers have ids of their own."""
    return belongs_to(identifier, holder) or (holder == BOX and identifier.startswith(("trays/", "spacers/")))


def packing_of(component: Component) -> Packing | None:
    if component.stowage is None or not component.stowage.shares:
        return None
    return Packing(component.key, packed(component.stowage.shares))


def with_packing_plans(design: Plan, made: Made) -> Plan:
    """A recut shows anew how to pack whatever has gained a piece, or has no packing on record.

    With fewer pieces, the plan that the maker has still serves.
    """
    before = {packing.component: packing.contents for packing in made.packings}
    repacked = tuple(
        each
        for each in design.components
        if (now := packing_of(each)) and has_more(now.contents, before.get(each.key, ()))
    )
    notes = []
    if changed := [called(each.key) for each in repacked if each.key in before]:
        notes.append(f"Pack {listing(changed)} anew: print/assembly.pdf shows what goes where.")
    return replace(design, repacked=repacked, notes=(*design.notes, *notes))


def container_notes(design: Plan, made: Made) -> Iterator[str]:
    """For each table of containers whose contents have changed."""
    on_record = {sizing.component: sizing for sizing in made.sizings}
    for now in (each.sizing for each in design.components if each.sizing):
        key = now.component
        if (old := on_record.get(key)) is None or now.contents == old.contents:
            continue
        if now.outgrows(old):
            yield (
                f"What you made of {key} is too small for its pieces now, so it is made again. "
                f"If you try them in it and they do fit, run `{keep_whole_command(key, design.copies)}`."
            )
        elif now.has_size_of(old) and not now.is_vouched_for:
            yield f"What you made of {key} still holds its pieces, so it keeps its size."


def unlike_the_made(design: Plan, made: Made) -> list[str]:
    """The keys of the box and the containers that have another size, or other compartments, on record."""
    storage, on_record = design.storage, {sizing.component: sizing for sizing in made.sizings}
    keys = [
        each.key
        for each in design.components
        if each.sizing and each.key in on_record and not each.sizing.has_size_of(on_record[each.key])
    ]
    has_other_box = made.box and storage.box and not is_as_made(storage, made.box)
    has_other_trays = made.trays and storage.stowage and storage.stowage.trays != made.trays.trays
    keys = [BOX, *keys] if has_other_box or has_other_trays else keys
    return [key for key in keys if any(is_piece_of(each.piece.id, key) for each in made.pieces)]


def called(key: str) -> str:
    return "the box" if key == BOX else key
