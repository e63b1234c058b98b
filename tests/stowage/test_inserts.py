"""Inserts that a maker would want: the small cases, five real games, and planted faults."""

import math
import runpy
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest
import shapely

from fabrication import load_kit, plan
from fabrication.planning.storage import frame_of, plan_storage
from fabrication.problems import has_errors
from fabrication.stowage.check import check_stowage
from fabrication.stowage.comfort import discomforts
from fabrication.stowage.contents import Content
from fabrication.stowage.filament import NO_FILAMENT
from fabrication.stowage.layout import Stowage
from fabrication.stowage.one_tray import one_tray
from fabrication.stowage.place import Block, Place
from fabrication.stowage.spacer import Spacer
from fabrication.stowage.tray import Pocket, Tray
from fabrication.stowage.tray_check import check_trays
from tests.readback import read_laser
from tests.stowing import chips, contents_in, deck, dice, kit_of, panels, random_game, stowed, tokens

KITS = Path(__file__).parent / "kits"
BENCHMARK = Path(__file__).parents[2] / "benchmarks"
CUBES = Content("Cubes", "bought.cubes", "other", (8.0, 8.0), 8.0, 8)


def planned(name, *overrides):
    design = plan(load_kit(KITS / f"{name}.toml", overrides), quick=True)
    assert design.problems == ()
    return design


@cache
def starter():
    return plan(load_kit("insert"), quick=True)


def on_top(stowage):
    return {place.shares[0][0].name for place in stowage.places if place.on_top}


@pytest.mark.parametrize(
    ("name", "flat"), [("flat-board", "Board"), ("flat-token", "Frame"), ("player-boards", "Player boards")]
)
def test_a_large_flat_thing_lies_on_top_whatever_its_kind(name, flat):
    assert on_top(planned(name).storage.stowage) == {flat}


def test_a_nearly_empty_box_of_thick_stock_has_its_dividers():
    assert len(planned("thick-dividers").storage.box.partition.compartments) >= 3


def test_a_refusal_names_the_least_compartment_and_a_size_that_works():
    (problem,) = plan(load_kit(KITS / "thick-dividers.toml", ["box.inside=60 x 50 x 30 mm"])).problems
    assert "at least 25.4 mm each way, between walls of 6 mm" in problem.cause
    size = problem.remedy.removeprefix("An inside of ").partition(" holds")[0]
    assert plan(load_kit(KITS / "thick-dividers.toml", [f"box.inside={size}"]), quick=True).ok


def test_a_few_small_pieces_get_one_tray_with_shallow_pockets_and_spacers():
    stowage = planned("deep-pocket").storage.stowage
    (tray,) = stowage.trays
    assert [pocket.kind for pocket in tray.pockets] == ["token bin"] * 2
    assert all(min(each.space.size[:2]) >= 24 and each.space.height <= 30 for each in tray.pockets)
    floor = sum((each.size[0] + 0.8) * (each.size[1] + 0.8) for each in (tray, *stowage.spacers))
    assert floor == pytest.approx(170 * 170)


def test_nothing_but_the_lid_is_over_the_dividers_where_the_boards_cover_too_little():
    box = planned("migrate").storage.box
    assert all(member.space.high[2] == 45 for member in box.members if member.role == "divider")
    strips = [member.space for member in box.members if member.role == "strip"]
    underside = shapely.union_all([shapely.box(*low[:2], *high[:2]) for low, high in strips])
    assert {low[2] for low, _ in strips} == {45}
    assert underside.area == pytest.approx(239.4 * 159.4)


def test_a_board_that_must_lie_on_top_gets_a_warning_of_the_gap():
    design = plan(load_kit(KITS / "migrate.toml", ["boards.player.stow=top"]), quick=True)
    assert design.ok and on_top(design.storage.stowage) == {"Player"}
    assert any("Gems" in each.cause and "on its side" in each.cause for each in design.problems)


