"""The file format of `made.json`, and of the note that a build leaves for `gamefab made`."""

import json
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from fabrication import limits
from fabrication.problems import BadInput, Problem

FORMAT = 1

_Number = Annotated[float, Field(ge=-2 * limits.LENGTH_MM, le=2 * limits.LENGTH_MM)]
_Side = Annotated[float, Field(gt=0, le=limits.LENGTH_MM)]
# Each corner is x, y and the bulge of the edge that leaves it, in millimetres on the sheet.
Outline = Annotated[tuple[tuple[_Number, _Number, _Number], ...], Field(min_length=2)]


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class StoredPiece(_Stored):
    id: str
    name: str
    fingerprint: str


class StoredPart(StoredPiece):
    outline: Outline


class StoredBox(_Stored):
    """The box that some of a sheet's parts belong to."""

    inside: tuple[_Side, _Side, _Side]
    thickness: _Side
    dividers: Literal["wood", "trays", "none"]
    rows: tuple[tuple[_Side, Annotated[tuple[_Side, ...], Field(min_length=1)]], ...]
    divider_height: _Side | None


class StoredSheet(_Stored):
    """One run of the laser. `job` tells it from every other. A sheet that is `put_back` was cut before."""

    name: str
    job: str
    stock: str
    size: tuple[_Side, _Side]
    source: str
    kerf: _Number
    put_back: bool
    keep_out: tuple[Outline, ...]
    box: StoredBox | None
    pieces: tuple[StoredPart, ...] = Field(min_length=1)


class StoredPrint(_Stored):
    """A deck, the rulebook, a tray or a kind of cup."""

    name: str
    job: str
    pieces: tuple[StoredPiece, ...]


class Entry(_Stored):
    """What one `gamefab made` recorded."""

    date: str
    sheets: tuple[StoredSheet, ...] = ()
    prints: tuple[StoredPrint, ...] = ()
    spoiled: tuple[StoredPiece, ...] = ()

    @property
    def jobs(self) -> tuple[StoredSheet | StoredPrint, ...]:
        return (*self.sheets, *self.prints)


class Record(_Stored):
    format: Literal[1]
    entries: tuple[Entry, ...]


class LastBuild(_Stored):
    format: Literal[1]
    spec: str
    sheets: tuple[StoredSheet, ...]
    prints: tuple[StoredPrint, ...]


Stored = TypeVar("Stored", Record, LastBuild)


def read_stored(model: type[Stored], path: Path, remedy: str) -> Stored:
    """Raises BadInput, with this remedy, if the file is damaged."""
    data, where = limits.read_bytes(path, limits.RECORD_BYTES), path.name
    try:
        values = json.loads(data)
        version = values.get("format") if isinstance(values, dict) else None
        if isinstance(version, int) and version > FORMAT:
            cause = (
                f"It has format {version}, and this gamefab reads up to format {FORMAT}. It is left as it is."
            )
            raise BadInput(Problem(where, cause, "Upgrade gamefab."))
        return model.model_validate(values)
    except ValidationError as failure:
        error = failure.errors()[0]
        fault = f"{'.'.join(map(str, error['loc'])) or 'its content'} is wrong ({error['msg']})"
    except json.JSONDecodeError as error:
        where, fault = f"{where}:{error.lineno}", f"it is not JSON ({error.msg})"
    except (ValueError, RecursionError):
        fault = "it is not JSON text"
    raise BadInput(Problem(where, f"The file is damaged: {fault}. It is left as it is.", remedy))


def stored_bytes(stored: Record | LastBuild) -> bytes:
    return (_laid_out(stored.model_dump(), "") + "\n").encode()


def _laid_out(value: object, indent: str) -> str:
    """JSON with a piece or a box on one line."""
    inner = indent + "  "
    if isinstance(value, dict) and not {"fingerprint", "inside"} & value.keys():
        lines, brackets = [f'"{key}": {_laid_out(member, inner)}' for key, member in value.items()], "{}"
    elif isinstance(value, tuple) and value and isinstance(value[0], dict):
        lines, brackets = [_laid_out(member, inner) for member in value], "[]"
    else:
        return json.dumps(value, ensure_ascii=False)
    return f"{brackets[0]}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{brackets[1]}"
