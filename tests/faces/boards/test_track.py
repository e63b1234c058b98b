from itertools import pairwise

import pytest

from fabrication.faces.boards.routes import route_of

TRACK = 'kind = "track"\n'
RED, WHITE, BLACK = (255, 0, 0), (255, 255, 255), (0, 0, 0)


@pytest.mark.parametrize(
    ("keys", "rows"),
    [
        ("count = 8", ["8 7 6 5", "1 2 3 4"]),
        ('count = 7\ncolumns = 4\nstart = "top-right"\nfirst = 0', ["3 2 1 0", "4 5 6 ."]),
        (
            'count = 12\ncolumns = 4\nroute = "spiral"\nstart = "top-left"',
            ["1 2 3 4", "10 11 12 5", "9 8 7 6"],
        ),
        ('count = 12\nroute = "loop"', ["11 10 9 8 7", "12 . . . 6", "1 2 3 4 5"]),
    ],
)
def test_squares_are_numbered_along_the_route(board, keys, rows):
    cells = [row.split() for row in rows]
    width, height = 200 / len(cells[0]), 100 / len(cells)
    expected = {
        number: pytest.approx(((x + 0.5) * width, (y + 0.5) * height), abs=1)
        for y, row in enumerate(cells)
        for x, number in enumerate(row)
        if number != "."
    }
    assert board(f"{TRACK}gap = 0\n{keys}").words() == expected


@pytest.mark.parametrize("route", ["snake", "spiral", "loop"])
@pytest.mark.parametrize("aspect", [0.1, 1, 2.5, 40])
def test_every_route_steps_to_a_new_neighbour(route, aspect):
    for count in range(4, 60, 2) if route == "loop" else range(1, 60):
        places = route_of(route, count, None, aspect)
        assert len(set(places)) == count
        steps = pairwise(places + places[:1] if route == "loop" else places)
        assert all(abs(x1 - x0) + abs(y1 - y0) == 1 for (x0, y0), (x1, y1) in steps)


def test_the_road_and_its_arrows_join_only_squares_that_follow_one_another(board):
    drawn = board(f'{TRACK}count = 4\ncolumns = 2\ngap = 10\nroad = "red"\narrows = "black"')
    assert drawn.colours((100, 85), (160, 50), (100, 15), (55, 50)) == [RED, RED, RED, WHITE]
    # An arrow is wide at its tail: the lower one points right, and the upper one left.
    assert drawn.colours((98.5, 79.5), (101.5, 79.5), (98.5, 24.5), (101.5, 24.5)) == [BLACK, RED, RED, BLACK]


def test_each_square_draws_the_parts_with_its_own_row(board):
    part = f'{TRACK}table = "t"\ncolumns = 4\ngap = 0\ncell_fill = "{{square.colour}}"\n'
    part += '[[part.part]]\ntop = 10\nheight = 10\ntext = "{square.name}{square.number}"'
    drawn = board(part, "name,colour,quantity\nGo,white,1\nGone,blue,0\nMud,red,2\nEnd,white,1\n")
    places = {"Go1": 25, "Mud2": 75, "Mud3": 125, "End4": 175}
    assert drawn.words() == {word: pytest.approx((x, 15), abs=1) for word, x in places.items()}
    assert drawn.colours((25, 70), (75, 70), (125, 70)) == [WHITE, RED, RED]


def test_a_table_can_give_its_own_route(board):
    part = f'{TRACK}table = "t"\ngap = 0\ncolumn = "{{square.x}}"\nrow = "{{square.y}}"\n'
    part += 'label = "{square.name}"'
    words = board(part, "name,x,y\nA,1,2\nB,2,1\nC,4,1\n").words()
    places = {"A": (25, 75), "B": (75, 25), "C": (175, 25)}
    assert words == {word: pytest.approx(place, abs=1) for word, place in places.items()}


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("", "either a table or a count"),
        ("count = 0", "0 squares"),
        ("count = 900000", "900,000 squares"),
        ('count = 7\nroute = "loop"', "cannot close"),
        ('count = 8\nroute = "loop"\ncolumns = 5', "cannot have 5 columns"),
        ("count = 40\ngap = 50", "no room"),
        ("count = 4\ngap = [1, 2, 3]", "one or two lengths"),
        ("count = 2\ncolumn = 1\nrow = 1", "Squares 1 and 2 are in the same place"),
        ("count = 2\ncolumn = 1", "lacks a column or a row"),
    ],
)
def test_a_track_that_cannot_be_drawn_says_why(board, keys, words):
    (problem,) = board(TRACK + keys).problems
    assert words in problem.cause


def test_problems_in_squares_are_placed_at_their_rows(board):
    problems = board(
        f'{TRACK}table = "t"\ninset = 5', f"name,icon\nA,\nB,no-such-icon\n{'m' * 99},\n"
    ).problems
    assert [problem.where for problem in problems] == ["t.csv:3", "t.csv:4"]
