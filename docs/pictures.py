"""Makes the manual's pictures from the product: python docs/pictures.py [NAME ...]

Those of a plan are drawn here and in examples.py. The rest come from catalogues.py, printouts.py and
screenshots.py.
"""

import sys
from collections.abc import Sequence
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import catalogues
import printouts
import resvg_py
import screenshots
from examples import example_picture, examples, write_files_of
from PIL import Image

from fabrication import Plan, load_kit, plan
from fabrication.box.box import Box
from fabrication.components.wooden import engraving
from fabrication.faces.cuts.outlines import cut_out
from fabrication.faces.deck import Deck, Face, draw_deck
from fabrication.faces.drawing import Drawing, Figure, Group, Item
from fabrication.faces.fonts import TYPEFACES
from fabrication.faces.regions import region_path
from fabrication.geometry import Bounds, Marks, Shape, Transform, path_of, rectangle
from fabrication.nesting.layout import Sheet
from fabrication.printing.assembly.views import Scene, draw
from fabrication.printing.raster import render_faces
from fabrication.report import drawings
from fabrication.spec.load import make_kit
from fabrication.spec.starters import starter_kits
from fabrication.toolpath.backs import turned_over

FOLDER = Path(__file__).parent / "pictures"
WIDTH, HEIGHT = 320, 200
SCALE = 5  # pixels to the millimetre
TABLE, WOOD, WASTE, BURNT, CUT = "#2E3B3A", "#F0DCB4", "#C9AE7C", "#6A4522", "#4A2E16"

BOX = Bounds(6, 48, 134, 194)
BOARDS = Bounds(138, 116, 314, 194)
CARDS = Bounds(138, 69, 314, 112)
TOKENS = Bounds(138, 48, 314, 65)
SHEETS = Bounds(6, 6, 314, 43)


def picture_of(design: Plan) -> Drawing:
    if design.storage.insert:
        return _insert(design)
    boards, cards, tokens = (
        [deck for deck in design.decks if deck.component.startswith(kind)]
        for kind in ("boards", "cards", "tokens")
    )
    items = (
        Figure(path_of(rectangle(WIDTH, HEIGHT)), TABLE),
        *_in_a_row([_open_box(design.storage.box)], BOX),
        *_in_a_row(_samples(boards, 1), BOARDS),
        *_in_a_row(_samples(cards, 5), CARDS, same_height=True),
        *_in_a_row(_samples(tokens, 10), TOKENS),
        *_in_a_row([_sheet(sheet) for sheet in design.sheets], SHEETS),
    )
    return Drawing(WIDTH, HEIGHT, items)


def art_sampler() -> Drawing:
    kit = load_kit(Path(__file__).parent / "art")
    decks = [draw_deck(kit, component) for component in kit.pieces]
    faces = _in_a_row([_face(deck, deck.faces[0]) for deck in decks], Bounds(4, 4, WIDTH - 4, 106))
    return Drawing(WIDTH, 110, (Figure(path_of(rectangle(WIDTH, 110)), TABLE), *faces))


def text_sampler() -> Drawing:
    kit = load_kit(Path(__file__).parent / "text")
    printed, wooden = (draw_deck(kit, component) for component in kit.pieces)
    cards = [*(_face(printed, face) for face in printed.faces), _face(wooden, wooden.faces[0])]
    faces = _in_a_row(cards, Bounds(4, 4, WIDTH - 4, 106))
    return Drawing(WIDTH, 110, (Figure(path_of(rectangle(WIDTH, 110)), TABLE), *faces))


def lantern_run() -> Drawing:
    with TemporaryDirectory() as folder:
        write_files_of("tutorial.md", Path(folder))
        return picture_of(plan(load_kit(folder)))


def manor_board(name: str) -> Drawing:
    with TemporaryDirectory() as folder:
        write_files_of("boards.md", Path(folder))
        deck = draw_deck(load_kit(Path(folder, "manor")), f"boards.{name}")
    board = _in_a_row([_face(deck, deck.faces[0])], Bounds(3, 3, 153, 103))
    return Drawing(156, 106, (Figure(path_of(rectangle(156, 106)), TABLE), *board))


def gathering() -> Drawing:
    """For budget.md: one sheet as it is nested, and as it is engraved."""
    sheets = [plan(load_kit("liars-dice"), quick=quick).sheets[2] for quick in (True, False)]
    both = _in_a_row([_sheet(sheet) for sheet in sheets], Bounds(2, 2, 198, 99))
    return Drawing(200, 101, (Figure(path_of(rectangle(200, 101)), TABLE), *both))


def backs() -> Drawing:
    """For layers.md: the front of its sheet, the cardboard, and the sheet turned over."""
    with TemporaryDirectory() as folder:
        write_files_of("layers.md", Path(folder))
        (front,) = plan(load_kit(Path(folder, "two-sided"))).sheets
        back = turned_over(front)
        outlines = Figure(path_of(*(on.path.outline for on in back.placements)), None, BURNT, 0.5)
        card = Drawing(*front.size, (Figure(path_of(rectangle(*front.size)), "#FFFFFF"), outlines))
        steps = _in_a_row([_sheet(front), card, _sheet(back)], Bounds(2, 2, 238, 59))
    return Drawing(240, 61, (Figure(path_of(rectangle(240, 61)), TABLE), *steps))


def scoring() -> Drawing:
    """For budget.md: one card, engraved and scored."""
    kit = load_kit(Path(__file__).parent / "scoring")
    faces = [_face(deck, deck.faces[0]) for deck in (draw_deck(kit, name) for name in kit.pieces)]
    return Drawing(
        170, 120, (Figure(path_of(rectangle(170, 120)), TABLE), *_in_a_row(faces, Bounds(4, 4, 166, 116)))
    )


