"""`gamefab check`."""

import click

from fabrication.cli import options


@click.command()
@options.kit_argument
@options.changed_option
@options.copies_option
@options.effort_option
@options.draft_option
@options.set_option
@options.json_option
def check(
    kit: str,
    changed: bool,
    copies: int,
    effort: int | None,
    draft: bool,
    overrides: tuple[str, ...],
    as_json: bool,
) -> None:
    """Show the sheet budget and run every check, writing nothing."""
    from fabrication.cli.planned import planned
    from fabrication.cli.results import report

    plan, _ = planned(kit, overrides, changed=changed, draft=draft, copies=copies, effort=effort)
    report(plan, as_json)
