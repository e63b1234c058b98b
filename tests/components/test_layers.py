import io
import itertools
import json
import math
import random
import zlib
from base64 import b64decode
from dataclasses import replace

import pytest
import shapely
import svgelements

from fabrication import BadInput
from fabrication.components.layers import boards, glued
from fabrication.geometry import Shape, Transform
from fabrication.record.fingerprints import part_pieces
from fabrication.report.face_pictures import deck_gallery, front_svg
from fabrication.solids.files import solid_files
from tests.components.layered import holes_of, planned, said, sheets_of, wood_of
from tests.kernel import cadquery_or_skip

MAT = '[boards.mat]\nsize = [120, 80]\ncorner = 0\nlayers = 2\nlayout = "face.toml"\n'
SPLIT = MAT.replace("[120, 80]", "[220, 160]") + "panels = [2, 2]\n"
TILES = '[tokens.tiles]\ncount = 1\nsize = 20\nstock = "ply"\n'
THIN = "[stock.thin]\nsize = [300, 300]\nthickness = 1.5\n"
CUBES, TILE = 'cut = "top"; holds = "bought.cubes"', 'cut = "top"; holds = "tokens.tiles"'
DOT = '[[part.part]]; fill = "black"; width = 2; height = 2'


def spans(wood, points):
    """How far each point is from each corner, which is the same wherever the part lies on its sheet."""
    corners = wood.envelope.exterior.coords[:4]
    return sorted(math.dist(point.centroid.coords[0], corner) for point in points for corner in corners)


@pytest.mark.parametrize("seed", range(6))
def test_the_cut_layers_make_recesses_with_engraved_floors(make_kit, seed):
    chance = random.Random(seed)
    width, height, kerf = chance.uniform(90, 140), chance.uniform(50, 90), chance.uniform(0, 0.35)
    thickness, cube, count = chance.uniform(1.5, 6), chance.uniform(8, 14), chance.randint(1, 4)
    section, layers = ("boards", "cards", "tokens")[seed % 3], 2 + seed % 2
    table = MAT.replace("boards", section).replace("[120, 80]", f"[{width}, {height}]")
    table = table.replace("layers = 2", f'layers = {layers}\ncount = 1\nmake = "laser"\npins = 3')
    row = f"{CUBES}; times = {count}; box = [12, 14, 70, 20]; {DOT}"
    design = planned(make_kit, table, row, kerf=kerf, thickness=thickness, cube=cube)
    assert design.problems == ()
    (top, top_sheet), *lower = sorted(wood_of(sheets_of(design), kerf), key=lambda pair: pair[0].area)
    assert len(lower) == layers - 1 and not top_sheet.engraving.intersects(top.envelope)
    pins, recesses = holes_of(top)[:2], holes_of(top)[2:]
    assert [math.sqrt(recess.area) for recess in recesses] == pytest.approx([cube + 0.6] * count, abs=0.01)
    assert pins[0].distance(pins[1]) > 0.7 * width
    for wood, _ in lower:
        assert wood.area == pytest.approx(width * height - 2 * math.pi * 1.5**2, abs=0.5)
        assert spans(wood, holes_of(wood)) == pytest.approx(spans(top, pins), abs=0.02)
    ((floor, sheet),) = [(wood, sheet) for wood, sheet in lower if sheet.engraving.intersects(wood)]
    dots = shapely.get_parts(sheet.engraving & floor)
    guides = [
        shapely.Polygon(line.coords) for line in sheet.scores if floor.contains(line) and line.is_closed
    ]
    assert spans(floor, dots) == pytest.approx(spans(top, recesses), abs=0.02)
    assert [guide.area for guide in guides] == pytest.approx([(cube + 0.6) ** 2] * count, abs=0.3)
    (content,) = next(each for each in design.components if each.key == f"{section}.mat").contents
    assert (content.count, content.thickness) == (1, pytest.approx(layers * thickness))


@pytest.mark.parametrize("seed", range(4))
def test_a_split_board_staggers_its_seams(make_kit, seed):
    chance = random.Random(seed)
    width, height, kerf = chance.uniform(310, 420), chance.uniform(100, 280), chance.uniform(0, 0.35)
    thickness, layers = chance.uniform(1.5, 6), 2 + seed % 2
    table = MAT.replace("[120, 80]", f"[{width}, {height}]").replace("= 2\n", f"= {layers}\n")
    design = planned(make_kit, table + "grain = 'along'\npins = 0", kerf=kerf, thickness=thickness)
    assert design.problems == ()
    parts = [wood for wood, _ in wood_of(sheets_of(design), kerf)]
    assert sum(part.area for part in parts) == pytest.approx(layers * width * height, abs=10)
    # A part's area tells where its seam is, give or take its dovetails.
    reaches = sorted(part.area / height for part in parts if part.area / part.envelope.area > 0.9999)
    first = (width - 8 - 16 * (layers - 1)) / 2
    seams = [first + 16 * layer for layer in range(layers - 1)]
    assert reaches == pytest.approx(sorted([*seams, *(width - seam for seam in seams)]), abs=0.03)
    (pile,) = next(each for each in design.components if each.key == "boards.mat").contents
    assert (pile.count, pile.thickness) == (2, pytest.approx(layers * thickness))
    assert pile.size == pytest.approx((width - first, height))