def test_small_pieces_lie_where_a_sliding_board_still_covers_them():
    stowage = stowed(
        [panels((250.0, 200.0), 2), deck(), CUBES, tokens()], box={"inside": "252 x 230 x 35 mm"}
    )
    assert not stowage.problems
    always_covered = shapely.box(2, 30, 250, 200)
    for place in stowage.places:
        if place.shares[0][0].name in ("Cubes", "Coins"):
            (space,) = (space for space in stowage.compartments if space.holds(place.block))
            assert always_covered.buffer(2.01).contains(shapely.box(*space.bounds))


def test_the_strips_of_a_lid_press_on_a_small_flat_thing_wherever_it_slides():
    aid = Content("Aid", "cards.aid", "card", (70.0, 120.0), 2.0, 2)
    kit = kit_of(box={"inside": "270 x 220 x 40 mm"})
    storage = plan_storage(kit, [panels((254.0, 219.0), 1), aid, deck(), deck("Other")], "wood")
    assert not storage.problems
    strips = sorted((m.space.low[1], m.space.high[1]) for m in storage.box.members if m.role == "strip")
    assert max(b[0] - a[1] for a, b in pairwise(strips)) < 70


def test_an_automatic_box_has_the_proportions_of_a_game_box(make_kit):
    tables = "".join(f"[bought.{name}-deck]\ncount = 90\n" for name in "abcdef")
    tables += "".join(f'[bought.{name}]\ncount = 40\nsize = "20 x 20 x 8 mm"\n' for name in "ghijkl")
    stock = '[stock.ply]\nsize = "600 x 300 mm"\nthickness = "3 mm"\n[bought.chips]\ncount = 150\n'
    kit = load_kit(make_kit(f'format = 1\nname = "G"\n[box]\n{stock}{tables}'))
    short, long = sorted(plan_storage(kit, contents_in(kit), "wood").stowage.inside[:2])
    assert long < 1.7 * short


@pytest.mark.parametrize("dividers", ["wood", "trays"])
def test_an_automatic_box_for_a_large_board_and_few_pieces_is_not_flat(dividers):
    stowage = stowed([panels((270.0, 200.0), 1), deck(count=20), tokens(count=6)], dividers)
    assert not stowage.problems
    assert max(stowage.inside[:2]) <= 8.2 * stowage.inside[2]


def test_a_box_that_its_board_makes_long_and_narrow_is_warned_of():
    kit = kit_of(stock={"plywood": {"size": "600 x 300 mm", "thickness": "3 mm"}})
    (problem,) = plan_storage(kit, [panels((570.0, 244.0), 2)], "none").problems
    assert problem.severity == "warning" and "more `panels`" in problem.remedy


def test_wooden_trays_are_cut_to_fill_a_bought_box(gamefab):
    assert gamefab("build", "insert", "--only", "laser", "-o", "out").exit_code == 0
    stowage = starter().storage.stowage
    outlines = [part for path in Path("out").glob("laser/*.svg") for part in read_laser(path).parts]
    sizes = [sorted((r - left - 0.2, t - b - 0.2)) for left, b, r, t in (each.bounds for each in outlines)]
    for tray in stowage.trays:
        assert pytest.approx(sorted(tray.size[:2]), abs=0.01) in sizes
    standing = [each.block for each in (*stowage.trays, *stowage.spacers) if not each.block.z]
    assert sum((block.width + 0.8) * (block.depth + 0.8) for block in standing) == pytest.approx(290 * 290)


def test_cards_stand_in_one_row_each_deck_behind_its_divider():
    design = starter()
    (row,) = (place for place in design.storage.stowage.places if place.shares[0][0].stow == "row")
    names = [
        (name, kind) for name in ("Village", "Forest", "Caves", "Castle") for kind in ("divider", "card")
    ]
    assert [(piece.name, piece.kind) for piece, _ in row.shares] == names
    assert sorted(row.block.size) == pytest.approx([44 + 6, 100 * 0.5 + 4 * 0.4, 66])
    assert [document.name for document in design.documents] == ["quests.dividers"]


