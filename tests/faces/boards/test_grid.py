import math
import re
from pathlib import Path

import pytest

from fabrication.faces.boards import KINDS
from fabrication.faces.deck import draw_deck
from fabrication.spec.load import load_kit

GRID = 'kind = "grid"\nheading_width = 20\nheading_height = 20\n'
PLACED = 'table = "t"\ncolumn = "{cell.bid}"\nrow = "{cell.suit}"\n'
RED, WHITE = (255, 0, 0), (255, 255, 255)
PAGE = Path(__file__).parents[3] / "docs" / "boards.md"


def near(**places):
    return {word.lstrip("_"): pytest.approx(place, abs=1) for word, place in places.items()}


def test_headings_come_from_ranges_and_lists(board):
    words = board(f'{GRID}across = ["0-20 by 20", "end"]\ndown = "B-A"\ncorner = "Q"').words()
    assert words == near(_0=(50, 10), _20=(110, 10), end=(170, 10), B=(10, 40), A=(10, 80), Q=(10, 10))


def test_a_table_is_shown_under_its_own_headers(board):
    words = board(f'{GRID}table = "t"', "Dice,9,3\nx,a,b\ny,c,d\n").words()
    headings = near(_9=(65, 10), _3=(155, 10), x=(10, 40), y=(10, 80))
    assert words == headings | near(a=(65, 40), b=(155, 40), c=(65, 80), d=(155, 80))


def test_rows_go_to_their_places_under_sorted_numbers(board):
    table = "name,bid,suit\nten,10,x\ntwo,2,y\nout,3,z\n"
    drawn = board(f'{GRID}{PLACED}cell_fill = "red"\nkeep = "{{cell.suit}} != z"', table)
    assert drawn.words() == near(
        _2=(65, 10), _10=(155, 10), x=(10, 40), y=(10, 80), ten=(155, 40), two=(65, 80)
    )
    assert drawn.colours((30, 30), (120, 30), (30, 70), (120, 70)) == [WHITE, RED, RED, WHITE]


def test_a_chequer(board):
    drawn = board(
        f'{GRID}across = "1-4"\ndown = "1-2"\nheadings = "none"\nkeep = "{{cell.shade}}"\ncell_fill = "red"'
    )
    assert drawn.colours((25, 25), (75, 25), (25, 75), (75, 75)) == [WHITE, RED, RED, WHITE]


def test_hexagons_are_as_far_from_each_of_their_six_neighbours(board):
    part = f'{GRID}across = "1-3"\ndown = "A-C"\nheadings = "none"\ncell_shape = "hex"\n'
    part += 'label = "{cell.row}{cell.x}"'
    words = board(part).words()
    distances = [math.dist(words["B2"], words[other]) for other in ("A2", "A3", "B1", "B3", "C2", "C3")]
    # Three rows are two and a half hexagons high.
    assert distances == pytest.approx([100 / 2.5 * math.sqrt(3) / 2] * 6, abs=0.1)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('across = "1-3"', "nothing to put down"),
        ('across = "1-999999"\ndown = "1"', "999,999 cells"),
        ('across = "1-100"\ndown = "1-100"', "10,000 cells"),
        ('across = "1-400"\ndown = "1"', "no room"),
        ('across = [["a"], "b"]\ndown = "1"', "list inside a list"),
        (f'{PLACED}across = "1-5"', 't.csv:3 is in column "6" of row "x", which is off the grid'),
        ('table = "t"\ncolumn = "1"\nrow = "{cell.suit}"', "t.csv:2 and t.csv:3 are both"),
    ],
)
def test_a_grid_that_cannot_be_drawn_says_why(board, keys, words):
    (problem,) = board(GRID + keys, "name,bid,suit\na,1,x\nb,6,x\n").problems
    assert words in problem.cause


def test_the_documented_keys_are_the_accepted_ones():
    sections = dict(re.findall(r"^## (.+?)\n(.*?)(?=^## |\Z)", PAGE.read_text(encoding="utf-8"), re.S | re.M))
    for kind in KINDS:
        text = sections["What is in a cell"] + sections[kind.name.title()]
        tables = "".join(re.findall(r"^\| Key .*?\n\n", text + "\n", re.S | re.M))
        cells = " ".join(re.findall(r"^\| (`.*?) \|", tables, re.M))
        assert set(re.findall(r"`(\w+)`", cells)) == set(kind.keys)


def test_the_documented_kit_draws_with_no_problem(make_kit):
    page = PAGE.read_text(encoding="utf-8")
    files = dict(re.findall(r"`manor/(\S+)`:\n\n```\w+\n(.*?)```", page, re.S))
    kit = load_kit(make_kit(files.pop("game.toml"), **files))
    assert [draw_deck(kit, component).problems for component in kit.pieces] == [(), (), ()]
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], {"kit": kit})
