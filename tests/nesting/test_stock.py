import pytest
import shapely

from fabrication.geometry import Shape, circle, rectangle, triangle
from fabrication.nesting.layout import Blank
from tests.nesting.cases import checked, copies, rectangles, stock_of


def sizes(layout):
    return sorted(sheet.size for sheet in layout.sheets)


@pytest.mark.parametrize(
    ("sheet", "part", "size"),
    [
        ("width", "along", (30, 10)),
        ("width", "across", (10, 30)),
        ("height", "along", (10, 30)),
        ("height", "across", (30, 10)),
    ],
)
def test_grain_sets_the_way_that_a_part_lies(sheet, part, size):
    layout = checked(copies(rectangle(30, 10), 33, grain=part), stock_of(grain=sheet))
    found = {(round(p.bounds.width), round(p.bounds.height)) for s in layout.sheets for p in s.placements}
    assert (found, layout.used, layout.lower_bound) == ({size}, 2, 2)


def test_a_part_that_fits_only_against_its_grain_says_so():
    layout = checked(rectangles((150, 20), grain="across"), stock_of("200 x 100 mm"))
    assert layout.verdict == "cannot-fit"
    assert "would fit turned against its grain" in layout.problems[0].remedy


def test_a_knot_on_one_sheet_leaves_the_others_whole():
    knot = {"at": "50 x 50 mm", "size": "10 mm", "sheet": 2}
    layout = checked(copies(rectangle(32, 32), 26), stock_of(gap="1 mm", keep_out=[knot], sheets=3))
    assert [len(sheet.placements) for sheet in layout.sheets] == [9, 8, 9]
    assert min(p.path.polygon.distance(shapely.Point(50, 50)) for p in layout.sheets[1].placements) >= 6


def test_a_part_may_use_the_corner_of_a_round_knots_box():
    stock = stock_of(keep_out=[{"at": "50 x 50 mm", "size": "80 mm"}], sheets=1)
    assert checked(copies(rectangle(18, 18), 4), stock).verdict == "fits"


def test_a_knot_that_leaves_no_room_is_a_proof():
    layout = checked(rectangles((60, 60)), stock_of(keep_out=[{"at": "50 x 50 mm", "size": "10 mm"}]))
    assert (layout.verdict, len(layout.unplaced)) == ("cannot-fit", 1)
    assert "between the areas to keep out of" in layout.reason


def test_offcuts_are_filled_before_a_sheet_is_begun():
    stock = stock_of(offcuts=[{"size": "45 x 90 mm", "count": 2}])
    assert sizes(checked(copies(rectangle(40, 40), 4), stock)) == [(45, 90)] * 2


@pytest.mark.parametrize(("price", "bought"), [(5, [(200, 100)]), (7, [(100, 100)] * 2)])
def test_the_cheaper_size_is_bought(price, bought):
    stock = stock_of(price=3, other_sheets=[{"size": "200 x 100 mm", "price": price}])
    assert sizes(checked(copies(rectangle(90, 90), 2), stock)) == bought


def test_large_parts_cannot_use_small_sheets_however_many():
    stock = stock_of(sheets=1, other_sheets=[{"size": "60 x 60 mm", "sheets": 50}])
    layout = checked(copies(rectangle(80, 80), 2), stock)
    assert (layout.verdict, "Only 1 piece of the stock" in layout.reason) == ("cannot-fit", True)


def test_a_sheet_that_was_cut_before_is_filled_around_its_holes():
    opened = Blank((100.0, 100.0), (Shape(circle(60)),))
    layout = checked(copies(triangle(30), 6), stock_of(gap="1 mm", sheets=1), opened=[opened])
    assert (layout.verdict, layout.used, layout.puts_back(layout.sheets[0])) == ("fits", 1, True)


def test_a_component_keeps_to_its_number_of_sheets():
    parts = [*copies(rectangle(100, 50), 4, "box"), *copies(rectangle(100, 50), 2, "board")]
    assert checked(parts, stock_of(), sheet_limits={"box": 2}).verdict == "fits"
    layout = checked(parts, stock_of(), sheet_limits={"box": 1})
    assert (layout.verdict, "needs at least 2" in layout.reason) == ("cannot-fit", True)


def test_a_sheet_that_the_laser_would_reach_better_turned_gets_a_warning():
    parts = copies(rectangle(90, 90), 2)
    upright, flat = (checked(parts, stock_of(s), reach=(250, 100)) for s in ("100 x 200 mm", "200 x 100 mm"))
    assert (upright.used, flat.used, flat.problems) == (2, 1, ())
    assert [(p.severity, "as 200 x 100 mm" in p.remedy) for p in upright.problems] == [("warning", True)]
