"""Notices a save."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from fabrication.components.memory import Stamp, stamp
from fabrication.workshop.logbook.files import HIDDEN, RECORD_NAME

_MOST_NEIGHBOURS = 2000


def saved(sources: dict[str, Stamp]) -> list[str]:
    return [path for path, then in sources.items() if stamp(path) != then]


def neighbours(folder: Path) -> dict[str, Stamp]:
    """The files in and below a folder, but for results and hidden ones."""
    return {path: stamp(path) for path in islice(_files_in(folder), _MOST_NEIGHBOURS)}


def records(folder: Path) -> dict[str, Stamp]:
    """What was made, and the notes of what was built."""
    paths = [*folder.glob(f"*{RECORD_NAME}"), *folder.glob(f"{HIDDEN}/*build.json")]
    return {str(path): stamp(str(path)) for path in paths}


def _files_in(folder: Path) -> Iterator[str]:
    for parent, folders, files in islice(os.walk(folder), _MOST_NEIGHBOURS):
        folders[:] = sorted(
            name for name in folders if name[0] != "." and name not in ("output", "__pycache__")
        )
        yield from (str(Path(parent, name)) for name in sorted(files) if name[0] not in ".~")
