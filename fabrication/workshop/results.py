"""Writes a plan's files into a folder."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from fabrication.planning.last_check import with_last_check
from fabrication.planning.result import Plan
from fabrication.problems import BadInput, MissingLibrary, Problem, quoted, suggest
from fabrication.report.build import Build, build_time
from fabrication.report.jobs import has_instructions
from fabrication.report.manifest import manifest_of
from fabrication.report.web import GENERATOR, outdated_page, page_of
from fabrication.report.wording import in_plain_words
from fabrication.workshop.atomic import locked, write_file, writing
from fabrication.workshop.staging import HIDDEN, Witness, staged

KINDS = ("laser", "print", "3d")
REPORT = "index.html"
PROBLEMS_PAGE = "problems.html"


@dataclass(frozen=True)
class Results:
    """`files` are relative to `folder`, with `/` between names.

    `problems` are warnings from writing, and the errors of the last check. `ok` is false if that check or
    an earlier one failed, and so no cut file was written.
    """

    folder: Path
    files: tuple[str, ...]
    problems: tuple[Problem, ...] = ()
    ok: bool = True


def usual_folder(plan: Plan) -> Path:
    return folder_named(plan.kit.slug, is_recut=plan.is_recut)


def folder_named(slug: str, *, is_recut: bool) -> Path:
    return Path("output") / (f"{slug}-recut" if is_recut else slug)


def write(
    plan: Plan, folder: str | Path, only: Collection[str] = KINDS, *, witness: Witness | None = None
) -> Results:
    """Writes the results if the plan is `ok` and passes the last check, and else only `problems.html`.

    A failure leaves the earlier files as they are, and their report says that they are out of date.
    `only` holds any of `laser`, `print` and `3d`. Raises BadInput if the folder cannot take them,
    which is such a failure too. 3D files whose library is missing are left out with a warning, unless no
    file at all would be written.
    """
    try:
        return _write(plan, Path(folder), only, witness)
    except Exception as error:
        mark_as_stopped(Path(folder), error)
        raise


def _write(plan: Plan, folder: Path, only: Collection[str], witness: Witness | None) -> Results:
    if unknown := [kind for kind in only if kind not in KINDS]:
        raise BadInput(
            Problem("only", f"{quoted(unknown[0])} is not a kind of file.", suggest(unknown[0], KINDS))
        )
    checked = with_last_check(plan)
    if not checked.ok:
        _mark_as_failed(folder, in_plain_words(checked.problems, checked))
        page = _write_problems(checked, folder)
        faults = tuple(problem for problem in checked.problems if problem not in plan.problems)
        return replace(page, problems=(*faults, *page.problems), ok=False)
    time = build_time()
    left_out: list[Problem] = []
    with staged(folder, witness) as stage:
        for kind in (kind for kind in KINDS if kind in only):
            try:
                stage.add(kind, _files(plan, kind))
            except MissingLibrary as missing:
                if not stage.added:
                    raise
                left_out += [replace(problem, severity="warning") for problem in missing.problems]
        files = tuple(stage.added)
        manifest = json.dumps(manifest_of(plan, files), indent=1, ensure_ascii=False) + "\n"
        stage.add("report", [("manifest.json", manifest.encode())])
        earlier = tuple(name for name, written in stage.look_ahead().items() if written.owner in KINDS)
        edited = (name for name in stage.left if name != REPORT)  # which is about to be replaced
        warnings = (*left_out, *stage.warnings, *_kept(folder, edited))
        stage.add("report", [(REPORT, page_of(plan, files, Build(time, earlier, warnings)).encode())])
    with suppress(OSError):
        if _is_our_page(folder / PROBLEMS_PAGE):
            (folder / PROBLEMS_PAGE).unlink()
    return Results(folder, (*files, REPORT, "manifest.json"), warnings)


def _mark_as_failed(folder: Path, problems: Sequence[Problem]) -> None:
    """Has the report of an earlier build, if there is one, say that the latest failed, and why."""
    path = folder / REPORT
    if not (path.is_file() and (folder / HIDDEN).is_dir()):
        return
    with locked(folder / HIDDEN), writing(path):
        if _is_our_page(path):
            page = path.read_bytes().decode(errors="replace")
            write_file(path, outdated_page(page, build_time(), problems).encode())


def mark_as_stopped(folder: Path, error: Exception) -> None:
    """The same for a build that this error stopped. If it cannot be done, that must not hide the error."""
    unexpected = Problem(
        "gamefab", f"It stopped part way: {error!r}.", "Build again in a terminal to see where."
    )
    with suppress(BadInput, OSError):
        _mark_as_failed(folder, error.problems if isinstance(error, BadInput) else [unexpected])


def write_files(folder: Path, files: Iterable[tuple[str, bytes]], owner: str) -> Results:
    """Replaces the files that the same owner, such as a command, wrote there before."""
    with staged(folder) as stage:
        stage.add(owner, files)
    return Results(folder, tuple(stage.added), _kept(folder, stage.left))


def _files(plan: Plan, kind: str) -> Iterator[tuple[str, bytes]]:
    if kind == "laser" and plan.sheets:
        from fabrication.laser.files import laser_files

        yield from laser_files(plan)
    elif kind == "print" and _has_pages(plan):
        from fabrication.printing.files import print_files

        yield from print_files(plan)
    elif kind == "3d" and (plan.assemblies or plan.solids):
        from fabrication.solids.files import solid_files

        yield from solid_files(plan)


def _has_pages(plan: Plan) -> bool:
    return bool(plan.impositions or plan.documents or has_instructions(plan))


def _write_problems(plan: Plan, folder: Path) -> Results:
    path = folder / PROBLEMS_PAGE
    with writing(path):
        if path.exists() and not _is_our_page(path):
            cause = "The page that shows the problems was not written: a file of yours has its name."
            return Results(folder, (), (Problem(str(path), cause, "Move that file.", "warning"),))
    write_file(path, page_of(plan, (), Build(build_time())).encode())
    return Results(folder, (PROBLEMS_PAGE,))


def _is_our_page(path: Path) -> bool:
    with path.open("rb") as page:
        return GENERATOR.encode() in page.read(1000)


def _kept(folder: Path, names: Iterable[str]) -> tuple[Problem, ...]:
    cause = "This file is no longer part of the results. It has been edited, so it is kept."
    return tuple(
        Problem(str(folder / name), cause, "Do not make it with the others.", "warning") for name in names
    )
