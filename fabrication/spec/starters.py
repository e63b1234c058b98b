"""Finds the spec that a user means: a file, a folder, or a starter kit."""

from pathlib import Path

from fabrication.problems import BadInput, Problem, quoted, suggest
from fabrication.resources import TEMPLATES

SPEC_NAME = "game.toml"


def starter_kits() -> dict[str, Path]:
    """The spec of each starter kit, by name."""
    return {spec.parent.name: spec for spec in sorted(TEMPLATES.glob(f"*/{SPEC_NAME}"))}


def is_starter(spec: Path) -> bool:
    return spec.resolve().is_relative_to(TEMPLATES.resolve())


def slug_of(spec: Path) -> str:
    """What a kit's results are named after."""
    return (spec.resolve().parent.name if spec.name == SPEC_NAME else spec.stem).strip(". ") or "kit"


def find_spec(kit: str | Path) -> Path:
    """A user's own file or folder wins over a starter kit of the same name."""
    path, starters = Path(kit), starter_kits()
    try:
        if path.is_file():
            return path
        if (path / SPEC_NAME).is_file():
            return path / SPEC_NAME
        is_folder = path.is_dir()
    except OSError as error:
        raise BadInput(
            Problem("KIT", f"{quoted(str(kit))} cannot be read: {error.strerror}.", "Check its name.")
        ) from None
    if str(kit) in starters:
        return starters[str(kit)]
    if is_folder:
        remedy = f"Name a kit ({', '.join(starters)}), or start your own with: gamefab new blank my-game"
        raise BadInput(Problem(str(kit), f"There is no {SPEC_NAME} in {path.resolve()}.", remedy))
    cause = f"{quoted(str(kit))} is neither a spec file, nor a folder, nor a starter kit."
    raise BadInput(Problem("KIT", cause, suggest(str(kit), starters)))
