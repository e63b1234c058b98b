"""The list of the files that gamefab wrote into a folder. It touches no others."""

import hashlib
import json
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple

from fabrication.problems import BadInput, Problem

FORMAT = 1


class Written(NamedTuple):
    """`owner` is the kind of file, or the command that wrote it."""

    owner: str
    sha256: str


Ledger = dict[str, Written]


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def stays_inside(name: str) -> bool:
    """Whether a relative path names something inside its folder, on every system."""
    forms = (PurePosixPath(name), PureWindowsPath(name))
    return "\0" not in name and all(
        form.parts and not form.anchor and ".." not in form.parts for form in forms
    )


def read_ledger(path: Path) -> Ledger:
    """Empty if there is none. Raises BadInput if it is damaged, or from a later version."""
    try:
        stored = json.loads(path.read_bytes())
        ledger = {name: Written(*entry) for name, entry in stored["files"].items()}
        if stored["format"] == FORMAT and all(map(stays_inside, ledger)):
            return ledger
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        pass
    cause = "This list of the files that gamefab wrote is damaged, or comes from a later gamefab."
    raise BadInput(Problem(str(path), cause, "Write to another folder with -o, or delete this one."))


def ledger_bytes(ledger: Ledger) -> bytes:
    return json.dumps({"format": FORMAT, "files": dict(sorted(ledger.items()))}, indent=1).encode()
