"""Pictures of what there is to choose from: the shipped layouts, the figures and the fonts."""

from collections.abc import Mapping
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from printouts import GAP, TABLE

from fabrication import load_kit
from fabrication.faces.deck import draw_face
from fabrication.faces.drawing import Drawing, Figure
from fabrication.faces.fonts import TYPEFACES
from fabrication.geometry import Transform, path_of, rectangle
from fabrication.geometry.figures import FIGURES, figure
from fabrication.printing.raster import render_faces

CARD = (63.5, 88.9)  # mm
CAPTION = 36  # pixels
WOOD, CUT = "#F0DCB4", "#4A2E16"
SAMPLE_ROWS = {
    "plain": {"name": "Market", "picture": "storefront", "text": "Take 2 coins."},
    "modifier": {
        "name": "Short Run",
        "icon": "run-fast",
        "text": "Four cards make a straight.",
        "example": "5h 6c 7d 8s",
    },
    "recipe": {"name": "Tonic", "icon": "flask", "needs": "2 leaf; 1 water; 1 fire"},
    "character": {
        "name": "Ghost",
        "icon": "ghost",
        "stats": "HP: 160; Attack: 20",
        "skills": "Fade | Hide for a turn.; Wail | Push a rival back.",
    },
    "scene": {
        "name": "Last Train",
        "icon": "train",
        "plot": "It leaves at noon.",
        "budget": "4",
        "roles": "Mule | 1 | Hee.; Judge | 6 | Order!",
    },
    "back": {},
    "back-rays": {"back.text": "Events"},
    "back-light": {},
    "money": {"value": "10", "icon": "bank"},
    "token": {"name": "Lantern", "icon": "coach-lamp"},
}
SAMPLE_SIZES = {"money": (63.5, 32.0), "token": (40.0, 40.0)}


def _rendered(drawing: Drawing, pixels_per_mm: float) -> Image.Image:
    size = (round(drawing.width * pixels_per_mm), round(drawing.height * pixels_per_mm))
    (image,) = render_faces([drawing], size)
    return image


def _captioned(images: Mapping[str, Image.Image], columns: int) -> Image.Image:
    """In a grid, each over its name."""
    width = max(image.width for image in images.values()) + GAP
    height = max(image.height for image in images.values()) + GAP + CAPTION
    rows = -(-len(images) // columns)
    sheet = Image.new("RGB", (columns * width + GAP, rows * height), TABLE)
    font = ImageFont.truetype(TYPEFACES["sans"].files[0], 22)
    for index, (name, image) in enumerate(images.items()):
        row, column = divmod(index, columns)
        middle, foot = column * width + (width + GAP) // 2, (row + 1) * height - CAPTION
        sheet.paste(image, (middle - image.width // 2, foot - image.height))
        ImageDraw.Draw(sheet).text((middle, foot + 2), name, "white", font, anchor="ma")
    return sheet


def _face(layout: str, size: tuple[float, float], cells: Mapping[str, str]) -> Drawing:
    drawing, problems = draw_face(load_kit("blank"), layout, size, cells, where=layout, make="print")
    if problems:
        raise SystemExit(problems[0].message)
    return drawing


def shipped() -> Image.Image:
    faces = {name: _face(name, SAMPLE_SIZES.get(name, CARD), row) for name, row in SAMPLE_ROWS.items()}
    return _captioned({name: _rendered(face, 3.4) for name, face in faces.items()}, columns=5)


def figures() -> Image.Image:
    side, images = 30.0, {}
    for name in FIGURES:
        outline = figure(name)
        scale = 0.9 * side / max(outline.bounds.width, outline.bounds.height)
        x, y = outline.bounds.centre
        centred = Transform(scale, 0, 0, scale, side / 2 - x * scale, side / 2 - y * scale)
        items = (
            Figure(path_of(rectangle(side, side)), TABLE),
            Figure(path_of(outline.transformed(centred)), WOOD, CUT, 0.4),
        )
        images[name] = _rendered(Drawing(side, side, items), 4)
    return _captioned(images, columns=8)


def fonts() -> Image.Image:
    layout = str(Path(__file__).parent / "text" / "fonts.toml")
    return _rendered(_face(layout, (240.0, 48.0), {"names": ";".join(TYPEFACES)}), 5)


PICTURES = {"shipped": shipped, "figures": figures, "fonts": fonts}
