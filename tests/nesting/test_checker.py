"""Each fault is planted in a layout that passes."""

from dataclasses import replace

import pytest

from fabrication.geometry import Shape, Transform, circle, rectangle
from fabrication.nesting.checker import check_layout
from fabrication.nesting.layout import Blank, Nest, Placement, Sheet
from tests.nesting.cases import copies, moved, stock_of

STOCK = stock_of(margin="5 mm", gap="2 mm", sheets=1, keep_out=[{"at": "80 x 80 mm", "size": "10 mm"}])
[FRAME] = copies(Shape(rectangle(50, 50), (moved(rectangle(30, 30), 10, 10),)), component="frame")
[DISC] = copies(circle(20), component="disc")
[SLAT] = copies(rectangle(30, 10), component="slat", grain="along")
PARTS = [FRAME, DISC, SLAT]
# All three are as close to the margin and to each other as they may be.
GOOD = {FRAME: Transform.move(5, 5), DISC: Transform.move(17, 17), SLAT: Transform.move(57, 5)}


def sheet_with(places, blank=None):
    blank = blank or Blank((100.0, 100.0))
    return Sheet("ply", "ply-01", blank.size, tuple(Placement(*place) for place in places.items()), blank)


def faults(*sheets, stock=STOCK, nest=None, **keys):
    layout = replace(Nest("ply", "fits", 1, len(sheets), 1, "", sheets), **nest or {})
    return [problem.cause for problem in check_layout(layout, PARTS, stock, **keys)]


def test_parts_exactly_one_gap_apart_pass():
    assert faults(sheet_with(GOOD)) == []


@pytest.mark.parametrize(
    ("part", "place", "words"),
    [
        (SLAT, Transform.move(50, 5), "overlaps slat"),
        (SLAT, Transform.move(56.99, 5), "is only 1.99 mm from slat"),
        (DISC, Transform.move(16.97, 17), "from disc"),
        (DISC, Transform.move(6, 17), "overlaps disc"),
        (SLAT, Transform.move(57, 4.99), "0.01 mm beyond the margin"),
        (SLAT, Transform.move(80, 5), "15 mm beyond the margin"),
        (SLAT, Transform.move(60, 75), "overlaps an area to keep out of"),
        (SLAT, Transform.move(60, 64), "1 mm from an area to keep out of"),
        (SLAT, Transform.turn(90).then(Transform.move(80, 10)), "does not lie along the grain"),
        (SLAT, Transform.scale(-1, 1).then(Transform.move(90, 10)), "mirrored or stretched"),
        (DISC, Transform.scale(0.99).then(Transform.move(20, 20)), "mirrored or stretched"),
    ],
)
def test_a_misplaced_part_is_caught(part, place, words):
    [fault] = faults(sheet_with(GOOD | {part: place}))
    assert words in fault


def test_with_no_gap_parts_may_touch_but_not_overlap():
    touching, over = (sheet_with(GOOD | {SLAT: Transform.move(x, 5)}) for x in (55, 54.99))
    assert faults(touching, stock=stock_of()) == []
    assert faults(over, stock=stock_of()) == ["frame/1 on ply-01 overlaps slat/1."]


def test_a_part_that_vanished_is_caught_whatever_the_verdict():
    sheet = sheet_with({FRAME: GOOD[FRAME], DISC: GOOD[DISC]})
    for nest in ({}, {"unplaced": (SLAT,)}, {"verdict": "not-found"}):
        assert faults(sheet, nest=nest) == ["slat/1 is on no sheet."]
    assert faults(sheet, nest={"verdict": "not-found", "unplaced": (SLAT,)}) == []


def test_a_second_copy_a_second_sheet_and_a_spread_component_are_caught():
    assert faults(sheet_with(GOOD), sheet_with({DISC: GOOD[DISC]}), sheet_limits={"disc": 1}) == [
        "disc/1 is placed 2 times, not 1.",
        'The layout takes 2 of "sheets", and there are 1.',
        "disc lies on 2 sheets, and may lie on 1.",
    ]


@pytest.mark.parametrize(
    ("blank", "keys", "words"),
    [
        (Blank((120.0, 100.0)), {}, "not in the stock"),
        (Blank((100.0, 100.0), (Shape(moved(circle(4), 60, 8)),)), {}, "an area to keep out of"),
        (None, {"reach": (86, 100)}, "beyond the laser's reach"),
        (None, {"nest": {"lower_bound": 2}}, "lower bound of 2 is above"),
        (None, {"nest": {"used": 3}}, "takes 1 sheet, not 3"),
    ],
)
def test_a_wrong_sheet_or_count_is_caught(blank, keys, words):
    [fault] = faults(sheet_with(GOOD, blank), **keys)
    assert words in fault
