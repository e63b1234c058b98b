"""Plans, draws and builds in a process of its own, which stays alive and remembers its work."""

import gc
import multiprocessing
import os
import re
import signal
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from fabrication.components.memory import LastingMemory, Stamp, stamp
from fabrication.planning.plan import plan
from fabrication.planning.result import Plan
from fabrication.problems import BadInput, Problem, has_errors
from fabrication.report.budget import headline
from fabrication.report.web import page_of
from fabrication.report.wording import in_plain_words
from fabrication.spec.load import load_kit
from fabrication.workshop.logbook.files import open_logbook
from fabrication.workshop.logbook.last_build import BuildNote
from fabrication.workshop.preview.built import Built, Shown
from fabrication.workshop.preview.progress import Progress, progress_of
from fabrication.workshop.results import KINDS, REPORT, usual_folder, write

# These are read afresh by whatever uses them. Pictures and fonts are cached, and so not always opened.
_ALWAYS_OPENED = (".toml", ".csv", ".tsv", ".txt", ".md", ".json", ".xlsx", ".xls", ".ods")
_IDLE_SECONDS = 1.0  # after which the garbage is collected, since nobody is then waiting
_PATIENCE_SECONDS = 1.0  # with work that is no longer wanted, since a new process takes as long to start
_ABOUT_QUOTES = re.compile(r"^Write one without (a unit or )?quotes( or a point)?")


@dataclass(frozen=True)
class Request:
    """With `changed`, only what is not on the record. With `build`, the files are written too.

    `typed` has the keys of those overrides that come from the panel.
    """

    spec: Path
    overrides: Sequence[str] = ()
    changed: bool = False
    build: bool = False
    typed: Collection[str] = ()


@dataclass(frozen=True)
class Rendering:
    """`page` is None if the input is bad. `files` were built into `folder`.

    `sources` has each file that has been read, as it was when this was begun.
    """

    page: str | None
    headline: str
    problems: tuple[Problem, ...]
    sources: dict[str, Stamp] = field(default_factory=dict)
    folder: Path | None = None
    files: tuple[str, ...] = ()


class Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, gc.get_threshold()), daemon=True)
        self._process.start()
        theirs.close()

    def render(self, request: Request, is_wanted: Callable[[], bool]) -> Rendering | None:
        """None if the process has died, or if the work is long and no longer wanted. Stop the worker then."""
        try:
            self._pipe.send(request)
            while not self._pipe.poll(_PATIENCE_SECONDS):
                if not is_wanted():
                    return None
            return self._pipe.recv()
        except (EOFError, OSError):
            return None

    def compare(self) -> tuple[Progress, Built] | None:
        """The last good plan with the record and the last build. None if this process has made none."""
        try:
            self._pipe.send(None)
            return self._pipe.recv()
        except (EOFError, OSError):
            return None

    def stop(self) -> None:
        self._pipe.close()
        self._process.terminate()
        self._process.join()


def at_their_keys(problems: Iterable[Problem], typed: Collection[str]) -> tuple[Problem, ...]:
    """What is typed in the panel works as a `--set` does, but its place is the key, and it has no quotes."""
    places = {f"--set {key}": key for key in typed}
    return tuple(
        replace(each, where=places[each.where], remedy=_ABOUT_QUOTES.sub("Type only a number", each.remedy))
        if each.where in places
        else each
        for each in problems
    )


def _serve(pipe: Connection, gc_thresholds: tuple[int, int, int]) -> None:
    gc.set_threshold(*gc_thresholds)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    memory, sources = LastingMemory(), dict[str, Stamp]()
    shown: Shown | None = None

    def note_source(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str | os.PathLike):
            path, is_written = os.fspath(arguments[0]), arguments[2] & (os.O_WRONLY | os.O_RDWR)
            if not is_written and ".pyc" not in path and not path.endswith(".py"):
                sources.setdefault(path, stamp(path))
                memory.note_file(path)

    sys.addaudithook(note_source)
    while True:
        try:
            if not pipe.poll(_IDLE_SECONDS):
                gc.collect()
            request = pipe.recv()
        except (EOFError, OSError):
            return
        if request is None:
            pipe.send(_compared(shown, sources) if shown else None)
            continue
        saved = {path: now for path, then in sources.items() if (now := stamp(path)) != then}
        if not all(path.lower().endswith(_ALWAYS_OPENED) for path in saved):
            memory.forget()
        sources |= saved
        try:
            design, rendering = _render(request, memory, sources)
            if not has_errors(rendering.problems):
                shown = Shown(design, request.spec)
        except BadInput as bad:
            rendering = Rendering(None, "", at_their_keys(bad.problems, request.typed))
        if has_errors(rendering.problems):
            memory.forget()  # a file that was missing was never opened, so nothing shows that it has come
        pipe.send(replace(rendering, sources=sources))


def _compared(shown: Shown, sources: dict[str, Stamp]) -> tuple[Progress, Built] | None:
    with _no_sources(sources), suppress(BadInput):
        built = shown.beside_last_build()
        return progress_of(shown.plan, shown.spec, built), built
    return None


@contextmanager
def _no_sources(sources: dict[str, Stamp]) -> Iterator[None]:
    """What is read meanwhile, such as a build's own folder, is no source of the page."""
    read = dict(sources)
    try:
        yield
    finally:
        sources.clear()
        sources |= read


def _render(request: Request, memory: LastingMemory, sources: dict[str, Stamp]) -> tuple[Plan, Rendering]:
    kit = load_kit(request.spec, request.overrides)
    logbook = open_logbook(request.spec) if request.changed else None
    design = plan(kit, made=logbook.made if logbook else None, memory=memory)
    design = replace(design, problems=at_their_keys(design.problems, request.typed))
    if not (request.build and design.ok):
        return design, Rendering(page_of(design), headline(design), in_plain_words(design.problems, design))
    with _no_sources(sources):
        note = BuildNote(design, KINDS, len(logbook.record.entries) if logbook else None)
        results = write(design, usual_folder(design), witness=note)
        page = (results.folder / REPORT).read_text(encoding="utf-8") if results.ok else None
    problems = in_plain_words((*design.problems, *at_their_keys(results.problems, request.typed)), design)
    folder = results.folder.resolve()
    return design, Rendering(page, headline(design), problems, folder=folder, files=results.files)
