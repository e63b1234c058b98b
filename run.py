"""Runs gamefab from a clone, on a machine that has only Python and pip.

    python run.py build potion-poker      any gamefab command
    python run.py test                    the tests; further arguments go to pytest
    python run.py lint                    ruff, mypy and the import contract

The first run installs what it needs into .venv, beside this file. Where CadQuery is not made, as for
Python 3.15, all but the 3D files works: docs/limits.md lists the platforms.
"""

import compileall
import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PROGRAMS = HOME / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / "python"
OLDEST_PYTHON = (3, 11)


def set_up(extra: str) -> None:
    """Installs again only when the project's dependencies, or its folder, have changed."""
    wanted = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    done = HOME / f"installed-{extra or 'gamefab'}"
    if done.exists() and done.read_text(encoding="ascii") == wanted:
        return
    print(f"Installing into {HOME}. This takes a few minutes, once.", file=sys.stderr)
    if not list(PROGRAMS.glob("pip*")):
        venv.create(HOME, with_pip=True)
    project = f".[{extra}]" if extra else "."
    command = [
        PYTHON,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--prefer-binary",
        "--disable-pip-version-check",
        "--editable",
        project,
    ]
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; pip says why above. Mend that, and run this again.")
    compileall.compile_dir(ROOT / "fabrication", quiet=1)  # as pip does for all but an editable install
    done.write_text(wanted, encoding="ascii")


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("gamefab needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        set_up("test")
        return subprocess.call(
            [PYTHON, "-m", "pytest", "-n", "auto", "--maxprocesses=4", *arguments[1:]], cwd=ROOT
        )
    if arguments == ["lint"]:
        set_up("lint")
        checks = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
        return max([subprocess.call([PROGRAMS / name, *rest], cwd=ROOT) for name, *rest in checks])
    set_up("")
    return subprocess.call([PYTHON, "-m", "fabrication", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
