"""A command that writes a report. However it fails, the report of an earlier run says so."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import click

from fabrication.cli.main import usage_problem
from fabrication.problems import BadInput


class ReportCommand(click.Command):
    """`usual_name` gives the name of its folder in `output/`, from its parameters."""

    def __init__(self, *args: Any, usual_name: Callable[[dict[str, Any]], str], **keywords: Any) -> None:
        super().__init__(*args, **keywords)
        self._usual_name = usual_name

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        given = list(args)
        with self._marking_failure(lambda: self._readable_params(given)):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with self._marking_failure(lambda: ctx.params):
            return super().invoke(ctx)

    def _readable_params(self, args: list[str]) -> dict[str, Any]:
        """What a faulty command line says all the same."""
        lenient = click.Context(self, resilient_parsing=True, ignore_unknown_options=True)
        super().parse_args(lenient, args)
        return lenient.params

    @contextmanager
    def _marking_failure(self, params: Callable[[], dict[str, Any]]) -> Iterator[None]:
        try:
            yield
        except (click.exceptions.Exit, click.Abort):
            raise
        except Exception as error:
            from fabrication.workshop.results import folder_named, mark_as_stopped  # --help needs none of it

            why = BadInput(usage_problem(error)) if isinstance(error, click.UsageError) else error
            with suppress(BadInput):  # with no kit, there is no folder
                given = params()
                folder: Path = given["output"] or folder_named(
                    self._usual_name(given), is_recut=bool(given.get("changed"))
                )
                mark_as_stopped(folder, why)
            raise