def test_a_seam_moves_rather_than_leave_a_sliver_beside_a_recess(make_kit):
    # With the least stagger, the top layer's seam would lie at 98 mm.
    design = planned(make_kit, SPLIT, f"{CUBES}; right = {220 - 97.7}; top = 20")
    assert design.problems == ()
    assert design.assemblies[0].members[1].part.shape.bounds.right == pytest.approx(96.5)


def test_layers_of_two_stocks_lie_on_their_own_sheets(make_kit):
    design = planned(make_kit, MAT.replace("= 2", '= ["thin", "ply"]') + THIN, CUBES)
    lying = {sheet.stock: [each.part.id for each in sheet.placements] for sheet in design.sheets}
    assert lying == {"thin": ["boards.mat/top"], "ply": ["boards.mat/bottom"]}
    assert design.assemblies[0].result == "It measures 120 x 80 x 4.5 mm, in 2 layers."


def test_pins_keep_off_the_artwork(make_kit):
    corners = [
        f'fill = "black"; {x} = 1; {y} = 1; width = 12; height = 12'
        for x in ("left", "right")
        for y in ("top", "bottom")
    ]
    wood = wood_of(sheets_of(planned(make_kit, MAT, *corners)))
    assert [(sheet.engraving & part).area for part, sheet in wood if len(part.interiors) == 2] in (
        [0, pytest.approx(4 * 144, abs=0.5)],
        [pytest.approx(4 * 144, abs=0.5), 0],
    )


def test_cadquery_finds_room_for_the_cubes_and_no_shared_volume(make_kit, tmp_path):
    cq = cadquery_or_skip()
    table = SPLIT.replace("layers = 2", "layers = 3").replace("[2, 2]", "[2, 1]")
    design = planned(
        make_kit, table, CUBES.replace("top", "deep") + "; x = 90; y = 30", f"{CUBES}; x = 30; y = 30"
    )
    assert design.problems == ()
    (tmp_path / "mat.step").write_bytes(dict(solid_files(design))["3d/assemblies/mat.step"])
    solids = cq.importers.importStep(str(tmp_path / "mat.step")).solids().vals()
    assert len(solids) == 6
    assert all(one.intersect(other).Volume() < 1e-6 for one, other in itertools.combinations(solids, 2))
    wanted = 220 * 160 * 9 - 8.6**2 * (6 + 3) - 4 * math.pi * 9
    assert sum(solid.Volume() for solid in solids) == pytest.approx(wanted, abs=0.5)

    def met(x, z):
        cube = cq.Solid.makeBox(8, 8, 8, (x - 4, 130 - 4, z))
        return sum(solid.intersect(cube).Volume() for solid in solids)

    assert [met(90, 3), met(90, 2.5), met(30, 6), met(30, 5.5)] == pytest.approx([0, 32, 0, 32], abs=1e-3)
    assert met(90.4, 3) == pytest.approx(0.1 * 8 * 6, abs=0.01)


def shifted_holes(shape):
    return replace(shape, holes=tuple(hole.transformed(Transform.move(0.5, 0)) for hole in shape.holes))


@pytest.mark.parametrize(
    ("layer", "spoil", "words"),
    [
        (0, lambda shape: replace(shape, holes=shape.holes[1:]), "Layer 1 is not cut away"),
        (1, shifted_holes, "Layer 2 is in the way of a pin"),
        (
            1,
            lambda shape: Shape(shape.outline.transformed(Transform.move(0.3, 0)), shape.holes),
            "does not cover",
        ),
    ],
)
def test_the_check_catches_a_spoilt_layer(make_kit, monkeypatch, layer, spoil, words):
    def drilled(ply, *pins, sound=glued.drilled):
        ply = sound(ply, *pins)
        return replace(ply, shape=spoil(ply.shape)) if ply.layer == layer else ply

    monkeypatch.setattr(glued, "drilled", drilled)
    design = planned(make_kit, MAT, CUBES)
    assert not design.ok and any(words in cause for _, cause in said(design))


def test_the_check_catches_seams_that_are_not_staggered(make_kit, monkeypatch):
    monkeypatch.setattr(boards, "_STAGGERS", (0.0,))
    design = planned(make_kit, SPLIT)
    assert not design.ok and any("lies over one of the layer under it" in cause for _, cause in said(design))


