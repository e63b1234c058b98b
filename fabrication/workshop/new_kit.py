"""Copies a starter kit for a user to edit."""

import secrets
import shutil
from pathlib import Path

from fabrication.problems import BadInput, Problem, quoted, suggest
from fabrication.spec.starters import SPEC_NAME, starter_kits
from fabrication.workshop.atomic import write_through, writing


def copy_starter(name: str, folder: Path) -> list[str]:
    """The files that it copied. Raises BadInput, and overwrites nothing, if the folder has any of them."""
    starters = starter_kits()
    if name not in starters:
        raise BadInput(Problem("NAME", f"There is no starter kit {quoted(name)}.", suggest(name, starters)))
    source = starters[name].parent
    files = sorted(path.relative_to(source) for path in source.rglob("*") if path.is_file())
    # The spec goes last, so that a copy that is cut short is not taken for a kit.
    files.sort(key=lambda file: file.name == SPEC_NAME)
    draft = folder / f".{secrets.token_hex(6)}.part"
    with writing(folder):
        if there := [file.as_posix() for file in reversed(files) if (folder / file).exists()]:
            cause = f"The folder already has {', '.join(there[:3])}. Nothing was copied."
            raise BadInput(Problem(str(folder), cause, "Name a new folder."))
        try:
            for file in files:
                write_through(draft / file, (source / file).read_bytes())
            for file in files:
                (folder / file).parent.mkdir(parents=True, exist_ok=True)
                (draft / file).replace(folder / file)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return [file.as_posix() for file in files]
