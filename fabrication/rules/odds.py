"""Tables of odds."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import floor, log10
from typing import Any


@dataclass(frozen=True)
class OddsTable:
    """Cells are ready to show."""

    title: str
    headers: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""


@dataclass(frozen=True)
class Odds:
    """`tables` are for people, and `data` is the same as a JSON object."""

    tables: tuple[OddsTable, ...]
    data: Mapping[str, Any]


def percent(chance: float | Fraction, figures: int = 3) -> str:
    """`43.8%` or `0.00323%`. Only what is impossible shows as 0%, and only what is certain as 100%."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    share = float(chance) * 100
    decimals = max(0, figures - 1 - floor(log10(abs(share))))
    while round(share, decimals) == 100 and decimals < 6:
        decimals += 1
    return f"{share:.{decimals}f}%"


def one_in(chance: float | Fraction) -> str:
    """`1 in 2.3`, `1 in 30,940` or `never`."""
    if not chance:
        return "never"
    tries = 1 / float(chance)
    return f"1 in {tries:,.{1 if tries < 9.95 else 0}f}"
