import io
import random
from itertools import combinations
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
import shapely
import trimesh

from fabrication import BadInput, load_kit, plan
from fabrication.components.containers.folding import folding_faults
from fabrication.components.containers.net import tuck_net
from fabrication.geometry import shapes_of
from fabrication.laser.files import laser_files
from fabrication.printing.files import print_files
from fabrication.solids.files import solid_files
from fabrication.spec.load import make_kit
from tests.kernel import cadquery_or_skip
from tests.pages import page_texts
from tests.readback import read_svg

CUBES = {"size": [8, 8, 8], "count": 50}
SPEC = """format = 1
name = "T"
stock.ply = { size = "400 x 400 mm", thickness = "3 mm" }
tokens.men = { data = "men.csv", size = "20 mm" }
bought.dice = { count = 4 }
containers.player = { holds = ["tokens.men", "bought.dice"], by = "Colour" }
"""
MEN = "name,colour,qty\nA,red,5\nB,Red,1\nC,blue,9\n"


def planned(bought, thickness=3, kerf=0.2, tables=(), **keys):
    stock = {"ply": {"size": [600, 600], "thickness": thickness}}
    containers = {"it": {"holds": [f"bought.{name}" for name in bought], **keys}}
    data = {
        "units": "mm",
        "laser": {"kerf": kerf},
        "stock": stock,
        "bought": bought,
        "containers": containers,
    }
    return plan(make_kit(data | dict(tables), {}, "test"))


@pytest.mark.parametrize("seed", range(10))
def test_a_wooden_tray_goes_together_and_has_room_for_its_share(seed):
    chance = random.Random(seed)
    t, kerf, count = chance.uniform(1.5, 6), chance.uniform(0, 0.3), chance.randint(1, 3)
    sides = [chance.uniform(6, 24) for _ in range(chance.randint(1, 3))]
    bought = {
        f"bits{n}": {"size": [side] * 3, "count": 3 * chance.randint(1, 9)} for n, side in enumerate(sides)
    }
    lid = ["none", "lift-off", "slide", "hinged", "telescope"][seed % 5]
    design = planned(bought, t, kerf, count=count, lid=lid, label="A")
    assert design.problems == ()
    sheets = [read_svg(data) for name, data in laser_files(design) if name.endswith(".svg")]
    cut = [part.buffer(-kerf / 2, join_style="mitre") for sheet in sheets for part in sheet.parts]
    (assembly,) = design.assemblies
    assert sorted(part.area for part in cut) == pytest.approx(
        sorted([member.part.shape.area for member in assembly.members] * count), rel=0.005
    )
    volume = sum(side**3 * each["count"] for side, each in zip(sides, bought.values(), strict=True)) / count
    assert np.prod(assembly.space.size) > 1.5 * volume


def test_cadquery_finds_no_shared_volume_in_a_wooden_tray(tmp_path):
    cq = cadquery_or_skip()
    files = dict(solid_files(planned({"cubes": CUBES, "dice": {"count": 2}})))
    (tmp_path / "it.step").write_bytes(files["3d/assemblies/it.step"])
    solids = cq.importers.importStep(str(tmp_path / "it.step")).solids().vals()
    assert len(solids) == 6 and max(a.intersect(b).Volume() for a, b in combinations(solids, 2)) < 1e-6


def test_a_printed_tray_fits_under_its_lid():
    cadquery_or_skip()
    design = planned({"cubes": CUBES}, make="3d", count=4, lid=True, label="")
    assert design.problems == () and [solid.count for solid in design.solids] == [4, 4]
    files = dict(solid_files(design))
    tray, lid = (trimesh.load(io.BytesIO(files[f"3d/trays/{name}.stl"]), "stl") for name in ("it", "it-lid"))
    assert lid.extents[:2] - tray.extents[:2] == pytest.approx([2 * (1.6 + 0.4)] * 2, abs=0.01)
    assert tray.is_volume and np.prod(tray.extents) - tray.volume > 13 * 8**3


