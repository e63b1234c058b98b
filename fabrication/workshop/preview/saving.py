"""Writes changed keys into a spec, and leaves the rest of the file as it is."""

import json
import tomllib
from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any

import tomlkit

from fabrication import limits
from fabrication.problems import BadInput, Problem
from fabrication.spec.overrides import apply_overrides
from fabrication.spec.toml import read_toml
from fabrication.workshop.atomic import write_file
from fabrication.workshop.preview.settings import value_at


def save_keys(spec: Path, changes: Mapping[str, str], seen: Mapping[str, Any]) -> None:
    """`changes` are as for `--set`. `seen` has what the file held for each key when it was changed.

    Raises BadInput, and leaves the file alone, if somebody has edited one of those keys since.
    """
    before = limits.read_bytes(spec, limits.SPEC_BYTES)
    data, places = read_toml(spec)
    wanted = deepcopy(data)
    apply_overrides(wanted, places, [f"{key}={value}" for key, value in changes.items()])
    if edited := [key for key in changes if value_at(data, key) not in (seen[key], value_at(wanted, key))]:
        cause = f"{edited[0]} has been edited in the file since you changed it here. Nothing was saved."
        raise BadInput(
            Problem(places.of(edited[0].split(".")), cause, "Press Undo all, and change it again.")
        )
    encoding = json.detect_encoding(before)
    text = before.decode(encoding)
    document = tomlkit.parse(text.replace("\r\n", "\n").replace("\r", "\n"))
    for key in changes:
        _put(document, key.split("."), value_at(wanted, key))
    written = tomlkit.dumps(document)
    if _without_empty(tomllib.loads(written)) != _without_empty(wanted):
        cause = "The file is laid out in a way that cannot be edited safely from here. Nothing was saved."
        raise BadInput(Problem(spec.name, cause, "Make the change in your editor."))
    after = (written.replace("\n", "\r\n") if "\r\n" in text else written).encode(encoding)
    write_file(spec.resolve(), after, replacing=before)


def _put(table: Any, path: list[str], value: Any) -> None:
    """None takes the key out."""
    word, *rest = path
    if rest:
        if value is not None or word in table:
            _put(table.setdefault(word, {}), rest, value)
    elif value is None:
        table.pop(word, None)
    else:
        table[word] = value


def _without_empty(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    return {key: kept for key, value in data.items() if (kept := _without_empty(value)) != {}}