@pytest.mark.parametrize(
    ("tables", "elements", "found"),
    [
        (MAT, [TILE], [("warning", "hard to lift out of a recess 3 mm deep")]),
        (MAT, [f'{TILE}; notch = "left"'], []),
        (MAT, [TILE, 'cut = "through"; shape = "circle"; width = 12'], []),
        (MAT.replace("= 2", '= ["thin", "ply"]') + THIN, [TILE], []),
        (MAT, [CUBES, 'cut = "through"; width = 12; height = 12'], [("error", "has no floor")]),
        (MAT, [CUBES, 'text = "Harbour dues"'], [("warning", "crosses the edge of a recess")]),
        (MAT, ['cut = "top"; icon = "circle-outline"; width = 30; height = 30'], [("warning", "An island")]),
        (MAT, [f'{CUBES}; text = "Harbourmaster"'], [("error", "smallest size")]),
        (MAT + "pins = 75", [], [("warning", "no room for two pins")]),
        (MAT.replace("layers", "pins"), [], [("warning", "pins has no effect")]),
    ],
)
def test_what_a_recess_lacks_is_reported(make_kit, tables, elements, found):
    problems = said(planned(make_kit, TILES + tables, *elements))
    assert [severity for severity, _ in problems] == [severity for severity, _ in found]
    assert all(words in cause for (_, cause), (_, words) in zip(problems, found, strict=True))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("layers = 0", "Give 1 to 10"),
        ('layers = "two"', "neither a number of layers nor a list"),
        ('layers = ["ply", "play"]', 'layers has "play".*Did you mean "ply"'),
        ('layers = ["ply", "ply"]\nstock = "ply"', "both a stock and a list"),
        ("layers = 2\nstand = true", "both layers and a stand"),
    ],
)
def test_unusable_layers_are_refused(make_kit, keys, words):
    with pytest.raises(BadInput, match=words):
        planned(make_kit, f"[tokens.a]\ncount = 1\nsize = 20\n{keys}")


def test_a_change_to_one_layer_has_its_whole_panel_made_again(make_kit):
    def pieces(side):
        parts = planned(make_kit, SPLIT, f'fill = "black"; box = [40, 30, {side}, 5]').assemblies[0].parts
        return set(part_pieces(parts))

    assert pieces(5) == pieces(5)
    changed = {piece.id for piece in pieces(6) - pieces(5)}
    assert changed == {"boards.mat/panel-3-top", "boards.mat/panel-3-bottom"}


def test_the_report_shows_a_recess(make_kit):
    deck = planned(make_kit, MAT, CUBES).decks[0]
    *_, recess = svgelements.SVG.parse(io.StringIO(front_svg(deck, deck.faces[0]))).elements()
    assert recess.bbox() == pytest.approx((55.7, 35.7, 64.3, 44.3), abs=0.02)


def test_the_report_shows_the_holes_for_the_pins(make_kit):
    design = planned(make_kit, MAT, CUBES)
    gallery = deck_gallery(design.decks[0], design.assemblies[0].parts)
    (picture,) = json.loads(zlib.decompress(b64decode(gallery.packed)))["pictures"]
    _, _, wood, *_ = svgelements.SVG.parse(io.StringIO(picture)).elements()
    boxes = [svgelements.Path(hole).bbox() for hole in wood.as_subpaths()][1:]
    assert [right - left for left, _, right, _ in boxes] == pytest.approx([2, 2], abs=0.05)


def test_gamefab_cards_sizes_a_recess_as_a_build_does(make_kit, gamefab):
    kit = planned(make_kit, MAT, f"{CUBES}; times = 14").kit
    result = gamefab("cards", kit.folder, "-o", "mat.pdf")
    assert result.exit_code == 1 and "needs 8.6 x 8.6 mm" in " ".join(result.output.split())


COINS = '[tokens.coins]\ndata = "coins.csv"\nshape = "round"\nsize = "{width}"\n'
WIDTHS = {"coins.csv": "name,width\nPenny,16\nCrown,30\n"}


@pytest.mark.parametrize(("holds", "width"), [("", 30.6), (": penny", 16.6), (" : Crown", 30.6)])
def test_a_recess_fits_the_one_kind_of_piece_that_it_names(make_kit, holds, width):
    element = f'cut = "top"; holds = "tokens.coins{holds}"'
    design = planned(make_kit, MAT + "pins = 0\n" + COINS, element, **WIDTHS)
    (hole,) = (hole for wood, _ in wood_of(sheets_of(design)) for hole in holes_of(wood))
    assert hole.area == pytest.approx(math.pi * width**2 / 4, rel=0.01)


def test_a_recess_for_a_piece_that_is_not_there_is_refused(make_kit):
    with pytest.raises(BadInput, match=r'no piece called "Peny".*Penny'):
        planned(make_kit, MAT + COINS, 'cut = "top"; holds = "tokens.coins: Peny"', **WIDTHS)
