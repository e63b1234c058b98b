"""Icons and picture files by name, each read once for a deck."""

from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from fabrication.faces.art import Art
from fabrication.faces.colours import BLACK, WHITE, is_dark
from fabrication.faces.contrast import may_vanish, unseen_art
from fabrication.faces.drawing import Drawing, Group, Item
from fabrication.faces.fonts import Typeface
from fabrication.faces.icons import has_icon, icon, icon_names
from fabrication.faces.kinds.shapes import role_of
from fabrication.faces.layout.canvas import Canvas
from fabrication.faces.layout.element import Placed
from fabrication.faces.layout.scope import Fault
from fabrication.faces.treatments import AS_DRAWN, Treatment, with_kit_colours
from fabrication.geometry import Bounds, Transform
from fabrication.problems import BadInput, quoted, quoted_file, suggest
from fabrication.spec.kit import Kit

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".svg")
OTHER_SUFFIXES = (".gif", ".webp", ".bmp", ".tif", ".tiff", ".heic", ".psd", ".pdf")
SMALLEST_ENGRAVED_ICON = 2.5  # mm


def is_file_name(text: str) -> bool:
    return text.strip().lower().endswith(PICTURE_SUFFIXES + OTHER_SUFFIXES) and "\n" not in text


def draw_icon(placed: Placed, name: str, box: Bounds, colour: str) -> Item:
    """An icon, one of the layout's own, or a picture file, in the largest square in the box."""
    name = placed.element.icons.get(name, name)
    if is_file_name(name):
        art = _icon_art(placed, name, colour)
        scale = min(box.width / art.page.width, box.height / art.page.height)
        (x, y), (own_x, own_y) = box.centre, art.page.centre
        centred = Group(art.items, Transform.move(-own_x, -own_y))
        return Group((centred,), Transform(scale, 0, 0, scale, x, y))
    if not has_icon(name):
        if file := with_its_suffix(name, (*placed.canvas.folders, placed.element.folder)):
            nearest = f"Did you mean {quoted_file(file)}?"
        else:
            nearest = suggest(name, [*placed.element.icons, *icon_names()])
        remedy = f"{nearest} To search the icons, run gamefab layouts --icons WORD."
        raise Fault(f"{quoted(name)} is neither an icon nor a PNG, JPEG or SVG file.", remedy)
    if placed.canvas.on_wood and (side := min(box.width, box.height)) < SMALLEST_ENGRAVED_ICON:
        cause = (
            f"The icon {name} is {side:.1f} mm high, too small to engrave well (see {placed.element.where})."
        )
        placed.report(cause, f"Make it {SMALLEST_ENGRAVED_ICON} mm or more.", "warning")
    return icon(name, box, colour, "mark" if placed.has("fill") else role_of(placed, "mark") or "mark")


def _icon_art(placed: Placed, name: str, colour: str) -> Art:
    """A black or white SVG takes an icon element's colour. Elsewhere, a black one follows light text."""
    art, is_icon_part = read_art(placed, name), placed.element.kind.name == "icon"
    treatment = Treatment(invert=placed["invert"], tint=placed["tint"]) if is_icon_part else AS_DRAWN
    treatment = with_kit_colours(treatment, placed.scope.kit, name, colour)
    if treatment == AS_DRAWN and not art.raster and art.colours != (colour,):
        if is_icon_part and placed.has("colour"):
            follows = art.colours in ((BLACK,), (WHITE,))
        else:
            follows = art.colours == (BLACK,) and not is_dark(colour) and not placed.canvas.on_wood
        treatment = Treatment(tint=colour) if follows else AS_DRAWN
    return read_art(placed, name, treatment)


