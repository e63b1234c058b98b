import re

import pytest
import shapely

from fabrication.box.check import check_box
from fabrication.box.design import design_box
from fabrication.box.options import box_options
from fabrication.problems import BadInput, has_errors
from fabrication.stowage.contents import Content
from tests.stowing import (
    USABLE_SHEET,
    chips,
    deck,
    dice,
    full_game,
    kit_of,
    panels,
    random_game,
    stowed,
    tokens,
)


def places_of(stowage, name):
    return [place for place in stowage.places if any(content.name == name for content, _ in place.shares)]


def test_a_lone_deck_gets_its_size_with_play_and_a_finger_gap():
    stowage = stowed([deck(count=100, size=(60.0, 90.0))], box={"lid": "none"})
    assert not stowage.problems
    assert sorted(stowage.inside[:2]) in ([61, 106], [76, 91])
    assert stowage.inside[2] == 31
    assert stowage.partition is None


@pytest.mark.parametrize("thickness", [2.6, 3.0, 3.4])
@pytest.mark.parametrize("dividers", ["wood", "trays"])
def test_a_full_game_goes_into_a_box_from_twelve_inch_sheets(thickness, dividers):
    stowage = stowed(full_game(thickness), dividers, thickness, box={"sheets": 4})
    assert not stowage.problems
    box = design_box(box_options(kit_of(thickness)), stowage.inside, stowage.partition, USABLE_SHEET)
    assert not box.problems
    assert not check_box(box, "box").problems
    assert sum(part.shape.bounds.width * part.shape.bounds.height for part in box.parts) < 3.5 * 298.45**2


@pytest.mark.parametrize("dividers", ["wood", "trays"])
def test_chips_stand_on_edge_under_a_board_that_fills_the_box(dividers):
    stowage = stowed([panels((274.0, 270.0), 2), *full_game()[1:]], dividers, box={"sheets": 4})
    assert not stowage.problems
    assert all(place.axis != 2 for place in places_of(stowage, "Chips"))


def test_flat_things_lie_on_the_dividers_and_under_the_lid():
    stowage = stowed([panels(), deck(), tokens()])
    (board,) = places_of(stowage, "Board")
    assert board.on_top
    assert board.block.z == pytest.approx(stowage.partition.height)
    assert stowage.inside[2] == pytest.approx(board.block.z + 4 * 3 + 1)


@pytest.mark.parametrize(
    ("pieces", "board"),
    [
        ([dice(2)], (190.0, 270.0)),
        ([deck(), tokens(), dice(), tokens("Gems", 60)], (190.0, 270.0)),
        ([deck()], (270.0, 90.0)),
    ],
)
def test_a_board_over_a_mostly_empty_box_does_not_tip_off_the_dividers(pieces, board):
    stowage = stowed(
        [*pieces, panels(board, 1)], box={"inside": [f"{side + 16} mm" for side in (*board, 30)]}
    )
    assert not stowage.problems
    clear = shapely.union_all([shapely.box(*space.bounds) for space in stowage.compartments])
    lying = shapely.box(*places_of(stowage, "Board")[0].block.bounds)
    assert (lying - clear.buffer(1e-6)).convex_hull.contains(lying.centroid.buffer(10))


def test_panels_lie_side_by_side_where_one_pile_is_too_high():
    stowage = stowed([panels((100.0, 80.0), 4)], box={"inside": "220 x 110 x 7 mm"})
    assert not stowage.problems
    assert [place.shares[0][1] for place in stowage.places] == [2, 2]


def test_kinds_keep_their_own_compartments_where_there_is_room():
    kinds = [tokens(name, component="tokens.gems") for name in ("Ruby", "Jade", "Opal")]
    stowage = stowed(kinds, box={"inside": "200 x 200 x 40 mm"})
    homes = [
        {at for at, space in enumerate(stowage.compartments) if is_in(place, space)}
        for kind in kinds
        for place in places_of(stowage, kind.name)[:1]
    ]
    assert len(set.union(*homes)) == 3


def is_in(place, space):
    return space.x < place.block.x < space.high[0] and space.y < place.block.y < space.high[1]


def test_a_deck_too_tall_for_the_box_is_parted():
    stowage = stowed([deck(count=100)], box={"inside": "180 x 120 x 20 mm"})
    assert not stowage.problems
    assert [place.shares[0][1] for place in stowage.places] == [50, 50]
    assert len({at for at, s in enumerate(stowage.compartments) for p in stowage.places if is_in(p, s)}) == 2