def bought_box(contents, inside, dividers="wood"):
    return stowed(contents, dividers, box={"bought": True, "inside": f"{inside} mm", "dividers": dividers})


def piles_in(stowage):
    return [[piece.name for piece, _ in place.shares] for place in stowage.places if not place.on_top]


@pytest.mark.parametrize("dividers", ["wood", "trays"])
def test_thin_decks_share_a_pile_only_where_room_is_short(dividers):
    decks = [deck(name, 9, (41.0, 63.0), 0.5) for name in "ABCDEF"]
    roomy = piles_in(bought_box([*decks, deck("Start", 2, (41.0, 63.0))], "280 x 240 x 40", dividers))
    assert sorted(map(len, roomy)) == [1, 1, 1, 1, 1, 2]
    assert len(piles_in(bought_box(decks, "100 x 70 x 38", dividers))) == 1


def test_a_large_deck_stands_in_a_tall_tray_beside_the_layers():
    small = [tokens(f"Kind {at}", 60, 15.0, 8.0) for at in range(6)]
    stowage = bought_box([deck("Main", 280, (62.0, 93.0), 0.6), *small], "288 x 242 x 59")
    assert stowage.problems == ()
    assert len({tray.block.z for tray in stowage.trays}) == 2
    assert piles_in(stowage).count(["Main"]) == 4  # 168 mm of cards, in wells of 55 mm


def test_rows_that_are_too_tall_are_refused_together_with_the_remedy_of_laying_them_down():
    decks = [replace(deck(name, 20), stow="row") for name in "ABC"]
    (problem,) = bought_box(decks, "280 x 240 x 40").problems
    assert "A (20), B (20) and C (20)" in problem.cause
    assert problem.remedy.startswith('It all fits without stow = "row".')


def test_a_refusal_singles_out_a_deck_whose_whole_thickness_is_given_for_one_card():
    (problem,) = bought_box([deck("Art", 70, thickness=22.0), CUBES], "208 x 154 x 44").problems
    assert problem.remedy.startswith("Art alone would overfill it: 70 of 22 mm each make a pile of 1540 mm.")


def test_a_box_in_the_wrong_unit_gets_one_error_that_says_so():
    (problem,) = bought_box([CUBES], "2080 x 1540 x 440").problems
    assert "too deep for wooden trays" in problem.cause and "Check the units" in problem.remedy


def test_wooden_trays_stand_in_layers_where_the_floor_is_too_small():
    kinds = [tokens(name, 12) for name in ("A", "B", "C", "D")]
    kit = kit_of(box={"bought": True, "inside": "90 x 70 x 80 mm", "dividers": "wood"})
    storage = plan_storage(kit, kinds, "wood")
    assert not storage.problems
    blocks = sorted(tray.block for tray in storage.stowage.trays)
    assert len(blocks) > 1 and blocks[1].z == pytest.approx(blocks[0].high[2])
    assert len({part.name for part in storage.parts}) == len(storage.parts)


@pytest.mark.parametrize("dividers", ["wood", "trays"])
@pytest.mark.parametrize("game", [path.stem for path in sorted(BENCHMARK.glob("games/*.csv"))])
def test_a_well_known_game_gets_an_insert_with_no_warning(game, dividers):
    kit = runpy.run_path(BENCHMARK / "inserts.py")["kit_of"](game, dividers)
    storage = plan_storage(kit, contents_in(kit), dividers)
    assert not storage.problems
    assert 1 <= len(storage.stowage.trays) <= 4


@pytest.mark.parametrize("dividers", ["wood", "trays"])
def test_one_tray_holds_a_players_pieces(dividers):
    kit = kit_of(box={"bought": True, "inside": "9 x 9 x 9 cm", "dividers": dividers})
    contents = [deck(), CUBES, dice(2), chips(10)]
    stowage = one_tray(contents, frame_of(kit, dividers))
    assert len(stowage.trays) == 1 and max(stowage.inside[:2]) < 2.5 * min(stowage.inside[:2])
    assert not check_stowage(stowage, contents, "") + discomforts(stowage)


