"""Stows a load in compartments or trays that follow from it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from fabrication.box import partition as wooden
from fabrication.stowage.comfort import discomforts
from fabrication.stowage.cost import Wood
from fabrication.stowage.flats import Flats
from fabrication.stowage.insert import find_insert, find_insert_near, has_insert
from fabrication.stowage.layout import Stowage, compartments_of
from fabrication.stowage.load import Load
from fabrication.stowage.lots import fit_within, places_of
from fabrication.stowage.place import Place, Size
from fabrication.stowage.risers import with_risers
from fabrication.stowage.search import Arrangement, arrange, size_box
from fabrication.stowage.shelter import as_built, strips_in
from fabrication.stowage.trays import plan_trays

_WELL_COVERED = 0.75  # of the floor; flat things that cover less are better in a compartment of their own


def in_box(load: Load, inside: Size) -> Stowage | None:
    """The first way that draws no warning, or else the one that draws fewest. None if nothing fits."""
    found = []
    for way in _ways(load, inside):
        if stowage := _fitted(way, inside):
            found.append((len(discomforts(stowage)) if load.frame.handy else 0, stowage))
            if not found[-1][0]:
                break
    return min(found, key=lambda pair: pair[0])[1] if found else None


def holds(load: Load, inside: Size) -> bool:
    if load.frame.wall and load.loose:
        return has_insert(load, inside)
    return arrange(load, inside) is not None


def in_least_box(load: Load, largest: Size, wood: Wood, most_sheets: int | None) -> Stowage | None:
    """With the flat things in several piles, or in one if pieces would get out between those."""
    first = _in_least_box(load, largest, wood, most_sheets)
    if not (first and load.frame.handy and _piles([each for each in first.places if each.on_top]) > 1):
        return first
    if not discomforts(first):
        return first
    second = _in_least_box(
        replace(load, flats=replace(load.flats, in_one_pile=True)), largest, wood, most_sheets
    )
    return second if second and not discomforts(second) else first


def _in_least_box(load: Load, largest: Size, wood: Wood, most_sheets: int | None) -> Stowage | None:
    found = size_box(load, largest, wood, most_sheets)
    if found is None:
        return in_box(load, largest)
    if load.frame.wall and load.loose:
        return find_insert_near(load, found, largest, wood)
    return _furnished(load, found)


def _piles(flats: Sequence[Place]) -> int:
    return len({(place.block.x, place.block.y) for place in flats})


def _ways(load: Load, inside: Size) -> Iterator[Load]:
    """With the flat things on top, in several piles or in one; or under the lid in one compartment."""
    flats = load.flats
    if not (load.frame.handy and flats and load.loose) or flats.least_side(inside[0]) > inside[1]:
        yield load
        return
    ways = [load]
    if _piles(flats.laid(*inside[:2])) > 1:
        ways.append(replace(load, flats=replace(flats, in_one_pile=True)))
    has_dividers = load.frame.dividers == "wood" and not load.frame.wall
    if has_dividers and not load.layer and all(flat.stow == "auto" for flat in flats.contents):
        below = replace(load, flats=Flats(), piled=flats.contents)
        ways.insert(0 if _leave_much_open(load, inside) else len(ways), below)
    yield from ways


def _leave_much_open(load: Load, inside: Size) -> bool:
    across, along = strips = strips_in(load, inside)
    covered = (1 - across.width / inside[0]) * (1 - along.width / inside[1])
    return covered < _WELL_COVERED and any(strip.admits(piece) for strip in strips for piece in load.loose)


def _fitted(load: Load, inside: Size) -> Stowage | None:
    if load.frame.wall and load.loose:
        return find_insert(load, inside)
    found = arrange(load, inside)
    return _furnished(load, found) if found else None


def _furnished(load: Load, found: Arrangement) -> Stowage:
    stowage = _below(load, found) if found.rows else Stowage(found.inside)
    below = [*stowage.compartments, *(each.block for each in stowage.trays)]
    below += [place.block for place in stowage.places]
    flats = load.flats.laid(*found.inside[:2], max((block.high[2] for block in below), default=0.0))
    return with_risers(replace(stowage, places=(*stowage.places, *flats)), load.frame)


def _below(load: Load, found: Arrangement) -> Stowage:
    frame, inside, layer = load.frame, found.inside, found.layer
    rows, _ = as_built(load, found.rows, inside)
    if frame.printed:
        trays, places = plan_trays(rows, frame, layer)
        return Stowage(inside, places=tuple(places), trays=tuple(trays))
    partition = wooden.Partition(tuple(wooden.Row(*row[:2]) for row in rows), frame.between, layer)
    spaces, places = compartments_of(partition, layer), []
    for space, cell in zip(spaces, (cell for row in rows for cell in row.cells), strict=True):
        if cell and (fit := fit_within(cell.fits[0], space.width, space.depth)):
            places += places_of(cell.lots[0], fit, space)
    if frame.dividers == "none" or len(spaces) == 1:
        return Stowage(inside, places=tuple(places))
    return Stowage(inside, partition, tuple(places), compartments=spaces)
