"""The end that `build`, `check`, `box` and `nest` share."""

import sys
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from fabrication.cli.budget import show_budget
from fabrication.cli.console import err, out, print_json, show_problems
from fabrication.cli.drawings import show_drawings
from fabrication.planning.result import Plan
from fabrication.problems import counted, on_one_line
from fabrication.report.manifest import manifest_of
from fabrication.spec.kit import Kit
from fabrication.spec.profiles.back_steps import back_steps
from fabrication.spec.profiles.setup_steps import machine_setup

if TYPE_CHECKING:
    from fabrication.workshop.staging import Witness

FAILED_CHECK = 1


def finish(
    plan: Plan,
    output: Path | None,
    only: Collection[str],
    as_json: bool,
    witness: "Witness | None" = None,
) -> None:
    """Writes the results, by default to `output/<kit>/`, and reports. Exits with 1 if a check failed."""
    from fabrication.planning.last_check import with_last_check
    from fabrication.report.jobs import laser_steps
    from fabrication.workshop.results import usual_folder, write

    plan = with_last_check(plan)
    results = write(plan, output or usual_folder(plan), only, witness=witness)
    if as_json:
        print_json(manifest_of(plan, results.files if plan.ok else None))
    else:
        show_drawings(plan)
        show_budget(plan)
    show_problems((*plan.problems, *results.problems))
    if not plan.ok:
        pages = "".join(f" {results.folder / name} shows why." for name in results.files)
        err.print(f"No cut file was written.{pages}")
        sys.exit(FAILED_CHECK)
    if not as_json:
        if any(name.startswith("laser/") for name in results.files):
            _show_steps(laser_steps(plan))
            _show_back_steps(plan)
        out.print(f"\nWrote {counted(len(results.files), 'file')}. Open {results.folder / 'index.html'}")


def report(plan: Plan, as_json: bool) -> None:
    """Reports and writes nothing. Exits with 1 if a check failed."""
    if as_json:
        print_json(manifest_of(plan))
    else:
        show_drawings(plan)
        show_budget(plan)
    show_problems(plan.problems)
    if not plan.ok:
        sys.exit(FAILED_CHECK)


def _show_back_steps(plan: Plan) -> None:
    if names := [sheet.name for sheet in plan.sheets if sheet.has_backs]:
        out.print(f"\nFor the backs of {on_one_line(', '.join(names))}:")
        for number, step in enumerate(back_steps(plan.kit, names), 1):
            out.print(f"{number}. {on_one_line(step)}")


def show_setup(kit: Kit) -> None:
    _show_steps(machine_setup(kit))


def _show_steps(steps: Iterable[str]) -> None:
    out.print("\nAt the laser:\n" + "\n".join(f"- {on_one_line(step)}" for step in steps))
