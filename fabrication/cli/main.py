"""The `gamefab` command. A subcommand's module is imported only when it is needed."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from fabrication.problems import BadInput, Problem, suggest

COMMANDS = (
    "new",
    "check",
    "build",
    "preview",
    "made",
    "box",
    "cards",
    "layouts",
    "nest",
    "calibrate",
    "odds",
    "playtest",
    "schema",
)
BAD_INPUT = 2
# A plan is a great many small objects that stay alive. At Python's usual threshold, scanning them again
# and again takes a fifth of a build. At this one, a usual `check` ends before the first scan.
_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000


def usage_problem(error: click.UsageError) -> Problem:
    return Problem("usage", error.format_message(), "See --help.")


def _tune_process() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # or the collector scans it all once more on the way out
    # Our matrices are small, so NumPy's threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Or pydantic reads the metadata of every installed package, in search of plug-ins that we do not use.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            return getattr(import_module(f"fabrication.cli.{cmd_name}"), cmd_name)
        if not ctx.resilient_parsing and not cmd_name.startswith("-"):
            ctx.fail(f'There is no command "{cmd_name}". {suggest(cmd_name, COMMANDS)}')
        return None

    def invoke(self, ctx: click.Context) -> Any:
        _tune_process()
        for stream in (sys.stdout, sys.stderr):
            # A pipe on Windows has an encoding without most of the letters that cards may have.
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except BadInput as bad:
            problems = bad.problems
        except click.UsageError as usage:
            if not ctx.meta.get("json"):
                raise
            problems = (usage_problem(usage),)
        from fabrication.cli.console import print_json, show_problems

        show_problems(problems)
        if ctx.meta.get("json"):
            listed = [problem.as_json() for problem in problems]
            print_json({"format": 1, "ok": False, "stock": {}, "sheets": [], "problems": listed})
        raise click.exceptions.Exit(BAD_INPUT)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(None, "--version", package_name="gamefab", message="gamefab %(version)s")
def main() -> None:
    """Turn one description of a board game into laser files, print sheets and 3D trays.

    KIT is a spec file, a folder that holds game.toml, or a starter kit's name; by default, this folder.

    The exit status is 0 when done, 1 if the design fails a check, and 2 for bad input or usage.
    """
