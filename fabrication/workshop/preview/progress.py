"""Which jobs of a plan are on record as made."""

from pathlib import Path
from typing import NamedTuple

from fabrication.planning.missing import what_is_missing
from fabrication.planning.result import Plan
from fabrication.record.made import Made
from fabrication.workshop.logbook.files import open_logbook
from fabrication.workshop.preview.built import Built


class Progress(NamedTuple):
    """`made` names the jobs to tick.

    A plan `ignores_record` if what is left of it does not go on from what was made: it would make pieces
    again, or others that may not fit them, or take an opened sheet to be whole.
    """

    made: tuple[str, ...] = ()
    is_complete: bool = False
    ignores_record: bool = False


def progress_of(design: Plan, spec: Path, built: Built) -> Progress:
    """A job is made if all its pieces are, whichever build they came from. Raises BadInput."""
    logbook = open_logbook(spec)
    if not logbook.record.entries:
        return Progress()
    jobs = {sheet.name for sheet in design.sheets} | set(_prints(design))
    # A recut has been compared with the record already, so all of it is still to make.
    progress = Progress() if design.is_recut else _by_pieces(design, jobs, logbook.made)
    made = set(progress.made) | (built.same.keys() & built.recorded)
    is_complete = made >= jobs
    return Progress(tuple(sorted(made)), is_complete, progress.ignores_record and not is_complete)


def _by_pieces(design: Plan, jobs: set[str], made: Made) -> Progress:
    missing = what_is_missing(design, made)
    assert missing.tally
    to_cut, opened = set(missing.parts), {sheet.name for sheet in made.sheets}
    sheets = [sheet for sheet in design.sheets if any(on.cut in to_cut for on in sheet.placements)]
    left = {sheet.name for sheet in sheets} | set(_prints(missing))
    has_unused = len(missing.tally.in_use) < len(made.pieces)
    repeats_parts = any(on.cut not in to_cut for sheet in sheets for on in sheet.placements)
    repeats_prints = any(count < _prints(design)[name] for name, count in _prints(missing).items())
    reopens = any(sheet.name in opened for sheet in sheets)
    ignores_record = has_unused or repeats_parts or repeats_prints or reopens
    return Progress(tuple(jobs - left), ignores_record=ignores_record)


def _prints(plan: Plan) -> dict[str, int]:
    """How many pieces each job has that is printed, on paper or in 3D."""
    return (
        {each.deck.name: each.deck.count for each in plan.impositions if each.pages}
        | {each.name: 1 for each in plan.documents}
        | {each.model.name: each.count for each in plan.solids}
    )
