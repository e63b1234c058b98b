"""Stows a game in the trays that were printed, with new ones only in place of those that are outgrown."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import combinations, product

from fabrication.geometry import Bounds
from fabrication.spec.kit import Kit
from fabrication.stowage.contents import Content
from fabrication.stowage.flats import Flats
from fabrication.stowage.frame import Frame
from fabrication.stowage.insert import find_insert
from fabrication.stowage.labels import with_labels
from fabrication.stowage.layout import Stowage
from fabrication.stowage.load import Load
from fabrication.stowage.place import FINGER, Block
from fabrication.stowage.refill import FilledTrays, Overflow, Refilled, refill, restand, settings_of
from fabrication.stowage.risers import with_risers
from fabrication.stowage.spacer import Spacer
from fabrication.stowage.stow import faults_of, load_of
from fabrication.stowage.tray import Pocket, Tray

_MOST_TRAYS_TRIED = 6  # sets of trays to replace, since each costs a search

Group = Sequence[Tray | Spacer]


def stow_in_made_trays(
    kit: Kit, contents: Sequence[Content], made: FilledTrays, frame: Frame
) -> Stowage | None:
    """A stowage that has passed its checks. None if the trays cannot be kept, or the spec asks for others."""
    are_alike = all(tray.wall == frame.wall and frame.printed != bool(tray.partition) for tray in made.trays)
    if made.settings != settings_of(kit.spec.trays) or not are_alike:
        return None
    load = load_of(kit, contents, frame)
    held = {(each.component, each.name) for each in made.held}
    below = [f for f in load.flats.contents if f.stow == "auto" and (f.component, f.name) in held]
    standing, loose = restand(made.stands, load.loose)
    options = _options(kit, frame, made, cache(partial(refill, made, [*loose, *below])))
    on_top = replace(load.flats, contents=tuple(f for f in load.flats.contents if f not in below))
    blocks = [tray.block for tray in made.trays] + [spacer.block for spacer in made.spacers]
    corner = min(blocks, key=lambda block: (block.x, block.y, -block.z))
    for option in filter(None, options):
        for flats in (on_top, replace(on_top, finger=FINGER), replace(on_top, in_one_pile=True)):
            places = (*option.places, *standing, *flats.laid(*made.inside[:2], corner.high[2]))
            stowage = with_risers(replace(option, places=places), frame)
            if not faults_of(kit, stowage, [*load.loose, *load.flats.contents]):
                return stowage
    return None


def _options(
    kit: Kit, frame: Frame, made: FilledTrays, refilled: Callable[[Overflow], Refilled]
) -> Iterator[Stowage | None]:
    """The best first: the trays as they are, new ones in place of spacers, and then in place of trays.

    A thing is parted, or put with its like, only where that saves a tray that was made.
    """

    def as_they_are(filled: Refilled) -> Stowage:
        return Stowage(made.inside, places=filled.places, trays=made.trays, spacers=made.spacers)

    together = refilled(Overflow.MOVES)
    if not together.left:
        yield as_they_are(together)
        return
    yield from _in_place_of_spacers(kit, frame, made, together)
    if (parted := refilled(Overflow.IS_LEFT)).left != together.left:
        yield from _in_place_of_spacers(kit, frame, made, parted)
    if not (spread := refilled(Overflow.SPREADS)).left:
        yield as_they_are(spread)
        return
    if spread.left != parted.left:
        yield from _in_place_of_spacers(kit, frame, made, spread)
    for old in _trays_to_replace(made, together):
        yield _with_new_trays(kit, frame, made, together, old) or (
            _with_new_trays(kit, frame, made, spread, old) if spread.left != together.left else None
        )


def _in_place_of_spacers(kit: Kit, frame: Frame, made: FilledTrays, filled: Refilled) -> Iterator[Stowage]:
    """Those with the fewest new trays first."""
    with_several = []
    for old in _spacers_to_replace(made):
        if option := _with_new_trays(kit, frame, made, filled, old):
            if len(option.trays) == len(made.trays) + 1:
                yield option
            else:
                with_several.append(option)
    yield from sorted(with_several, key=lambda option: len(option.trays))


def _spacers_to_replace(made: FilledTrays) -> list[Group]:
    """The two widest alone, and then those that together have the most floor."""
    widest = sorted(made.spacers, key=lambda each: -min(each.size[:2]))
    groups = (_filling_a_rectangle(made, pair) for pair in combinations(made.spacers, 2))
    several = [group for group in groups if group and all(each in made.spacers for each in group)]
    several.sort(key=lambda group: -sum(each.size[0] * each.size[1] for each in group))
    return [*([each] for each in widest[:2]), *several[:1]]


def _trays_to_replace(made: FilledTrays, filled: Refilled) -> list[Group]:
    """Each leaves some tray standing. Those that held what is left over come first, and small groups."""
    groups = {}
    standing: Group = [*made.trays, *made.spacers]
    for pair in product(made.trays, standing):
        if (group := _filling_a_rectangle(made, pair)) and not all(each in group for each in made.trays):
            groups[tuple(each.name for each in group)] = group
    components = {content.component for content in filled.left}
    outgrown = {each.tray.name for each in filled.fillings if any(map(each.held, filled.left))}
    related = {
        each.tray.name for each in filled.fillings if any(old.component in components for old in each.before)
    }
    ranked = sorted(
        groups, key=lambda names: (outgrown.isdisjoint(names), related.isdisjoint(names), len(names))
    )
    return [groups[names] for names in ranked[:_MOST_TRAYS_TRIED]]


def _filling_a_rectangle(made: FilledTrays, corners: Group) -> Group:
    """All that stands in the rectangle of floor around these. Empty if anything stands across its edge."""
    floor = Bounds.around(corner[:2] for each in corners for corner in (each.block.low, each.block.high))
    region = Block(floor.left, floor.bottom, 0.0, floor.width, floor.height, made.inside[2])
    standing: Group = [*made.trays, *made.spacers]
    group = [each for each in standing if region.covers(each.block)]
    has_stand = any(region.covers(stand.space) for stand in made.stands)
    return group if not has_stand and all(region.holds(each.block) for each in group) else []


def _with_new_trays(
    kit: Kit, frame: Frame, made: FilledTrays, filled: Refilled, old: Group
) -> Stowage | None:
    """What the old trays hold, and what is left over, is arranged in the space that they take."""
    counts = sum((each.shares for each in filled.fillings if each.tray in old), filled.left)
    whole = {replace(content, count=count): content for content, count in counts.items()}
    gap, tops = kit.spec.trays.clearance, [each.block for each in old]
    floor = Bounds.around(corner[:2] for tray in old for corner in (tray.block.low, tray.block.high))
    height = min(max(b.high[2] for b in tops if b.covers(each.block)) for each in old) + frame.headroom
    room = (floor.width + 2 * gap, floor.height + 2 * gap, height)
    found = find_insert(Load(list(whole), Flats(), frame), room)
    if found is None:
        return None
    found = with_labels(kit, found)
    x, y = floor.left - gap, floor.bottom - gap
    last = max(_number(tray.name) for tray in made.trays)
    new_trays = [
        replace(
            tray,
            name=f"{number:02}-{tray.name.partition('-')[2]}",
            block=_moved(tray.block, x, y),
            pockets=tuple(_moved_pocket(pocket, x, y) for pocket in tray.pockets),
        )
        for number, tray in enumerate(found.trays, last + 1)
    ]
    new_places = [
        replace(
            place,
            shares=tuple((whole[content], count) for content, count in place.shares),
            block=_moved(place.block, x, y),
        )
        for place in found.places
    ]
    new_spacers = [
        replace(spacer, name=f"spacer-{number}", block=_moved(spacer.block, x, y))
        for number, spacer in enumerate(
            found.spacers, 1 + max((_number(s.name) for s in made.spacers), default=0)
        )
    ]
    return Stowage(
        made.inside,
        places=(*(p for each in filled.fillings if each.tray not in old for p in each.places), *new_places),
        trays=(*(tray for tray in made.trays if tray not in old), *new_trays),
        spacers=(*(spacer for spacer in made.spacers if spacer not in old), *new_spacers),
        problems=found.problems,
        risers=tuple(replace(riser, block=_moved(riser.block, x, y)) for riser in found.risers),
    )


def _number(name: str) -> int:
    """That of `02-dice` or of `spacer-2`."""
    return next((int(word) for word in name.split("-") if word.isdecimal()), 0)


def _moved(block: Block, x: float, y: float) -> Block:
    return block._replace(x=block.x + x, y=block.y + y)


def _moved_pocket(pocket: Pocket, x: float, y: float) -> Pocket:
    cut_out, label = pocket.cut_out, pocket.label
    if cut_out:
        cut_out = Bounds(cut_out.left + x, cut_out.bottom + y, cut_out.right + x, cut_out.top + y)
    if label:
        label = replace(label, centre=(label.centre[0] + x, label.centre[1] + y))
    return replace(pocket, space=_moved(pocket.space, x, y), cut_out=cut_out, label=label)