def test_thicker_cards_take_a_taller_box():
    heights = [stowed([deck(count=60, thickness=thickness)]).inside[2] for thickness in (0.4, 0.6)]
    assert heights == [25, 37]


def test_no_dividers_means_no_partition_and_no_trays():
    stowage = stowed([deck(), tokens(), dice()], "none")
    assert not stowage.problems
    assert (stowage.partition, stowage.trays, stowage.compartments) == (None, (), ())
    assert sum(count for place in stowage.places for _, count in place.shares) == 52 + 30 + 10


@pytest.mark.parametrize("size", [{}, {"inside": "200 x 200 x 60 mm"}])
def test_the_height_of_the_dividers_is_as_asked(size):
    stowage = stowed([deck(), tokens(), panels((150.0, 100.0))], box={"divider_height": "25 mm", **size})
    assert len(stowage.problems) == (1 if size else 0)  # in a box 60 mm high, pieces pass over such dividers
    assert stowage.partition.height == 25


def test_dividers_taller_than_the_box_are_refused_and_not_cut_down():
    (problem,) = stowed(
        [deck(), tokens()], box={"inside": "200 x 200 x 40 mm", "divider_height": "45 mm"}
    ).problems
    assert problem.cause == "Dividers of 45 mm are taller than the inside."


def test_a_box_with_no_size_and_no_contents_is_refused():
    with pytest.raises(BadInput, match="no size, and nothing to hold"):
        stowed([])


def test_the_same_input_gives_the_same_stowage():
    assert stowed(full_game(), "trays") == stowed(full_game(), "trays")


class TestListedCompartments:
    def test_they_are_kept_and_each_thing_takes_the_smallest_that_holds_it(self):
        box = {"inside": "200 x 110 x 30 mm", "columns": ["*", "40 mm", "70 mm"], "lid": "slide"}
        stowage = stowed([deck(), dice(4)], box=box)
        assert not stowage.problems
        assert stowage.partition.rows[0].widths == (84, 40, 70)
        assert all(is_in(place, stowage.compartments[2]) for place in places_of(stowage, "Cards"))
        assert all(is_in(place, stowage.compartments[1]) for place in places_of(stowage, "Dice"))

    def test_chips_spread_over_several(self):
        stowage = stowed([chips(100)], box={"inside": "90 x 190 x 45 mm", "columns": 2})
        assert not stowage.problems
        assert len(stowage.places) == 2

    def test_a_booklet_goes_into_one_if_the_dividers_reach_the_lid(self):
        booklet = Content("Rules", "rulebook", "booklet", (100.0, 140.0), 2.0, 1)
        box = {"inside": "200 x 160 x 30 mm", "columns": ["110 mm", "*"], "divider_height": "30 mm"}
        stowage = stowed([booklet, deck()], box=box | {"lid": "slide"})
        assert not stowage.problems
        assert is_in(places_of(stowage, "Rules")[0], stowage.compartments[0])

    def test_what_fits_none_is_named_with_what_it_lacks(self):
        (problem,) = stowed([deck()], box={"inside": "123 x 120 x 20 mm", "columns": 2}).problems
        assert "Cards (52)" in problem.cause
        assert "lacks 4.5 mm of width." in problem.cause  # 63.5 and 1 of play, in 60

    def test_only_what_fits_no_compartment_is_blamed(self):
        long = Content("Ruler", "bought.ruler", "other", (130.0, 20.0), 3.0, 1, stow="below")
        box = {"inside": "163 x 110 x 20 mm", "columns": 2, "lid": "slide"}
        (problem,) = stowed([long, deck(), deck("Other", 55), dice(4)], box=box).problems
        assert "Ruler" in problem.cause and "list no compartments" not in problem.remedy

    def test_things_that_crowd_each_other_out_get_a_remedy_that_works(self):
        contents = [deck(), deck("Other"), dice(4)]
        box = {"inside": "220 x 110 x 20 mm", "lid": "slide"}
        (problem,) = stowed(contents, box=box | {"columns": ["110 mm", "55 mm", "*"]}).problems
        assert "room for each thing alone" in problem.cause and "list no compartments" in problem.remedy
        assert not stowed(contents, box=box).problems

    def test_a_small_thing_that_needs_the_long_compartment_gets_it(self):
        """The deck has the larger face and the larger volume, and the long compartment is the smaller."""
        rod = Content("Rod", "bought.rod", "other", (120.0, 10.0), 5.0, 1)
        rows = [{"depth": "66 mm", "columns": ["125 mm", "*"]}, {"columns": ["100 mm", "*"]}]
        stowage = stowed([deck(), rod], box={"inside": "140 x 169 x 20 mm", "row": rows, "lid": "slide"})
        assert not stowage.problems
        assert is_in(places_of(stowage, "Rod")[0], stowage.compartments[0])


