"""Loads and plans the kit that `build` and `check` are given."""

from collections.abc import Sequence

from fabrication.cli.console import progress_bar
from fabrication.planning.plan import plan
from fabrication.planning.result import Plan
from fabrication.spec.load import load_kit


def planned(
    kit: str, overrides: Sequence[str], *, changed: bool, draft: bool, copies: int, effort: int | None
) -> tuple[Plan, int]:
    """The plan, and the number of entries of the record that it rests on."""
    loaded = load_kit(kit, [*overrides, *([f"nesting.effort={effort}"] if effort is not None else [])])
    made, entries = None, 0
    if changed and loaded.path:
        from fabrication.workshop.record import made_from, read_record

        record = read_record(loaded.path)
        made, entries = made_from(record), len(record.entries)
    with progress_bar("Nesting") as progress:
        return plan(loaded, progress=progress, draft=draft, copies=copies, made=made), entries
