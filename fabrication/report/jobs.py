"""The jobs of a plan: each thing that goes to a laser, a printer or a 3D printer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from fabrication.planning.clock import clock_of
from fabrication.planning.result import Plan
from fabrication.problems import counted, millimetres
from fabrication.report.budget import paper_for, solid_title, titles
from fabrication.report.costs import duration
from fabrication.report.manifest import sheet_files
from fabrication.spec.profiles.setup_steps import machine_setup

INSTRUCTIONS = "print/assembly.pdf"
_SIDES = {
    "none": "",
    "long-edge": " Print on both sides, flipping on the long edge.",
    "short-edge": " Print on both sides, flipping on the short edge.",
    "fold": " Print on one side, and fold.",
}


@dataclass(frozen=True)
class Job:
    """`kind` is what `--only` takes. `name` is what `gamefab made` takes, if it records this job.

    `file` is the one to open, whether or not it has been written. `others` hold the same in other forms.
    A job that is the `back_of` a sheet is recorded with that sheet.
    """

    kind: Literal["laser", "print", "3d"]
    name: str | None
    title: str
    details: str
    file: str
    others: Sequence[str] = ()
    copies: int = 1
    back_of: str | None = None


def jobs_of(plan: Plan, files: Sequence[str]) -> list[Job]:
    """`files` are those that have been written."""
    return [*_sheets(plan, files), *_paper(plan, files), *_solids(plan, files)]


def has_instructions(plan: Plan) -> bool:
    has_backs = any(sheet.has_backs for sheet in plan.sheets)
    return bool(plan.assemblies or plan.makes_box or plan.repacked or has_backs)


def laser_steps(plan: Plan) -> list[str]:
    """What to set at the machine, for the work that the plan's sheets have."""
    works = clock_of(plan).sheets.values()
    engraves, scores = any(work.engraved_area for work in works), any(work.score_length for work in works)
    return machine_setup(plan.kit, engraves=engraves, scores=scores)


def _sheets(plan: Plan, files: Sequence[str]) -> Iterator[Job]:
    for sheet in plan.sheets:
        size = millimetres(*sheet.size, plan.kit.spec.stock[sheet.stock].thickness)
        time = duration(clock_of(plan).sheets[sheet.name].minutes)
        sides = " for both sides" if sheet.has_backs else ""
        details = f"{size}, {time}{sides}."
        if any(opened.name == sheet.name for opened in plan.put_back):
            details += " Its picture under Sheets says which way round."
        title = f"{sheet.name} ({sheet.blank.label})" if sheet.blank.label else sheet.name
        file, *others = sheet_files(sheet, files) or [f"laser/{sheet.name}.svg"]
        yield Job("laser", sheet.name, title, details, file, others)
        if sheet.has_backs:
            file, *others = sheet_files(sheet, files, "laser/guides") or [f"laser/guides/{sheet.name}.svg"]
            details = "The same sheet, turned over. Follow the steps for the backs."
            yield Job("laser", None, f"{sheet.name}, back", details, file, others, back_of=sheet.name)


def _paper(plan: Plan, files: Sequence[str]) -> Iterator[Job]:
    names = titles(plan)
    for imposition in plan.impositions:
        if imposition.pages:
            deck, details = imposition.deck, paper_for(plan, imposition) + _SIDES[imposition.duplex]
            file = f"print/{deck.name}.pdf"
            yield Job("print", deck.name, names[deck.component], details, file, copies=plan.copies)
    for document in plan.documents:
        file, details = f"print/{document.name}.pdf", f"{counted(len(document.pages), 'page')}."
        others = []
        if document.is_booklet:
            file, others = f"print/{document.name}-booklet.pdf", [file]
            details += " Print on both sides, and fold."
        yield Job("print", document.name, document.title, details, file, others, plan.copies)
    is_written = any(name.startswith("print/") for name in files)
    if INSTRUCTIONS in files if is_written else has_instructions(plan):
        yield Job("print", None, "Instructions", "How to put it all together.", INSTRUCTIONS)


def _solids(plan: Plan, files: Sequence[str]) -> Iterator[Job]:
    for solid in plan.solids:
        model = solid.model
        stem = f"{solid.folder}/{model.name}"
        size = millimetres(*(round(side, 1) for side in model.size))
        details = f"{size}, about {model.filament.grams:.0f} g."
        others = [name for name in (f"{stem}.3mf", f"{stem}.step") if name in files]
        yield Job(
            "3d", model.name, solid_title(solid), details, f"{stem}.stl", others, solid.count * plan.copies
        )
