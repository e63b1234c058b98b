"""PNG, JPEG and SVG art, fitted or cropped to its box."""

from dataclasses import replace

from fabrication.faces.colours import parse_colour
from fabrication.faces.drawing import Group, Item
from fabrication.faces.kinds.art import Art, draw_icon, is_file_name, read_art, recoloured
from fabrication.faces.kinds.icon import squares_in
from fabrication.faces.kinds.shapes import box_path, role_of
from fabrication.faces.layout.element import Kind, Placed
from fabrication.faces.layout.keys import ALIGN, BEFORE, INK, VALIGN
from fabrication.faces.layout.scope import Fault
from fabrication.faces.layout.values import Key
from fabrication.faces.surface import BLEED, inset
from fabrication.geometry import Bounds, Transform
from fabrication.problems import BadValue, quoted
from fabrication.spec.lengths import INCH

LOWEST_RESOLUTION = 150  # dpi; pixels show at arm's length below it


def _draw(part: Placed) -> list[Item]:
    name, frame = (part["picture"] or "").strip(), part.frame
    if not name or (role_of(part, "mark") is None and not part.has("fill")):
        return []
    name = part.element.icons.get(name, name)
    if not is_file_name(name):
        square = squares_in(frame, 1, part["align"], 0.0)[0]
        return [draw_icon(part, name.strip(":"), square, part["colour"] or INK)]
    art, crop = read_art(part, name), part["fit"] == "crop"
    if part.has("recolour"):
        art = replace(art, items=recoloured(art.items, _colours(part["recolour"])))
    scale = (max if crop else min)(frame.width / art.page.width, frame.height / art.page.height)
    width, height = scale * art.page.width, scale * art.page.height
    left = frame.left + (frame.width - width) * BEFORE[part["align"]]
    top = frame.top - (frame.height - height) * BEFORE[part["valign"]]
    box = Bounds(left, top - height, left + width, top)
    if art.raster and INCH / scale < LOWEST_RESOLUTION - 0.5:
        cause = f"{name} is only {INCH / scale:.0f} dpi at this size, and will look blurred."
        wanted = " x ".join(f"{side / INCH * 2 * LOWEST_RESOLUTION:.0f}" for side in (width, height))
        part.report(cause, f"Use one of about {wanted} pixels.", "warning")
    if not crop:
        return [art.over(box) if art.raster else Group((art.over(box),), clip=box_path(box))]
    bled = frame if part.canvas.on_wood or part.transform != Transform() else part.canvas.surface.bled(frame)
    return [Group((*_mirrored_edges(art, box, bled), art.over(box)), clip=box_path(bled))]


def _mirrored_edges(art: Art, box: Bounds, bled: Bounds) -> list[Item]:
    """Bleed for a picture that has none: its own reflection, so that the crop stays as it was asked for."""
    tucked = inset(box, BLEED / 100)  # or a seam would show
    bleeds = [out * (far - near) > 1e-6 for out, far, near in zip((-1, -1, 1, 1), bled, box, strict=True)]
    across, up = (
        [*((-1.0, 2 * tucked[side]) for side in sides if bleeds[side]), (1.0, 0.0)]
        for sides in ((0, 2), (1, 3))
    )
    mirrors = [Transform(a, 0, 0, d, e, f) for a, e in across for d, f in up]
    return [Group((art.over(box),), mirror) for mirror in mirrors[:-1]]


def _colours(written: dict[str, str]) -> dict[str | None, str | None]:
    try:
        return {parse_colour(old): parse_colour(new) for old, new in written.items() if new}
    except BadValue as bad:
        raise Fault(f"Something in its recolour, {quoted(written)}, {bad.fault}.", bad.remedy) from None


PICTURE = Kind(
    "picture",
    {
        "picture": Key("text"),
        "fit": Key(("fit", "crop"), "fit"),
        "align": ALIGN,
        "valign": VALIGN,
        "colour": Key("colour", INK),
        "recolour": Key("text", form="map"),
    },
    _draw,
)