def test_each_printed_lid_has_the_label_of_its_tray(make_kit):
    spec = SPEC.replace('by = "Colour"', 'by = "Colour", make = "3d", lid = true')
    lids = [each.model for each in plan(load_kit(make_kit(spec, **{"men.csv": MEN}))).solids][2:]
    assert [(lid.name, lid.pockets[0].label.text) for lid in lids] == [
        ("player-red-lid", "Red"),
        ("player-blue-lid", "Blue"),
    ]


@pytest.mark.parametrize(("thickness", "covered"), [(1.5, 0.9), (8, 0.2)])
def test_the_underside_of_a_lid_is_filled_where_thin_pieces_could_cross_a_divider(thickness, covered):
    chits = {"size": [20, 20, thickness], "count": 12}
    (tray,) = planned({"cubes": CUBES, "chits": chits}, lid=True).assemblies
    strips = sum(member.part.shape.area for member in tray.members if member.role == "strip")
    lid = next(member.part.shape.bounds for member in tray.members if member.role == "lid")
    assert strips / ((lid.width - 6) * (lid.height - 6)) == pytest.approx(covered, abs=0.15)


def test_one_for_each_colour_goes_in_the_box_in_place_of_its_pieces(make_kit):
    design = plan(load_kit(make_kit(SPEC + "[box]", **{"men.csv": MEN})))
    assert design.problems == ()
    fronts = [
        cut.part for cut in design.parts if cut.part.id.startswith("containers") and cut.part.marks().fills
    ]
    assert [(part.id, len(part.marks().fills)) for part in fronts] == [
        ("containers.player/red/front", len("Red")),
        ("containers.player/blue/front", len("Blue")),
    ]
    stowed = [
        (content.component, count)
        for place in design.storage.stowage.places
        for content, count in place.shares
    ]
    assert {key for key, _ in stowed} == {"containers.player"} and sum(count for _, count in stowed) == 2
    (tray,) = [each for each in design.components if each.key == "containers.player"]
    inside = [(content.component, count) for place in tray.stowage.places for content, count in place.shares]
    assert [sum(n for key, n in inside if key == held) for held in ("tokens.men", "bought.dice")] == [9, 2]


def test_a_piece_with_no_colour_stays_loose_and_is_named(make_kit):
    design = plan(load_kit(make_kit(SPEC + "[box]", **{"men.csv": MEN + "D,,2\n"})))
    assert [problem.cause for problem in design.problems] == [
        "containers.player leaves out 2 pieces whose Colour is empty."
    ]
    shares = [share for place in design.storage.stowage.places for share in place.shares]
    assert sum(count for content, count in shares if content.component == "tokens.men") == 2


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("containers.player.by=shade", "no values in such a column"),
        ("containers.player.holds=tokens.man", "not a component"),
        ("containers.player.holds=containers.player", "made to fit"),
        ("containers.other.holds=bought.dice", "already held by containers.player"),
        ("containers.player.count=2", "both count and by"),
    ],
)
def test_what_cannot_be_shared_out(make_kit, more, words):
    with pytest.raises(BadInput, match=words):
        plan(load_kit(make_kit(SPEC, **{"men.csv": MEN}), [more]))


def test_nothing_to_hold_and_a_key_with_no_effect():
    assert "nothing to put in it" in planned({"cubes": CUBES | {"count": 0}}).problems[0].cause
    assert "paper has no effect" in planned({"cubes": CUBES}, paper=0.4).problems[0].cause


