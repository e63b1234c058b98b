"""Waits for a save."""

import os
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from fabrication.workshop.preview.render import Rendering, Request, Stamp, render, stamp

_POLL_SECONDS = 0.15
_MOST_NEIGHBOURS = 2000


def renderings(request: Request) -> Iterator[Rendering]:
    """One now, and another after each save of a file that the last one read, or might have."""
    while True:
        # A file that was missing or refused was never opened, so all that lie beside the spec are watched.
        neighbours = _neighbours(request.spec.parent)
        rendering = render(request)
        yield rendering
        while _is_current(rendering.sources) and _neighbours(request.spec.parent) == neighbours:
            time.sleep(_POLL_SECONDS)
        # An editor may save in several steps.
        time.sleep(_POLL_SECONDS)


def _is_current(sources: dict[str, Stamp]) -> bool:
    return all(stamp(path) == then for path, then in sources.items())


def _neighbours(folder: Path) -> dict[str, Stamp]:
    return {path: stamp(path) for path in islice(_files_in(folder), _MOST_NEIGHBOURS)}


def _files_in(folder: Path) -> Iterator[str]:
    for parent, folders, files in islice(os.walk(folder), _MOST_NEIGHBOURS):
        folders[:] = sorted(
            name for name in folders if name[0] != "." and name not in ("output", "__pycache__")
        )
        yield from (str(Path(parent, name)) for name in sorted(files) if name[0] not in ".~")