def read_art(placed: Placed, name: str, treatment: Treatment = AS_DRAWN) -> Art:
    """Raises Fault."""
    canvas, key = placed.canvas, (name, placed.element.folder, treatment)
    if key not in canvas.files:
        art = _read(placed, name) if treatment == AS_DRAWN else treatment.applied(read_art(placed, name))
        canvas.files[key] = art
        if isinstance(art, Art) and may_vanish(art, on_wood=canvas.on_wood):
            canvas.faint_art[id(art.items)] = art
    if isinstance(found := canvas.files[key], Fault):
        raise Fault(found.cause, found.remedy)
    return found


def load_art(path: Path, typefaces: Iterable[Typeface] = (), *, on_wood: bool = False) -> Art:
    """The typefaces serve an SVG's text. Raises BadInput."""
    from fabrication.faces.art_files import art_of_file  # a deck with no picture starts without Pillow

    return art_of_file(path, typefaces, on_wood=on_wood)


def check_art_shows(face: Drawing, canvas: Canvas, kit: Kit) -> None:
    for art in unseen_art(face, canvas.faint_art, on_wood=canvas.on_wood) if canvas.faint_art else ():
        if not art.colours:
            canvas.report(f"{art.name} has nothing to draw.", "Check that it is the right file.", "warning")
            continue
        cause = f"{art.name} leaves no mark on {'the wood' if canvas.on_wood else 'its background'}."
        alike = f'"*{Path(art.name).suffix}"'
        remedy = f'Give it tint = "black" or invert = true, in the layout or under [pictures.{alike}].'
        if kit.path is None:
            remedy = f"Give --tint {alike} black, or --invert {alike}."
        canvas.report(cause, remedy, "warning")


def _read(placed: Placed, name: str) -> Art | Fault:
    canvas = placed.canvas
    try:
        path = _find(name, (*canvas.folders, placed.element.folder))
        art = load_art(path, canvas.typefaces.values(), on_wood=canvas.on_wood)
    except BadInput as bad:
        return Fault(f"{name} cannot be used: {bad.problems[0].cause}", bad.problems[0].remedy)
    except Fault as fault:
        return fault
    for problem in art.problems:
        # A missing letter is marked with a box, which a print can bear and wood cannot.
        is_error = problem.severity == "error" and canvas.on_wood and not canvas.draft
        canvas.report(problem.cause, problem.remedy, "error" if is_error else "warning")
    return art


def _find(name: str, folders: tuple[Path, ...]) -> Path:
    if "://" in name:
        raise Fault(
            f"The picture {quoted_file(name)} is an address.", "Download it, and give the file's name."
        )
    paths = [folder / name.strip().replace("\\", "/") for folder in folders]
    try:
        for path in paths:
            if path.is_file():
                return path
        nearest = _nearest_file(name.strip().replace("\\", "/"), folders)
    except (OSError, ValueError):
        nearest = None
    meant = f"Did you mean {quoted_file(nearest)}?" if nearest else "Check its spelling."
    remedy = f"{meant} Paths are relative to the spec, the table or the layout."
    raise Fault(f"The picture {quoted_file(name)} does not exist.", remedy)


def with_its_suffix(name: str, folders: tuple[Path, ...]) -> str | None:
    """The picture file whose name was written without its ending."""
    files = (name.replace("\\", "/") + suffix for suffix in PICTURE_SUFFIXES)
    with suppress(OSError, ValueError):
        return next((file for file in files if any((folder / file).is_file() for folder in folders)), None)
    return None


def _nearest_file(name: str, folders: tuple[Path, ...]) -> str | None:
    """As it would be written: a file of the same name in a folder nearby, or else a like one beside it."""
    inner, slash, own = name.rpartition("/")
    for folder in folders:
        for place in (folder, *sorted(folder.glob("*/"))):
            if (place / own).is_file():
                return (place / own).relative_to(folder).as_posix()
    places = [folder / inner for folder in folders if (folder / inner).is_dir()]
    beside = {file.name.lower(): file.name for place in places for file in sorted(place.iterdir())}
    nearest = get_close_matches(own.lower()[:100], list(filter(is_file_name, beside)), 1)
    return inner + slash + beside[nearest[0]] if nearest else None