@pytest.mark.parametrize("seed", range(6))
def test_the_printed_net_folds_to_the_size_of_its_cards(seed):
    chance = random.Random(seed)
    width, height, count = chance.uniform(40, 70), chance.uniform(70, 100), chance.randint(30, 80)
    paper = chance.uniform(0.2, 0.6)
    design = planned({"deck": {"size": [width, height, 0.3], "count": count}}, make="print", paper=paper)
    assert design.problems == ()
    page = pypdfium2.PdfDocument(dict(print_files(design))["print/it.pdf"])[0]
    pixels = np.asarray(page.render(scale=4 * 25.4 / 72).to_pil().convert("RGB")).astype(int)
    rows, columns = np.nonzero(np.abs(pixels - (0x24, 0x50, 0x5E)).sum(axis=2) < 30)
    depth = 0.3 * count + 1 + 2 * paper
    assert np.ptp(columns) / 4 == pytest.approx(2 * (width + 1 + 2 * paper + depth), abs=1)
    assert np.ptp(rows) / 4 == pytest.approx(height + 1 + 3 * paper + 2 * depth, abs=1)


def test_sleeves_make_a_tuck_box_larger_until_it_must_be_halved():
    def box(**keys):
        return planned({"deck": {"count": 150, "sleeve": True}}, make="print", **keys)

    assert "among more boxes" in box().problems[0].remedy
    (closed,) = next(each for each in box(count=3).components if each.key == "containers.it").contents
    assert closed.count == 3 and closed.size[0] > 63.5 + 3 and closed.thickness > 50 * 0.3 + 3


NET = tuck_net((65, 90, 20), 0.3)


@pytest.mark.parametrize(
    ("cut", "added", "creases", "words"),
    [
        (None, None, NET.creases, ""),
        (shapely.box(172.5, -99, 999, 999), None, NET.creases[:3] + NET.creases[4:], "lacks a tab"),
        (shapely.box(107, 91, 999, 999), None, NET.creases, "is open"),
        (None, shapely.box(172, 5, 200, 85), NET.creases, "sticks out"),
        (None, None, NET.creases[1:], "sticks out"),
        (None, None, (((25, 0), (25, 90.9)), *NET.creases[1:]), "sticks out"),
    ],
    ids=["sound", "no tab", "no top", "long tab", "no crease", "crease astray"],
)
def test_folding_catches_a_fault_in_the_net(cut, added, creases, words):
    region = NET.shape.polygon - cut if cut else NET.shape.polygon | added if added else NET.shape.polygon
    faults = " ".join(folding_faults(shapes_of(region)[0], creases, 0.3, (64, 89, 19)))
    assert words in faults and bool(faults) == bool(words)


def test_folding_catches_a_box_that_is_too_small():
    assert list(folding_faults(NET.shape, NET.creases, 0.3, (65, 90, 20))) == []
    assert "needs 20.2 x 65 x 90 mm" in next(folding_faults(NET.shape, NET.creases, 0.3, (65, 90, 20.2)))


@pytest.mark.parametrize(
    ("keys", "sizes"), [("", [(30, 30), (12, 12)]), (", mixed = true", [(30, 30)])], ids=["apart", "mixed"]
)
def test_players_whose_pieces_differ_in_size_have_the_same_places(tmp_path, keys, sizes):
    (tmp_path / "game.toml").write_text(SPEC.replace('"20 mm"', f'"{{side}} mm"{keys}'))
    (tmp_path / "men.csv").write_text("name,colour,side\nA,red,30\nB,red,10\nC,blue,12\nD,blue,28\n")
    design = plan(load_kit(tmp_path))
    assert design.problems == ()
    (tray,) = (each for each in design.components if each.key == "containers.player")
    held = {content for place in tray.stowage.places for content, _ in place.shares}
    assert sorted((each.size for each in held if each.component == "tokens.men"), reverse=True) == sizes


def test_the_rulebook_counts_the_trays_and_their_page_names_them(tmp_path):
    spec = SPEC.replace('"Colour" }', '"Colour", name = "Purses" }') + 'rulebook.source = "rules.md"\n'
    for name, text in {"game.toml": spec, "men.csv": MEN, "rules.md": "## Play\n\nWell."}.items():
        (tmp_path / name).write_text(text)
    files = {Path(name).name: data for name, data in print_files(plan(load_kit(tmp_path)))}
    assert "2 Purses" in " ".join(" ".join(page_texts(files["rulebook.pdf"])).split())
    assert "Purses" in page_texts(files["assembly.pdf"])[-1]
