"""Icons by name, from the icon fonts in QtAwesome: Material Design, and Font Awesome as `fa-NAME`."""

import json
from functools import cache, lru_cache

from fabrication.faces.drawing import Figure, Group, Role
from fabrication.faces.fonts import Font, open_font, package_folder
from fabrication.geometry import Bounds, Path, Transform, flatten_path, transform_path

_MATERIAL, _AWESOME = "materialdesignicons6", "fontawesome6-solid"
_AWESOME_PREFIX = "fa-"


def has_icon(name: str) -> bool:
    family, short = _family_of(name)
    return short in _family(family)[1]


def icon_names() -> list[str]:
    return [*_family(_MATERIAL)[1], *(_AWESOME_PREFIX + name for name in _family(_AWESOME)[1])]


def icon(name: str, frame: Bounds, colour: str = "#000000", role: Role = "mark") -> Group:
    """The icon in the middle of the largest square in the frame. Raises KeyError for an unknown name."""
    side = min(frame.width, frame.height)
    return Group(_figure(name, colour, role), Transform(side, 0.0, 0.0, side, *frame.centre))


@lru_cache(maxsize=4096)
def _figure(name: str, colour: str, role: Role) -> tuple[Figure]:
    return (Figure(_outline(name), fill=colour, role=role),)


@cache
def _outline(name: str) -> Path:
    """Centred on the origin, with a longer side of 1."""
    family, short = _family_of(name)
    font, codes = _family(family)
    path = font.outline(chr(int(codes[short], 16)))
    if not path:
        return path
    ink = Bounds.around(point for contour in flatten_path(path, 0.01) for point in contour.points)
    x, y = ink.centre
    return transform_path(path, Transform.move(-x, -y).then(Transform.scale(1 / max(ink.width, ink.height))))


def _family_of(name: str) -> tuple[str, str]:
    short = name.removeprefix(_AWESOME_PREFIX)
    return _MATERIAL if short == name else _AWESOME, short


@cache
def _family(family: str) -> tuple[Font, dict[str, str]]:
    folder = package_folder("qtawesome") / "fonts"
    names = max(folder.glob(f"{family}-webfont-charmap*.json"))
    return open_font(max(folder.glob(f"{family}-webfont*.ttf"))), json.loads(names.read_bytes())
