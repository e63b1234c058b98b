"""Loads a kit: its spec, changed by any overrides, and its tables."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from fabrication.problems import BadInput, Problem
from fabrication.spec.document import COMPONENT_SECTIONS, FACED_SECTIONS, FORMAT, TABLE_SECTIONS, Spec
from fabrication.spec.kit import Kit
from fabrication.spec.lengths import UNITS
from fabrication.spec.overrides import apply_overrides
from fabrication.spec.pieces import TableSpec
from fabrication.spec.places import Places
from fabrication.spec.references import check_references, entries
from fabrication.spec.starters import find_spec, slug_of
from fabrication.spec.storage import BoughtSpec
from fabrication.spec.table import Row, Table
from fabrication.spec.tables import ReadOptions, read_table
from fabrication.spec.toml import read_toml
from fabrication.spec.validation import validate


def load_kit(kit: str | Path = ".", overrides: Sequence[str] = ()) -> Kit:
    """Loads a spec file, a folder that holds `game.toml`, or a starter kit by its name.

    Each override is `key=value`, as for `--set`. Raises BadInput with every problem that it finds.
    """
    path = find_spec(kit)
    data, places = read_toml(path)
    places, problems = apply_overrides(data, places, overrides)
    return _kit(data, places, problems, slug_of(path), path)


def make_kit(data: dict[str, Any], options: Mapping[str, str], slug: str) -> Kit:
    """A kit from a command's options. `options` maps a dotted key to the option that gave it."""
    places = Places(slug, {tuple(key.split(".")): option for key, option in options.items()})
    return _kit({"format": FORMAT, "name": slug, **data}, places, [], slug, None)


def _kit(data: dict[str, Any], places: Places, problems: list[Problem], slug: str, path: Path | None) -> Kit:
    folder = path.parent if path else Path()
    if isinstance(data.get("format"), int) and data["format"] > FORMAT:
        cause = f"The spec has format {data['format']}, and this gamefab reads up to format {FORMAT}."
        raise BadInput(Problem(places.of(["format"]), cause, "Upgrade gamefab."))
    units = data["units"] if data.get("units") in tuple(UNITS) else None
    try:
        spec = validate(Spec, data, places, folder=folder, units=units)
    except BadInput as bad:
        problems += bad.problems
    problems += check_references(data, places)
    tables = _read_tables(data, places, folder, problems, from_flags=path is None)
    if problems:
        raise BadInput(*sorted(problems, key=lambda problem: _line(problem, places.source)))
    for group in FACED_SECTIONS:
        for name, piece in getattr(spec, group).items():
            if piece.data is None and piece.table is None:
                count = 1 if piece.count is None else piece.count
                row = Row({"name": piece.label}, places.of((group, name)), count)
                tables[f"{group}.{name}"] = Table(places.source, {"name": "name"}, (row,), {"name": "name"})
    return Kit(spec, slug, folder, places, tables, _values(spec, tables), path)


def _read_tables(
    data: dict[str, Any], places: Places, folder: Path, problems: list[Problem], *, from_flags: bool
) -> dict[str, Table]:
    """Reads each table whose own keys are right, whatever is wrong elsewhere, and adds to the problems."""
    tables = {}
    for group, name, keys in entries(data, *TABLE_SECTIONS, "tables"):
        own = {key: value for key, value in keys.items() if key in TableSpec.model_fields}
        try:
            source = validate(TableSpec, own, places, folder=folder, prefix=(group, name))
            if source.data:
                tables[f"{group}.{name}"] = read_table(
                    source.data,
                    _read_options(source, from_flags=from_flags),
                    where=places.of((group, name, "data")),
                    pieces=group != "tables",
                )
            elif group == "tables" and not keys:
                raise BadInput(
                    Problem(places.of((group, name)), f"tables.{name}.data is missing.", "Name a file.")
                )
        except BadInput as bad:
            problems += bad.problems
    return tables


def _read_options(source: TableSpec, *, from_flags: bool) -> ReadOptions:
    return ReadOptions(
        columns={str(role): header for role, header in source.columns.items()},
        sheets=(source.sheet,) if isinstance(source.sheet, str) else source.sheet or (),
        all_sheets=source.all_sheets,
        visible_only=source.visible_only,
        no_header=source.no_header,
        encoding=source.encoding,
        formatting=source.formatting,
        given_as="flags" if from_flags else "keys",
    )


def _values(spec: Spec, tables: Mapping[str, Table]) -> dict[str, str]:
    values = {"name": spec.name} | {
        f"{component}.count": str(table.count) for component, table in tables.items()
    }
    if spec.players:
        fewest, most = spec.players
        values["players"] = str(most) if fewest == most else f"{fewest} to {most}"
        values |= {"players.fewest": str(fewest), "players.most": str(most)}
    for section in sorted(COMPONENT_SECTIONS.keys() - FACED_SECTIONS):
        for name, component in getattr(spec, section).items():
            is_listed = isinstance(component, BoughtSpec) and component.data
            if not is_listed and (count := component.count_of(name)) is not None:
                values[f"{section}.{name}.count"] = str(count)
    return values


def _line(problem: Problem, source: str) -> tuple[bool, int]:
    """Sorts the spec's own problems first, by line."""
    match = re.fullmatch(rf"{re.escape(source)}(?::(\d+))?", problem.where)
    return match is None, int(match[1] or 0) if match else 0
