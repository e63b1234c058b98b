"""The first screen of the web page: a few figures, and what to do next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fabrication.planning.clock import clock_of
from fabrication.planning.result import Plan
from fabrication.problems import Problem, counted, millimetres
from fabrication.report.budget import stocks_in_use
from fabrication.report.drawings import accounts
from fabrication.report.jobs import INSTRUCTIONS, Job


class Figure(NamedTuple):
    """`section` is the id of the section that says more."""

    label: str
    value: str
    remark: str
    section: str
    is_over: bool = False


class Step(NamedTuple):
    """The preview says `done` in place of `words` once all the jobs of the section are ticked."""

    words: str
    section: str
    done: str = ""


def figures(plan: Plan, jobs: Sequence[Job]) -> list[Figure]:
    found = [*_sheets(plan), *_laser_time(plan)]
    pages = sum(len(each.pages) for each in plan.impositions) + sum(
        len(each.pages) for each in plan.documents
    )
    if pages and plan.ok:
        pouches = sum(each.pouches for each in plan.impositions) * plan.copies
        remarks = ["and the instructions"] if _has_instructions(jobs) else []
        remark = "; ".join([*remarks, counted(pouches, "pouch", "pouches")] if pouches else remarks)
        found.append(Figure("To print", counted(pages * plan.copies, "page"), remark, "jobs-print"))
    if plan.solids and plan.ok:
        grams = sum(solid.model.filament.grams * solid.count for solid in plan.solids) * plan.copies
        found.append(Figure("To 3D print", f"{grams:.0f} g", _solids(plan), "jobs-3d"))
    return found


def next_steps(plan: Plan, jobs: Sequence[Job], problems: Sequence[Problem]) -> list[Step]:
    if not plan.ok:
        errors = sum(problem.severity == "error" for problem in problems)
        which = "the problem" if errors == 1 else f"the {errors} problems"
        return [Step(f"Mend {which} below, and build again", "problems")]
    steps = []
    if problems:
        steps.append(Step(f"Read {counted(len(problems), 'warning')}", "problems"))
    if accounts(plan):
        steps.append(Step("See that your drawing was understood", "drawings"))
    if plan.sheets:
        sheets = counted(len(plan.sheets), "sheet")
        steps.append(Step(f"Set up the laser, and cut {sheets}", "jobs-laser", f"Done: {sheets} cut"))
    if count := sum(job.kind == "print" and job.file != INSTRUCTIONS for job in jobs):
        files, also = counted(count, "PDF"), ", and the instructions" if _has_instructions(jobs) else ""
        steps.append(Step(f"Print {files} at actual size{also}", "jobs-print", f"Done: {files} printed"))
    elif _has_instructions(jobs):
        steps.append(Step("Print the instructions", "jobs-print"))
    if plan.solids:
        steps.append(Step(f"3D print {_solids(plan)}", "jobs-3d", f"Done: {_solids(plan)} printed"))
    if plan.assemblies:
        steps.append(Step("Put it together", "models"))
    return steps


def _has_instructions(jobs: Sequence[Job]) -> bool:
    return any(job.file == INSTRUCTIONS for job in jobs)


def _sheets(plan: Plan) -> Iterator[Figure]:
    """A recut that fits counts only the sheets that go to the laser again."""
    for nest in stocks_in_use(plan):
        label, fits = "Sheets", nest.verdict == "fits"
        value = str(nest.used) if nest.available is None else f"{nest.used} of {nest.available}"
        remark = f"{millimetres(plan.kit.spec.stock[nest.stock].thickness)} {nest.stock}"
        to_cut = [sheet for sheet in nest.sheets if sheet.placements]
        if nest.opened and fits:
            label, value = "Sheets to cut", str(len(to_cut))
        if put_back := sum(map(nest.puts_back, to_cut)):
            remark += f", {put_back} put back"
        if to_cut:
            yield Figure(label, value, remark, "sheets", is_over=not fits)


def _laser_time(plan: Plan) -> Iterator[Figure]:
    if plan.sheets:
        clock, budget = clock_of(plan), plan.kit.spec.laser.minutes
        remarks = [f"of {_hours(budget)}"] if budget else []
        if clock.visits:
            remarks.append(f"in {counted(len(clock.visits), 'visit')}")
        is_over = budget is not None and clock.minutes() > budget
        yield Figure(
            "Laser time", _hours(clock.minutes()), ", ".join(remarks) or "estimated", "laser", is_over
        )


def _hours(minutes: float) -> str:
    """`12.5 min` or `2 h 13 min`."""
    hours, rest = divmod(round(minutes), 60)
    return f"{hours} h {rest:02} min" if minutes >= 100 else f"{minutes:g} min"


def _solids(plan: Plan) -> str:
    counts = Counter(solid.counted_as for solid in plan.solids for _ in solid.ids)
    *others, last = (counted(count * plan.copies, noun) for noun, count in counts.items())
    return f"{', '.join(others)} and {last}" if others else last
