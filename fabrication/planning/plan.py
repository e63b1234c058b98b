"""`plan` decides and checks everything, and touches no file but to read it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from fabrication.components.component import Component
from fabrication.components.kinds import Designer, component_keys
from fabrication.components.memory import Memory
from fabrication.nesting.layout import Nest, Progress
from fabrication.parts.physical import physical_problems
from fabrication.planning.budget import CutList
from fabrication.planning.choice import StorageChoice
from fabrication.planning.findings import Findings
from fabrication.planning.remedies import Notify, misfit
from fabrication.planning.result import Plan
from fabrication.planning.spots import check_spots
from fabrication.planning.tables import complete_tables, refuse_too_many, with_spares
from fabrication.problems import Problem
from fabrication.record.made import Made
from fabrication.rules.content import enrich
from fabrication.spec.kit import Kit
from fabrication.spec.profiles import load_profile


def plan(
    kit: Kit,
    *,
    progress: Progress | None = None,
    notify: Notify | None = None,
    draft: bool = False,
    copies: int = 1,
    made: Made | None = None,
    quick: bool = False,
    memory: Memory | None = None,
) -> Plan:
    """Designs a kit and runs every check. A design that fails one comes back with `ok` false.

    `draft` lets text overflow, `copies` nests so many kits together, and `made` leaves out what is on
    that record. If parts do not fit, `notify` is told the verdict, and then each remedy as it is found.
    `quick` skips what needs the engravings: arranging them on each sheet, and the budgets of minutes.
    With a `memory` of earlier plans, only what has changed since is done again.
    Raises BadInput, with every problem, if something cannot be read.
    """
    planned = partial(_planned, draft=draft, copies=copies, made=made, quick=quick)
    design = planned(kit, progress=progress, notify=notify, memory=memory)
    if not (design.is_timed and kit.spec.laser.has_time_budget):
        return design
    from fabrication.planning.time_budget import time_problems  # a quick plan needs no toolpath

    return replace(design, problems=(*design.problems, *time_problems(design, kit, planned, notify)))


def _planned(
    kit: Kit,
    *,
    draft: bool,
    copies: int,
    made: Made | None,
    quick: bool,
    progress: Progress | None = None,
    notify: Notify | None = None,
    memory: Memory | None = None,
) -> Plan:
    memory = memory or Memory()
    findings = Findings([problem for table in kit.tables.values() for problem in table.problems])
    kit = memory.begin(_with_content(kit, findings, copies))
    designer = Designer(kit, draft=draft, memory=memory, sizings=made.sizings if made else ())
    pieces = _design_pieces(kit, findings, designer)
    chosen = StorageChoice(kit, pieces, copies, progress, memory).decide(made)
    design = Plan(
        kit,
        components=chosen.components,
        storage=chosen.storage,
        to_make=chosen.components,
        parts=tuple(chosen.parts),
        problems=(*findings.problems, *chosen.problems),
        notes=chosen.notes,
        copies=copies,
    )
    if made is None:
        layouts = chosen.layouts
    else:
        from fabrication.planning.recut import recut  # it loads the face engine, which a box does not need

        design, layouts = recut(design, made, progress)
    budgeted = _with_budget(design, layouts, chosen.with_trays, notify=notify)
    if quick or any(layout.verdict != "fits" for _, layout in layouts):
        return budgeted
    from fabrication.planning.gathering import for_less_engraving  # a quick plan needs no toolpath

    layouts = [(cut_list, for_less_engraving(cut_list, layout, memory)) for cut_list, layout in layouts]
    if kit.spec.laser.visit_minutes and (spread := _spread(design, layouts, made, memory)):
        return replace(spread, is_timed=True)
    return replace(budgeted, nests=tuple(layout for _, layout in layouts), is_timed=True)


def _spread(
    design: Plan, layouts: Sequence[tuple[CutList, Nest]], made: Made | None, memory: Memory
) -> Plan | None:
    """The plan and its budget on more sheets, if any takes longer than a visit and that mends it."""
    from fabrication.planning.recut import taken_names
    from fabrication.planning.spreading import spreading_note, within_a_visit  # it needs the toolpath

    taken = taken_names(made) if made else ()
    spread = [(cut_list, within_a_visit(cut_list, layout, taken, memory)) for cut_list, layout in layouts]
    notes = [
        spreading_note(before, after)
        for (_, before), (_, after) in zip(layouts, spread, strict=True)
        if after is not before
    ]
    if not notes:
        return None
    return _with_budget(replace(design, notes=(*design.notes, *notes)), spread, notify=None)


def _with_content(kit: Kit, findings: Findings, copies: int) -> Kit:
    """The kit with all that its rules compute, and with the final rows of each component."""
    with findings.collecting():
        load_profile(kit)
    with findings.collecting():
        kit, problems = enrich(kit)
        findings.problems += problems
        kit = with_spares(complete_tables(kit))
        for name in kit.spec.odds:
            findings.problems += kit.tables[f"odds.{name}"].problems
        refuse_too_many(kit, copies)
    findings.raise_bad_input()
    return kit


def _design_pieces(kit: Kit, findings: Findings, designer: Designer) -> list[Component]:
    """Every component but the box."""
    pieces: list[Component] = []
    for key in component_keys(kit):
        with findings.collecting():
            pieces.append(designer.design(key))
            findings.problems += [*pieces[-1].problems, *physical_problems(kit, pieces[-1].parts)]
    contents = [content for piece in pieces for content in piece.contents]
    for deck in filter(None, (piece.deck for piece in pieces)):
        with findings.collecting():
            findings.problems += check_spots(kit, deck.spots, contents)
    findings.raise_bad_input()
    return pieces


def _with_budget(
    design: Plan,
    layouts: Sequence[tuple[CutList, Nest]],
    with_trays: Sequence[tuple[CutList, Nest]] = (),
    *,
    notify: Notify | None,
) -> Plan:
    problems = list(design.problems)
    room: dict[str, int] = {}
    tray_lists = {cut_list.name: cut_list for cut_list, _ in with_trays}
    for cut_list, layout in layouts:
        problems += layout.problems
        if layout.verdict == "fits":
            problems += cut_list.check(layout)
            room |= cut_list.room(layout)
        else:
            problems.append(
                _with_guesses(misfit(cut_list, layout, tray_lists.get(cut_list.name), notify), layout, design)
            )
    room = {each.key: room[each.key] for each in design.components if each.can_have_more and each.key in room}
    nests = tuple(layout for _, layout in layouts)
    return replace(design, nests=nests, room=room, problems=tuple(dict.fromkeys(problems)))


def _with_guesses(problem: Problem, layout: Nest, design: Plan) -> Problem:
    """A part that fits no sheet may come from a drawing that was misread."""
    keys = {cut.part.component for cut in layout.unplaced}
    guesses = [each.account.if_too_large for each in design.components if each.account and each.key in keys]
    return replace(problem, remedy=" ".join(filter(None, [problem.remedy, *guesses])))
