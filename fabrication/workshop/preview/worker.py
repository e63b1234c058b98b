"""Plans, draws and builds in a process of its own, which stays alive and remembers its work."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from fabrication.components.memory import LastingMemory, Stamp, stamp
from fabrication.planning.plan import plan
from fabrication.problems import BadInput, Problem, has_errors
from fabrication.report.budget import headline
from fabrication.report.web import page_of
from fabrication.report.wording import in_plain_words
from fabrication.spec.load import load_kit
from fabrication.workshop.logbook.files import open_logbook
from fabrication.workshop.logbook.last_build import BuildNote
from fabrication.workshop.results import KINDS, REPORT, usual_folder, write

# These are read afresh by whatever uses them. Pictures and fonts are cached, and so not always opened.
_ALWAYS_OPENED = (".toml", ".csv", ".tsv", ".txt", ".md", ".json", ".xlsx", ".xls", ".ods")
_IDLE_SECONDS = 1.0  # after which the garbage is collected, since nobody is then waiting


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

    def render(self, request: Request) -> Rendering | None:
        """None if the process has died."""
        try:
            self._pipe.send(request)
            return self._pipe.recv()
        except (EOFError, OSError):
            return None

    def stop(self) -> None:
        self._pipe.close()
        self._process.terminate()
        self._process.join()


def at_their_keys(problems: Iterable[Problem], typed: Collection[str]) -> tuple[Problem, ...]:
    """What is typed in the panel works as a `--set` does, but its place is the key."""
    places = {f"--set {key}": key for key in typed}
    return tuple(replace(problem, where=places.get(problem.where, problem.where)) for problem in problems)


def _serve(pipe: Connection, gc_thresholds: tuple[int, int, int]) -> None:
    gc.set_threshold(*gc_thresholds)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    memory, sources = LastingMemory(), dict[str, Stamp]()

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
        saved = {path: now for path, then in sources.items() if (now := stamp(path)) != then}
        if not all(path.lower().endswith(_ALWAYS_OPENED) for path in saved):
            memory.forget()
        sources |= saved
        try:
            rendering = _render(request, memory, sources)
        except BadInput as bad:
            rendering = Rendering(None, "", at_their_keys(bad.problems, request.typed))
        if has_errors(rendering.problems):
            memory.forget()  # a file that was missing was never opened, so nothing shows that it has come
        pipe.send(replace(rendering, sources=sources))


def _render(request: Request, memory: LastingMemory, sources: dict[str, Stamp]) -> Rendering:
    kit = load_kit(request.spec, request.overrides)
    logbook = open_logbook(request.spec) if request.changed else None
    design = plan(kit, made=logbook.made if logbook else None, memory=memory)
    design = replace(design, problems=at_their_keys(design.problems, request.typed))
    if not (request.build and design.ok):
        return Rendering(page_of(design), headline(design), in_plain_words(design.problems, design))
    read = dict(sources)
    try:
        note = BuildNote(design, KINDS, len(logbook.record.entries) if logbook else None)
        results = write(design, usual_folder(design), witness=note)
        page = (results.folder / REPORT).read_text(encoding="utf-8") if results.ok else None
    finally:
        # What a build reads of its own folder is no source.
        sources.clear()
        sources |= read
    problems = in_plain_words((*design.problems, *at_their_keys(results.problems, request.typed)), design)
    return Rendering(page, headline(design), problems, folder=results.folder.resolve(), files=results.files)
