"""Sums of numbers and lengths, such as `100% - 2 * 3 mm`."""

import math
import re
from collections.abc import Callable, Mapping

from fabrication import limits
from fabrication.problems import BadValue
from fabrication.spec.lengths import UNITS

_TOKEN = re.compile(
    r"\s*(?:([0-9]+\.?[0-9]*(?:e-?[0-9]+)?|\.[0-9]+)\s*(%[whs]?|mm|cm|in\b|pt)?|(min|max|floor|mod|[-+*/(),]))"
)
_FUNCTIONS: dict[str, Callable[[list[float]], float]] = {
    "min": min,
    "max": max,
    "floor": lambda terms: math.floor(terms[0]),
    "mod": lambda terms: terms[0] % terms[1],
}
_LONGEST_SUM = 200  # characters, which also limits how deeply brackets nest
_LARGEST_NUMBER = 1e9


def number_of(text: str) -> float:
    """Raises BadValue."""
    fault = BadValue("is not a number", "Write one such as 3 or 2.5.")
    return _evaluate(text, {}, fault, _LARGEST_NUMBER)


def length_of(text: str, bare: float, whole: float, width: float, height: float) -> float:
    """In millimetres. `bare` is the length of a bare 1, and `whole` that of 100%. Raises BadValue."""
    shares = {"%": whole, "%w": width, "%h": height, "%s": min(width, height)}
    # Everything is reckoned in bare units, so that a factor needs no unit of its own.
    units = {unit: size / bare for unit, size in (UNITS | {u: s / 100 for u, s in shares.items()}).items()}
    fault = BadValue("is not a length", 'Write one such as 4, "3 mm", "50%" or "100% - 6".')
    return bare * _evaluate(text, units, fault, 10 * limits.LENGTH_MM / bare)


def _evaluate(text: str, units: Mapping[str, float], fault: BadValue, largest: float) -> float:
    text = text.strip().replace("−", "-")
    if len(text) > _LONGEST_SUM or _TOKEN.sub("", text):
        raise fault
    try:
        tokens: list[float | str] = [
            sign or float(number) * (units[unit] if unit else 1)
            for number, unit, sign in _TOKEN.findall(text)
        ]
        tokens = ["end", *reversed(tokens)]
        value = _sum(tokens)
    except ZeroDivisionError:
        raise BadValue("divides by zero", "Check the sum and the cells in it.") from None
    except (LookupError, ValueError, OverflowError):
        raise fault from None
    if tokens != ["end"]:
        raise fault
    if not abs(value) <= largest:
        raise BadValue("is far too large", "Check the number and its unit.")
    return value


def _sum(tokens: list[float | str]) -> float:
    value = _product(tokens)
    while tokens[-1] in ("+", "-"):
        value += _product(tokens) if tokens.pop() == "+" else -_product(tokens)
    return value


def _product(tokens: list[float | str]) -> float:
    value = _factor(tokens)
    while tokens[-1] in ("*", "/"):
        value = value * _factor(tokens) if tokens.pop() == "*" else value / _factor(tokens)
    return value


def _factor(tokens: list[float | str]) -> float:
    token = tokens.pop()
    if not isinstance(token, str):
        return token
    if token in ("+", "-"):
        return _factor(tokens) if token == "+" else -_factor(tokens)
    if (tokens.pop() if token in _FUNCTIONS else token) != "(":
        raise ValueError(token)
    terms = [_sum(tokens)]
    while tokens[-1] == "," and token in _FUNCTIONS:
        tokens.pop()
        terms.append(_sum(tokens))
    if tokens.pop() != ")":
        raise ValueError(token)
    return _FUNCTIONS[token](terms) if token in _FUNCTIONS else terms[0]
