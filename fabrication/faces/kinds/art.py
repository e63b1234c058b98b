"""Icons and picture files by name, each read once for a deck."""

from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path
from warnings import catch_warnings, simplefilter

from fabrication import limits
from fabrication.faces.colours import brightness, is_dark
from fabrication.faces.drawing import Figure, Group, Item, Picture, Role
from fabrication.faces.icons import has_icon, icon, icon_names
from fabrication.faces.kinds.shapes import role_of
from fabrication.faces.layout.element import Placed
from fabrication.faces.layout.scope import Fault
from fabrication.geometry import Bounds, Transform, flatten_path
from fabrication.problems import BadInput, Problem, quoted, suggest

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".svg")
OTHER_SUFFIXES = (".gif", ".webp", ".bmp", ".tif", ".tiff", ".heic", ".psd", ".pdf")
SMALLEST_ENGRAVED_ICON = 2.5  # mm

_WHITE = 0.97  # of white's brightness
_HAIRLINE = 0.001  # of a drawing's width
_ORIENTATION = 0x0112  # the EXIF tag
# What sets a unit square upright, for each EXIF orientation.
_UPRIGHT = {
    2: Transform(-1, 0, 0, 1, 1, 0),
    3: Transform(-1, 0, 0, -1, 1, 1),
    4: Transform(1, 0, 0, -1, 0, 1),
    5: Transform(0, -1, -1, 0, 1, 1),
    6: Transform(0, -1, 1, 0, 0, 1),
    7: Transform(0, 1, 1, 0, 0, 0),
    8: Transform(0, 1, -1, 0, 1, 0),
}


@dataclass(frozen=True, eq=False)
class Art:
    """A picture in its own units, which are pixels if it is a `raster`."""

    items: tuple[Item, ...]
    page: Bounds
    raster: bool = False
    problems: tuple[Problem, ...] = ()

    def over(self, box: Bounds) -> Group:
        scale = Transform.scale(box.width / self.page.width, box.height / self.page.height)
        home = Transform.move(-self.page.left, -self.page.bottom)
        return Group(self.items, home.then(scale).then(Transform.move(box.left, box.bottom)))


def is_file_name(text: str) -> bool:
    return text.strip().lower().endswith(PICTURE_SUFFIXES + OTHER_SUFFIXES) and "\n" not in text


def draw_icon(part: Placed, name: str, box: Bounds, colour: str) -> Item:
    """An icon, one of the layout's own, or a picture file, in the largest square in the box."""
    name = part.element.icons.get(name, name)
    if is_file_name(name):
        art = read_art(part, name)
        scale = min(box.width / art.page.width, box.height / art.page.height)
        (x, y), (own_x, own_y) = box.centre, art.page.centre
        centred = Group(art.items, Transform.move(-own_x, -own_y))
        return Group((centred,), Transform(scale, 0, 0, scale, x, y))
    if not has_icon(name):
        nearest = suggest(name, [*part.element.icons, *icon_names()])
        remedy = f"{nearest} To search the icons, run gamefab layouts --icons WORD."
        raise Fault(f"{quoted(name)} is neither an icon nor a PNG, JPEG or SVG file.", remedy)
    if part.canvas.on_wood and (side := min(box.width, box.height)) < SMALLEST_ENGRAVED_ICON:
        cause = (
            f"The icon {name} is {side:.1f} mm high, too small to engrave well (see {part.element.where})."
        )
        part.report(cause, f"Make it {SMALLEST_ENGRAVED_ICON} mm or more.", "warning")
    return icon(name, box, colour, "mark" if part.has("fill") else role_of(part, "mark") or "mark")


def read_art(part: Placed, name: str) -> Art:
    """Raises Fault."""
    files, key = part.canvas.files, (name, part.element.folder)
    if key not in files:
        try:
            path = _find(name, (*part.canvas.folders, part.element.folder))
            files[key] = load_art(path)
        except BadInput as bad:
            files[key] = Fault(f"{name} cannot be used: {bad.problems[0].cause}", bad.problems[0].remedy)
        except Fault as fault:
            files[key] = fault
        else:
            part.canvas.reports += [(part.canvas.subject, problem) for problem in files[key].problems]
    if isinstance(files[key], Fault):
        raise Fault(files[key].cause, files[key].remedy)
    return files[key]


