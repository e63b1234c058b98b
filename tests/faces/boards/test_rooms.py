from itertools import combinations
from random import Random

import pytest
from PIL import ImageDraw

from fabrication.problems import BadInput

ROOMS = 'kind = "rooms"\ntable = "t"\narrows = "none"\ncell_stroke = "black"\ncell_line = 0.8\n'
HEADER = "id,left,top,width,height,doors\n"
RED, WHITE = (255, 0, 0), (255, 255, 255)


@pytest.mark.parametrize(("seed", "keys"), [(1, "gap = 0"), (2, "gap = 4"), (3, "gap = 6\ncell_radius = 5")])
def test_paint_poured_into_a_room_runs_through_its_doors_and_nowhere_else(board, seed, keys):
    rooms = [(x, y) for x in range(4) for y in range(2)]
    walls = [(a, b) for a, b in combinations(rooms, 2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
    doors = Random(seed).sample(walls, 5)
    table = HEADER + "".join(
        f"r{x}{y},{x},{y},1,1,{';'.join(f'r{b[0]}{b[1]}' for a, b in doors if a == (x, y))}\n"
        for x, y in rooms
    )
    picture = board(f'{ROOMS}inset = 4\nlabel = ""\n{keys}', table).picture()
    reached = {doors[0][0]}
    for _ in rooms:
        reached |= {room for door in doors if reached & set(door) for room in door}

    def middle(room):
        return 4 * (28 + 48 * room[0]), 4 * (27 + 46 * room[1])

    ImageDraw.floodfill(picture, middle(doors[0][0]), RED)
    assert {room for room in rooms if picture.getpixel(middle(room)) == RED} == reached
    assert picture.getpixel((4, 200)) == WHITE


def test_a_door_lies_where_the_table_puts_it(board):
    drawn = board(f'{ROOMS}door_fill = "red"\ngap = 4', f"{HEADER}a,0,0,1,1,b\nb,1,0,1,1,A 25%\n")
    # The wall runs on for half a gap at each end, so a quarter of it ends 24 mm down.
    assert drawn.colours((100, 15), (100, 19), (100, 29), (100, 33), (100, 50)) == [
        WHITE,
        RED,
        RED,
        WHITE,
        WHITE,
    ]


def test_a_second_row_adds_floor_and_the_name_stays_on_the_first(board):
    table = f"{HEADER}ell,0,0,1,2,\nell,1,1,1,1,\nbox,1,0,1,1,\n"
    drawn = board(f'{ROOMS}gap = 0\ncell_fill = {{ by = "{{room.id}}", ell = "red" }}', table)
    assert drawn.colours((100, 75), (150, 75), (150, 10)) == [RED, RED, WHITE]
    assert drawn.words() == {"ell": pytest.approx((50, 50), abs=1), "box": pytest.approx((150, 25), abs=1)}
    assert not drawn.problems


def test_a_room_knows_its_neighbours(board):
    table = f"{HEADER}a,0,0,0.1,1,\nb,0.1,0,0.2,1,a\nc,0.3,0,0.1,1,b\n"
    words = board(f'{ROOMS}label = "{{room.id}}{{room.neighbours|count}}"', table).words()
    assert set(words) == {"a1", "b2", "c1"}


@pytest.mark.parametrize(
    ("rows", "where", "words"),
    [
        ("a,0,0,2,1,\nb,1,0,2,1,", "t.csv:3", "overlaps"),
        ("hall,0,0,1,1,\nb,1,0,1,1,hal", "t.csv:3", 'Did you mean "hall"'),
        ("a,0,0,1,1,a", "t.csv:2", "no other room"),
        ("a,0,0,1,1,b\nb,1,1,1,1,", "t.csv:2", "share no wall"),
        ("a,0,0,1,1,\na,2,0,1,1,", "t.csv:3", "do not touch"),
        ("a,0,0,3 mm,1,", "t.csv:2", "not a number above 0"),
        ("a,0,0,1,0,", "t.csv:2", "not a number above 0"),
        ("a,nan,0,1,1,", "t.csv:2", "not a number of 0 or more"),
        (",0,0,1,1,", "t.csv:2", "no id or name"),
    ],
)
def test_a_faulty_map_is_refused_at_its_row(board, rows, where, words):
    with pytest.raises(BadInput) as refusal:
        board(ROOMS, HEADER + rows)
    (problem,) = refusal.value.problems
    assert (problem.where, words in problem.message) == (where, True)


def test_a_table_that_is_no_map_is_refused(board):
    with pytest.raises(BadInput, match="no column left, top, width, height, doors"):
        board(ROOMS)


def test_a_room_out_of_reach_is_a_warning(board):
    (problem,) = board(ROOMS, f"{HEADER}a,0,0,1,1,b\nb,1,0,1,1,\nc,2,0,1,1,\n").problems
    assert (problem.where, problem.severity) == ("t.csv:4", "warning")


def test_a_door_wider_than_its_wall_is_an_error(board):
    (problem,) = board(ROOMS, f"{HEADER}a,0,0,1,10,b\nb,1,9,1,10,\n").problems
    assert 'wall between "a" and "b"' in problem.cause