class TestWhatDoesNotFit:
    def test_a_panel_lacks_its_length_and_play(self):
        (problem,) = stowed([panels((200.0, 140.0))], box={"inside": "190 x 160 x 30 mm"}).problems
        assert "lacks 11 mm of width for Board (4)" in problem.cause
        assert "An inside of 201 x 160 x 30 mm holds everything" in problem.remedy

    def test_a_panel_needs_a_finger_gap_on_one_side(self):
        (problem,) = stowed([panels((200.0, 140.0))], box={"inside": "201 x 150 x 30 mm"}).problems
        assert "lacks 6 mm of depth" in problem.cause

    def test_dice_lack_height_under_the_board(self):
        (problem,) = stowed([panels(), dice()], box={"inside": "220 x 160 x 28 mm"}).problems
        assert "lacks 2 mm of height for Dice (10), under Board" in problem.cause  # 16 + 1 + 12 + 1

    def test_each_thing_that_is_too_large_is_named_in_one_run(self):
        problems = stowed([panels(), dice(), deck()], box={"inside": "80 x 80 x 15 mm"}).problems
        assert [re.search(r"for (\w+)", problem.cause)[1] for problem in problems] == [
            "Board",
            "Dice",
            "Cards",
        ]

    def test_things_that_fit_alone_but_not_together(self):
        decks = [deck("Red", 60), deck("Blue", 60)]
        (problem,) = stowed(decks, box={"inside": "70 x 110 x 30 mm"}).problems
        assert "no packing of them all was found" in problem.cause and "lacks" not in problem.cause
        assert "An inside of 70 x 110 x 37 mm" in problem.remedy  # one pile of 120 x 0.3, and 1 of play

    def test_a_box_larger_than_the_sheets_allow(self):
        (problem,) = stowed([panels((400.0, 140.0))]).problems
        assert problem.cause.startswith("The largest box that the sheets allow")
        assert "larger sheets or a bought box" in problem.remedy

    def test_low_dividers_are_blamed_only_for_what_is_too_high_for_them(self):
        box = {"inside": "190 x 160 x 90 mm", "divider_height": "15 mm"}
        board, die = stowed([panels(), dice()], box=box).problems
        assert "lacks 11 mm of width" in board.cause and "divider" not in board.message
        assert "with dividers 15 mm high, lacks 2 mm of height for Dice" in die.cause
        assert "Raise box.divider_height" in die.remedy

    def test_lower_dividers_are_no_remedy_for_a_narrow_box(self):
        box = {"inside": "190 x 160 x 90 mm", "divider_height": "15 mm", "columns": 2}
        (problem,) = stowed([panels()], box=box).problems
        assert problem.remedy == "Make the box that much larger."

    def test_a_count_that_no_box_holds(self):
        (problem,) = stowed([chips(20_000)], box={"inside": "100 x 100 x 50 mm"}).problems
        assert "Chips (20000)" in problem.cause


@pytest.mark.parametrize("seed", range(90))
def test_any_game_is_stowed_soundly_or_refused_with_a_size_that_works(seed):
    contents, dividers, thickness, tables = random_game(seed)
    stowage = stowed(contents, dividers, thickness, **tables)
    if has_errors(stowage.problems):
        errors = [problem for problem in stowage.problems if problem.severity == "error"]
        assert all(
            re.search(r"lacks [0-9.]+ mm|The nearest has no place for", error.cause) for error in errors
        )
        enough = re.search(r"An inside of (.*? mm)", errors[0].remedy)
        if not enough:
            assert "columns" in tables["box"]
            return
        tables["box"]["inside"] = enough[1]
        stowage = stowed(contents, dividers, thickness, **tables)
    assert not has_errors(stowage.problems)
    assert sum(count for place in stowage.places for _, count in place.shares) == sum(
        c.count for c in contents
    )
    if stowage.partition:
        assert stowage.partition.size == pytest.approx(stowage.inside[:2])