@pytest.mark.parametrize("seed", range(200, 216))
def test_any_bought_box_gets_sound_trays_or_is_told_what_it_lacks(seed):
    contents, _, thickness, tables = random_game(seed)
    dividers = ("wood", "trays")[seed % 2]
    box = {
        "bought": True,
        "inside": f"{150 + seed % 7 * 20} x 280 x {50 + seed % 5 * 15} mm",
        "dividers": dividers,
    }
    storage = plan_storage(kit_of(thickness, box=box, trays=tables["trays"]), contents, dividers)
    for error in (each for each in storage.problems if each.severity == "error"):
        assert "lacks" in error.cause or "The nearest has no place for" in error.cause
        assert not any(words in error.remedy for words in ("Use that", "box that much", "larger box"))
    if not has_errors(storage.problems):
        stowage = storage.stowage
        assert sum(n for place in stowage.places for _, n in place.shares) == sum(c.count for c in contents)
        assert all(any(tray.block.holds(place.block) for place in stowage.places) for tray in stowage.trays)


class TestPlantedFaults:
    GEMS, BOARD = tokens("Gems", 1, 10.0), panels((99.0, 79.0), 1, 9.0)
    BIN = Pocket("token bin", Block(2, 2, 1.2, 96, 76, 18.8))
    TRAY = Tray("01", Block(0.4, 0.4, 0, 99.2, 79.2, 20), 1.6, (BIN,), NO_FILAMENT)
    SPACER = Spacer("spacer-1", Block(0.4, 80.4, 0, 99.2, 19.2, 29.6), 1, 1.2, 18.0, (14.0, 29.6))
    PLACES = (
        Place(((GEMS, 1),), Block(3, 3, 1.2, 10, 10, 3)),
        Place(((BOARD, 1),), Block(0.5, 0.5, 20, 99, 79, 9), on_top=True),
    )
    SOUND = Stowage((100, 100, 30), places=PLACES, trays=(TRAY,), spacers=(SPACER,))

    def said(self, hollow=0.0, **changes):
        return " ".join(each.cause for each in discomforts(replace(self.SOUND, **changes), hollow=hollow))

    def test_none_is_found_in_a_sound_insert(self):
        assert self.said() == self.said(hollow=3.0, widest_hollow=50.0) == ""

    def test_a_board_that_can_slide_off_a_pocket(self):
        assert "Gems can pass a gap of 10 mm" in self.said(spacers=())

    def test_a_lid_that_leaves_the_board_loose(self):
        assert "Gems can pass a gap of 4 mm" in self.said(inside=(100, 100, 33))
        assert "Gems can pass a gap of 4 mm" in self.said(hollow=3.0, widest_hollow=math.inf)

    def test_a_slot_that_no_finger_enters(self):
        slot = replace(self.BIN, space=self.BIN.space._replace(width=12))
        assert "12 mm wide and 18.8 mm deep" in self.said(trays=(replace(self.TRAY, pockets=(slot,)),))

    def test_an_empty_tray_and_a_sliver(self):
        assert "holds nothing" in self.said(places=self.PLACES[1:])
        assert "sliver" in self.said(trays=(replace(self.TRAY, block=Block(0, 0, 0, 231, 19, 48)),))

    def test_a_spacer_in_the_way(self):
        spacer = replace(self.SPACER, block=self.SPACER.block._replace(y=78))
        (problem,) = check_trays([self.TRAY], (100, 100, 30), kit_of().spec.trays, "box", [spacer])
        assert "spacer-1 has less than 0.4 mm" in problem.cause
        (problem,) = check_stowage(replace(self.SOUND, spacers=(spacer,)), [self.GEMS, self.BOARD], "box")
        assert "Board has less than 1 mm of play" in problem.cause
