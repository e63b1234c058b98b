"""Colours as people write them, as `#RRGGBB`."""

import re
from functools import lru_cache

from fabrication.problems import BadValue

_MIX = re.compile(r"(.+)\s([0-9]{1,3}(?:\.[0-9]+)?)\s*%\s*(\S*)")
_DARK = 0.55  # of white's brightness
_LONGEST = 120  # characters


@lru_cache(maxsize=4096)
def parse_colour(text: str) -> str | None:
    """None for `none` or an empty text. Raises BadValue."""
    text = text.strip().lower()
    if text in ("", "none"):
        return None
    if len(text) <= _LONGEST and (match := _MIX.fullmatch(text)) and float(match[2]) <= 100:
        first, second = parse_colour(match[1]), parse_colour(match[3] or "#fff")
        return first and second and mix(first, second, float(match[2]) / 100)
    if re.fullmatch("#[0-9a-f]{6}", text):
        return text.upper()
    if re.fullmatch("#[0-9a-f]{3}", text):
        return "#" + "".join(2 * digit for digit in text[1:]).upper()
    if text in ("white", "black"):
        return "#FFFFFF" if text == "white" else "#000000"
    from PIL.ImageColor import colormap, getrgb

    if (name := text.replace(" ", "")) not in colormap:
        raise BadValue("is not a colour", 'Write one such as "#1F5F5B", "navy", "navy 20%" or "none".')
    return "#{:02X}{:02X}{:02X}".format(*getrgb(name))


def mix(first: str, second: str, share: float) -> str:
    """So much of the first, and the rest of the second."""
    pairs = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(a * share + b * (1 - share)) for a, b in pairs).hex().upper()


@lru_cache(maxsize=4096)
def brightness(colour: str) -> float:
    red, green, blue = bytes.fromhex(colour[1:])
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def is_dark(colour: str) -> bool:
    return brightness(colour) < _DARK
