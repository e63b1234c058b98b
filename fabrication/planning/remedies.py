"""Words a layout that does not fit, with the changes that were tried and found to work."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from fabrication.nesting.layout import Nest
from fabrication.planning.budget import Job
from fabrication.problems import Problem, counted, millimetres

_SMALLER_LENGTHS = (1.0, 0.5)  # mm of gap or margin; any less burns away
_SEARCH_EFFORT = 0


def misfit(job: Job, layout: Nest, with_trays: Job | None = None) -> Problem:
    """`with_trays` is the same job with printed trays in place of wooden dividers."""
    if layout.unplaced:
        remedy = "Use a larger sheet, or make the part smaller."
    else:
        remedies = [*_more_sheets(job, layout), *_trays(with_trays), *_fewer_pieces(job), *_tighter(job)]
        remedy = f"Each of these was tried, and fits: {'; '.join(remedies)}." if remedies else ""
    if layout.verdict == "not-found":
        remedy += f" A longer search may find a layout{_setting(job, 'nesting.effort', job.effort + 1)}." * (
            job.effort < 5
        )
    cause = f"{job.name}: {layout.verdict}. {layout.reason}"
    return Problem(job.kit.where(f"stock.{job.name}.sheets"), cause, remedy.strip() or "Get more stock.")


def _setting(job: Job, key: str, value: object) -> str:
    """How to ask for a change, where there is a spec to change."""
    text = f"{key}={value}"
    return "" if job.kit.path is None else f' (--set "{text}")' if " " in text else f" (--set {text})"


def _more_sheets(job: Job, layout: Nest) -> Iterator[str]:
    have, key = job.stock.sheets, f"stock.{job.name}.sheets"
    for limits in (job.sheet_limits, {})[: 1 + bool(job.sheet_limits)]:
        found = replace(job.with_stock(sheets=None), sheet_limits=limits).works()
        if found is None:
            continue
        changes = []
        if have is not None:
            blanks = (*found.opened, *(sheet.blank for sheet in found.sheets if not found.puts_back(sheet)))
            need = sum(blank.source.startswith("sheet") for blank in blanks)
            if need > have:
                changes.append(f"{counted(need - have, 'more sheet')}{_setting(job, key, need)}")
        for component, most in job.sheet_limits.items():
            on = sum(any(p.part.component == component for p in sheet.placements) for sheet in found.sheets)
            if on > most:
                changes.append(f"the {component} on {on} sheets{_setting(job, f'{component}.sheets', on)}")
        if changes:
            yield " with ".join(changes)
        return


def _trays(job: Job | None) -> Iterator[str]:
    if job and job.works():
        yield f"printed trays in place of the dividers{_setting(job, 'box.dividers', 'trays')}"


def _fewer_pieces(job: Job) -> Iterator[str]:
    for component, count in Counter(cut.part.component for cut in job.parts).items():
        group = component.partition(".")[0]
        if group not in ("cards", "tokens") or not _without(job, component, count).works():
            continue
        piece = job.kit.pieces[component]
        if (
            group == "tokens"
            and not getattr(piece, "stand", False)
            and (fewer := _fewest_to_drop(job, component, count))
        ):
            yield f"{fewer} fewer of {component}, which leaves {count - fewer}"
        else:
            yield f"{component} on paper{_setting(job, f'{component}.make', 'print')}"


def _fewest_to_drop(job: Job, component: str, count: int) -> int | None:
    """None if they must all go."""
    low, high = 1, count
    while low < high:
        middle = (low + high) // 2
        if replace(_without(job, component, middle), effort=_SEARCH_EFFORT).works():
            high = middle
        else:
            low = middle + 1
    return low if low < count and _without(job, component, low).works() else None


def _without(job: Job, component: str, count: int) -> Job:
    dropped = set([cut for cut in job.parts if cut.part.component == component][-count:])
    return replace(job, parts=[cut for cut in job.parts if cut not in dropped])


def _tighter(job: Job) -> Iterator[str]:
    for key in ("gap", "margin"):
        for length in _SMALLER_LENGTHS:
            if length < getattr(job.stock, key) and job.with_stock(**{key: length}).works():
                shown = millimetres(length)
                yield f"a {key} of {shown}{_setting(job, f'stock.{job.name}.{key}', shown)}"
                break