def _insert(design: Plan) -> Drawing:
    stowage, placed = design.storage.stowage, []
    for assembly, each in zip(design.storage.insert, (*stowage.trays, *stowage.spacers), strict=True):
        shift = tuple(to - at for to, at in zip(each.block.low, assembly.space.low, strict=True))
        placed += [(member, shift) for member in assembly.members]
    view = draw(Scene(placed, [member for member, _ in placed], ()), (WIDTH, BOX.height))
    items = (
        Figure(path_of(rectangle(WIDTH, HEIGHT)), TABLE),
        Group(view.items, Transform.move(0.0, BOX.bottom)),
        *_in_a_row([_sheet(sheet) for sheet in design.sheets], SHEETS),
    )
    return Drawing(WIDTH, HEIGHT, items)


def _open_box(box: Box) -> Drawing:
    lifted = (0.0, 0.0, 0.85 * max(box.outside[:2]))
    placed = [(member, lifted if member.role in ("lid", "strip") else (0, 0, 0)) for member in box.members]
    return draw(Scene(placed, box.members, ()), (BOX.width, BOX.height))


def _samples(decks: Sequence[Deck], count: int) -> list[Drawing]:
    """The decks take turns to add a face, and each shows faces from all through it."""
    turns = [deck for turn in range(count) for deck in decks if turn < len(deck.faces)][:count]
    return [
        _face(deck, deck.faces[index * len(deck.faces) // turns.count(deck)])
        for deck in decks
        for index in range(turns.count(deck))
    ]


def _face(deck: Deck, face: Face) -> Drawing:
    if deck.make == "laser":
        recesses = (
            Figure(region_path(cut.region), WASTE, CUT, 0.4) for cut in face.cuts if cut.depth != "through"
        )
        wood, *marks = _wooden(cut_out(face.shape, face.cuts), engraving(face))
        return Drawing(*face.size, (wood, *recesses, *marks))
    outline = path_of(face.shape.outline)
    return Drawing(*face.size, (Group((Figure(outline, "#FFFFFF"), *face.front.items), clip=outline),))


def _sheet(sheet: Sheet) -> Drawing:
    parts = (Group(_wooden(on.cut.path, on.part.marks()), on.transform) for on in sheet.placements)
    return Drawing(*sheet.size, (Figure(path_of(rectangle(*sheet.size)), WASTE), *parts))


def _wooden(shape: Shape, marks: Marks) -> tuple[Item, ...]:
    figures = (
        Figure(path_of(*shape.contours), WOOD, CUT, 0.4, even_odd=True),
        Figure(
            path_of(*(contour for fill in marks.fills for contour in fill.contours)), BURNT, even_odd=True
        ),
        Figure(path_of(*marks.scores), None, BURNT, 0.35),
    )
    return tuple(figure for figure in figures if figure.path)


def _in_a_row(drawings: Sequence[Drawing], area: Bounds, *, same_height: bool = False) -> list[Item]:
    """Centred, and as large as fits: all at one scale, or else all of one height."""
    if not drawings:
        return []
    gap = 2.0
    units = [1 / each.height if same_height else 1.0 for each in drawings]
    width = sum(each.width * unit for each, unit in zip(drawings, units, strict=True))
    height = max(each.height * unit for each, unit in zip(drawings, units, strict=True))
    gaps = gap * (len(drawings) - 1)
    scale = min((area.width - gaps) / width, area.height / height)
    x, items = area.centre[0] - (width * scale + gaps) / 2, []
    for each, unit in zip(drawings, units, strict=True):
        own = scale * unit
        items.append(Group(each.items, Transform(own, 0, 0, own, x, area.centre[1] - each.height * own / 2)))
        x += each.width * own + gap
    return items


def understood() -> Image.Image:
    stock = {"ply": {"size": "1 x 1 m", "thickness": "3 mm"}}
    kit = make_kit({"stock": stock, "parts": {"all": {"file": str(FOLDER / "untidy.svg")}}}, {}, "untidy")
    # resvg scales every stroke with the drawing.
    picture = (
        drawings.picture_of(drawings.accounts(plan(kit))[0])
        .replace('"1.2"', '"0.3"')
        .replace('"4 3"', '"1 1"')
    )
    fonts = {"font_files": [str(TYPEFACES["sans"].files[1])], "sans_serif_family": "Source Sans Pro"}
    png = resvg_py.svg_to_bytes(picture, width=900, background="white", skip_system_fonts=True, **fonts)
    return Image.open(BytesIO(png)).convert("RGB")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    samplers = {
        "art": art_sampler,
        "text": text_sampler,
        "gathering": gathering,
        "scoring": scoring,
        "lantern-run": lantern_run,
        "backs": backs,
    }
    samplers |= {name: partial(manor_board, name) for name in ("garden", "house", "bidding")}
    samplers |= {name: partial(example_picture, name, page) for name, page in examples()}
    images = {
        "understood": understood,
        **catalogues.PICTURES,
        **printouts.PICTURES,
        **screenshots.PICTURES,
    }
    for name in sys.argv[1:] or [
        *(name for name in starter_kits() if name != "blank"),
        *samplers,
        *images,
    ]:
        if name in images:
            image = images[name]()
        else:
            drawing = samplers[name]() if name in samplers else picture_of(plan(load_kit(name)))
            (image,) = render_faces([drawing], (round(drawing.width * SCALE), round(drawing.height * SCALE)))
        if name in screenshots.PICTURES:
            image = image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2)  # keeps pale tints apart
        elif name != "art":  # a palette would show its gradients as bands
            image = image.quantize(256, Image.Quantize.FASTOCTREE)
        image.save(FOLDER / f"{name}.png", optimize=True)
        print(FOLDER / f"{name}.png")
