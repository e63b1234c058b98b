"""`gamefab build`."""

from pathlib import Path

import click

from fabrication.cli import options
from fabrication.cli.report_command import ReportCommand
from fabrication.spec.starters import find_spec, slug_of


@click.command(cls=ReportCommand, usual_name=lambda params: slug_of(find_spec(params["kit"])))
@options.kit_argument
@options.output_option
@options.only_option
@options.changed_option
@options.copies_option
@options.effort_option
@options.draft_option
@options.set_option
@options.json_option
def build(
    kit: str,
    output: Path | None,
    only: tuple[str, ...],
    changed: bool,
    copies: int,
    effort: int | None,
    draft: bool,
    overrides: tuple[str, ...],
    as_json: bool,
) -> None:
    """Check a kit, then write its files.

    They go to output/<kit>/, or with --changed to output/<kit>-recut/. A kit that fails a check gets
    only problems.html.
    """
    from fabrication.cli.planned import planned
    from fabrication.cli.results import finish
    from fabrication.workshop.logbook.last_build import BuildNote

    plan, entries = planned(kit, overrides, changed=changed, draft=draft, copies=copies, effort=effort)
    finish(plan, output, only, as_json, BuildNote(plan, only, entries))