def load_art(path: Path) -> Art:
    """Raises Fault or BadInput."""
    return _vector(path) if path.suffix.lower() == ".svg" else _raster(path)


def recoloured(items: tuple[Item, ...], colours: dict[str | None, str | None]) -> tuple[Item, ...]:
    def changed(item: Item) -> Item:
        if isinstance(item, Figure):
            fill, stroke = colours.get(item.fill, item.fill), colours.get(item.stroke, item.stroke)
            return replace(item, fill=fill, stroke=stroke, role=_role(fill, stroke))
        return replace(item, items=recoloured(item.items, colours)) if isinstance(item, Group) else item

    return tuple(map(changed, items))


def _find(name: str, folders: tuple[Path, ...]) -> Path:
    if "://" in name:
        raise Fault(f"The picture {quoted(name)} is an address.", "Download it, and give the file's name.")
    paths = [folder / name.strip().replace("\\", "/") for folder in folders]
    try:
        for path in paths:
            if path.is_file():
                return path
        beside = sorted(path.name for path in paths[0].parent.iterdir() if is_file_name(path.name))
    except (OSError, ValueError):
        beside = []
    remedy = f"{suggest(paths[0].name, beside, 0)} Paths are relative to the spec, the table or the layout."
    raise Fault(f"The picture {quoted(name)} does not exist.", remedy)


def _raster(path: Path) -> Art:
    from PIL import Image

    data = limits.read_bytes(path, limits.PICTURE_BYTES)
    too_large = Fault(f"{path.name} has over {limits.PICTURE_PIXELS:,} pixels.", "Scale it down.")
    try:
        with catch_warnings():
            simplefilter("ignore")
            with Image.open(BytesIO(data), formats=("PNG", "JPEG")) as image:
                width, height = image.size
                if width * height > limits.PICTURE_PIXELS:
                    raise too_large
                # Reading it all finds a file that is cut short, before a writer does.
                image.draft(None, (1, 1))
                image.load()
                upright = _UPRIGHT.get(image.getexif().get(_ORIENTATION, 1), Transform())
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise Fault(
            f"{path.name} is not a whole PNG or JPEG picture.", "Save it again as PNG or JPEG."
        ) from None
    width, height = (height, width) if upright.b else (width, height)
    picture = Group((Picture(path, Bounds(0, 0, 1, 1)),), upright.then(Transform.scale(width, height)))
    return Art((picture,), Bounds(0, 0, width, height), raster=True)


def _vector(path: Path) -> Art:
    from fabrication.drawings.svg import read_svg

    artwork = read_svg(path)
    problems = list(artwork.unread)
    if artwork.texts:
        cause = f"The text {quoted(artwork.texts[0].text)} is in a font, and cannot be drawn."
        problems.append(
            Problem(artwork.texts[0].where, cause, "Convert it to paths and save the file again.")
        )
    page = artwork.page
    if page is None:
        points = [
            point for each in artwork.paths for line in flatten_path(each.path, 0.1) for point in line.points
        ]
        page = Bounds.around(points) if points else None
    if page is None or min(page.width, page.height) <= 0:
        raise Fault(f"{path.name} has nothing to draw.", "Check that it is the right file.")
    items: list[Item] = []
    for each in artwork.paths:
        width = each.stroke_width or _HAIRLINE * page.width
        item: Item = Figure(
            each.path, each.fill, each.stroke, width, each.even_odd, _role(each.fill, each.stroke)
        )
        for clip in each.clips:
            item = Group((item,), clip=clip)
        items.append(item)
    return Art(tuple(items), page, problems=tuple(problems))


def _role(fill: str | None, stroke: str | None) -> Role:
    if fill and is_dark(fill):
        return "solid"
    return "outline" if fill and not stroke and brightness(fill) < _WHITE else "area"
