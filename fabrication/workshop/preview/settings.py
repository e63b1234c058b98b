"""The keys of a spec that the page can change, and their values."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any, NamedTuple, get_args

from fabrication.spec.box import BoxSpec, Lid
from fabrication.spec.fields import Artwork, Section
from fabrication.spec.laser import LaserSpec
from fabrication.spec.names import shown_name
from fabrication.spec.printing import PAPERS, PrintSpec
from fabrication.spec.profiles import profile_names

# A field that takes a bare number, by the last word of its key, and the unit that a maker may type after it.
_UNITS = {"minutes": r"min(ute)?s?\.?", "sheets": r"sheets?"}
_LABELS = {"make": "Material"}


class Setting(NamedTuple):
    """`value` is as the spec has it, or else the default. `hint` stands in an empty field."""

    key: str
    label: str
    value: str
    choices: Sequence[str] = ()
    hint: str = ""


def value_at(data: Any, key: str) -> Any:
    """None if the spec does not give it."""
    return reduce(
        lambda table, word: table.get(word) if isinstance(table, dict) else None, key.split("."), data
    )


def without_unit(key: str, typed: str) -> str:
    """`15` for `15 min` in the field for minutes."""
    unit = _UNITS.get(key.rpartition(".")[2])
    number = re.fullmatch(rf"([\d.]+)\s*{unit}", typed.strip(), re.IGNORECASE) if unit else None
    return number[1] if number else typed.strip()


def label_of(key: str, data: dict[str, Any]) -> str:
    """For a key that has no field, as a remedy may set: `Artwork of Coins`."""
    table, _, word = key.rpartition(".")
    label, name = _LABELS.get(word, shown_name(word)), table.partition(".")[2]
    return f"{label} of {value_at(data, f'{table}.name') or shown_name(name)}" if name else label


def settings_of(data: dict[str, Any]) -> Iterator[Setting]:
    """`data` is a spec as it was read, and need not be valid."""

    def setting(
        key: str, label: str, model: type[Section] | None, choices: Sequence[str] = (), hint: str = ""
    ) -> Setting:
        value = value_at(data, key)
        if value is None and model:
            value = model.model_fields[key.rpartition(".")[2]].default
        text = "" if value is None else " x ".join(map(str, value)) if isinstance(value, list) else str(value)
        return Setting(key, label, text, list(dict.fromkeys([*choices, text])) if choices else (), hint)

    stocks = data["stock"] if isinstance(data.get("stock"), dict) else {}
    for name in stocks:
        of = f" of {shown_name(name).lower()}" if len(stocks) > 1 else ""
        yield setting(f"stock.{name}.thickness", f"Thickness{of}", None, hint="3.05 mm")
        yield setting(f"stock.{name}.sheets", f"Sheets{of}", None, hint="any number")
    if stocks:
        yield setting("laser.kerf", "Kerf", LaserSpec)
        yield setting("laser.profile", "Laser", LaserSpec, profile_names())
        yield setting("laser.artwork", "Artwork", LaserSpec, get_args(Artwork))
        yield setting("laser.minutes", "Minutes at the laser", None, hint="no limit")
    if isinstance(data.get("box"), dict) and not data["box"].get("bought"):
        yield setting("box.lid", "Lid", BoxSpec, get_args(Lid))
    yield setting("print.paper", "Paper", PrintSpec, list(PAPERS))
