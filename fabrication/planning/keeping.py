"""The commands that keep or spoil pieces, and the offers to do with what was made."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from fabrication.parts.part import CutPart
from fabrication.planning.budget import CutList
from fabrication.planning.result import Plan
from fabrication.problems import counted, quoted

_MOST_TRIED = 6  # layouts, since each costs a search
_MOST_RENAMES_SHOWN = 4
_MOST_IDS_SHOWN = 3


def names_for(identifier: str) -> list[str]:
    """What `made --keep` takes for a piece, widest first: its component, assembly, copies and own id."""
    steps = identifier.split("/")
    groups = ["/".join(steps[:number]) for number in range(1, len(steps))]
    return [*groups, re.sub(r"-\d+$", "", identifier), identifier]


def belongs_to(identifier: str, component: str) -> bool:
    """In any copy of the kit. It goes by its key, or by its table's name, which is a document's id."""
    key = _component_of(identifier)
    return component in (key, key.partition(".")[2]) or component.partition(".")[2] == identifier


def _component_of(identifier: str) -> str:
    return re.sub(r"^kit-\d+/", "", identifier).partition("/")[0]


def in_short(identifiers: Iterable[str]) -> list[str]:
    """The ids, but for a component with many: `40 pieces of containers.player`."""
    groups: dict[str, list[str]] = defaultdict(list)
    for identifier in identifiers:
        groups[_component_of(identifier)].append(identifier)
    return [
        words
        for key, ids in groups.items()
        for words in (ids if len(ids) <= _MOST_IDS_SHOWN else [f"{len(ids)} pieces of {key}"])
    ]


def keep_command(kept: Iterable[str], missing: Collection[str], copies: int) -> str:
    """The shortest command that keeps the pieces with these ids, and no other of those that are missing."""
    kept = list(kept)
    others = set(missing) - set(kept)
    too_wide = {name for each in others for name in (*names_for(each), _component_of(each))}
    alone = {name: each for each in kept for name in names_for(each)}
    shared = {name for each in kept for name in names_for(each) if alone[name] != each}
    shared -= too_wide
    names = (next((name for name in names_for(each) if name in shared), each) for each in kept)
    return _command("--keep", names, copies)


def keep_whole_command(component: str, copies: int) -> str:
    return _command("--keep", [component], copies)


def spoil_command(names: Iterable[str], copies: int = 1) -> str:
    return _command("--spoiled", names, copies)


def _command(option: str, names: Iterable[str], copies: int) -> str:
    options = [f"{option} {name}" for name in dict.fromkeys(names)]
    if copies > 1:
        options.append(f"--copies {copies}")
    return f"gamefab made {' '.join(options)}"


def offer_to_keep(design: Plan) -> Iterator[str]:
    """A note for a recut, if there is one to give. Only of cut parts: paper is not scarce."""
    tally = design.tally
    assert tally
    parts = {cut.part.id for cut in design.parts}
    if restyled := [piece for piece in tally.restyled if piece.id in parts]:
        missing = [piece.id for piece in tally.missing]
        command = keep_command((piece.id for piece in restyled), missing, design.copies)
        names = dict.fromkeys((tally.earlier[piece].piece.name, piece.name) for piece in restyled)
        renamed = [f"{quoted(old)} is now {quoted(new)}" for old, new in names if old != new]
        supposing = f", if {' and '.join(renamed[:_MOST_RENAMES_SHOWN])}" if renamed else ""
        supposing += " and so on" if len(renamed) > _MOST_RENAMES_SHOWN else ""
        offer = f"To keep the old one and not cut it again, run `{command}`."
        if restyled[1:]:
            offer = (
                f"To keep the old ones and not cut them again, run `{command}`. "
                f"To keep only some, give --keep their ids, such as {restyled[0].id}."
            )
        yield f"Only the artwork has changed on {counted(len(restyled), 'part')}{supposing}. {offer}"


def keeping_that_fits(cut_list: CutList) -> Iterator[str]:
    """A remedy for a recut that does not fit, if there is one. The largest parts are kept first."""
    groups: dict[str, list[CutPart]] = defaultdict(list)
    for cut in cut_list.restyled:
        groups[cut.part.component].append(cut)
    ranked = sorted(groups.values(), key=lambda cuts: -max(cut.path.area for cut in cuts))
    for number in [*range(1, min(len(ranked), _MOST_TRIED)), len(ranked)] if ranked else ():
        kept = dict.fromkeys(cut for cuts in ranked[:number] for cut in cuts)
        if replace(cut_list, parts=[cut for cut in cut_list.parts if cut not in kept]).fitting_layout():
            missing = [cut.part.id for cut in cut_list.parts]
            command = keep_command((cut.part.id for cut in kept), missing, cut_list.copies)
            yield f"keeping {counted(len(kept), 'part')} with the artwork as you made it ({command})"
            return
