import numpy as np
import pytest

from fabrication.faces.drawing import Drawing, Group
from fabrication.geometry import Transform
from tests.faces.pages import blots, box_of, deck_of, letters, mask_of, pixels, words

RED = 'fill = "red"\n'


def front(make_kit, parts, table="name,n,list\nOne,4,2 moss; ember x3; Salt\n", **more):
    deck = deck_of(make_kit, parts, table, **more)
    assert not deck.problems
    return deck.faces[0].front


@pytest.mark.parametrize(
    ("keys", "box"),
    [
        ("box = [5, 10, 20, 30]", (5, 10, 25, 40)),
        ("inset = [1, 2, 3, 4]", (4, 1, 58, 77)),
        ("inset = [5, 10]\ntop = 20", (10, 20, 50, 75)),
        ("width = 20\nheight = 10", (20, 35, 40, 45)),
        ('right = "10%"\nbottom = "10%"\nwidth = "1 in"\nheight = "50%s"', (28.6, 42, 54, 72)),
        ('x = 10\ny = "{n} * 5"\nwidth = "max(2, 8)"\nheight = "(100% - 60) / 2"', (6, 15, 14, 25)),
        ('left = "mod(7, {n})"\ntop = "floor(7 / 2)"\nright = 1\nbottom = "1 cm"', (3, 3, 59, 70)),
        ("width = 40\nheight = 10\nrotate = 90", (25, 20, 35, 60)),
        ('within = "safe"', (3, 3, 57, 77)),
        ('inset = 10\nshape = "circle"', (10, 20, 50, 60)),
        ('inset = 4\nshape = "piece"', (4, 4, 56, 76)),
        ('box = [10, 10, 20, 40]\npath = "M0 0H5V5H0Z"\nview = [10, 10]', (10, 10, 20, 30)),
    ],
)
def test_a_box_lies_where_its_keys_say(make_kit, keys, box):
    assert box_of(front(make_kit, f"[[part]]\n{RED}{keys}")) == pytest.approx(box, abs=0.2)


def test_rotation_is_clockwise(make_kit):
    parts = f"[[part]]\nwidth = 40\nheight = 40\nrotate = 90\n[[part.part]]\n{RED}box = [0, 0, 10, 10]"
    assert box_of(front(make_kit, parts)) == pytest.approx((40, 20, 50, 30), abs=0.2)


def test_bare_numbers_scale_with_the_piece_and_lengths_with_units_do_not(make_kit):
    parts = f'size = "30 x 40 mm"\n[[part]]\n{RED}box = [5, "5 mm", 10, "10 mm + 1"]'
    assert box_of(front(make_kit, parts)) == pytest.approx((10, 5, 30, 17), abs=0.2)


def test_a_stack_shares_what_is_left_and_a_hidden_part_takes_no_room(make_kit):
    parts = f"""[[part]]\npadding = 5\nstack = "down"\nspacing = 2
[[part.part]]\nheight = 6
[[part.part]]\nif = "{{n}} > 4"\nheight = 30
[[part.part]]\nshare = 2
[[part.part]]\n{RED}"""
    assert box_of(front(make_kit, parts)) == pytest.approx((5, 55, 55, 75), abs=0.2)


def test_a_fitted_text_takes_the_height_of_its_lines(make_kit):
    parts = f"""[[part]]\ninset = 5\nstack = "down"
[[part.part]]\ntext = "a<br>b"\nsize = "10%"\nleading = 1\nparagraph_gap = 0\nheight = "fit"
[[part.part]]\n{RED}"""
    assert box_of(front(make_kit, parts)) == pytest.approx((5, 19, 55, 75), abs=0.2)


def test_styles_apply_in_order_under_the_parts_own_keys(make_kit):
    parts = (
        f"[styles.box]\n{RED}top = 1\n[styles.a]\nbox = [5, 5, 10, 10]\n[styles.b]\nwidth = 20\n[[part]]\n"
        'style = ["a", "b"]\nheight = 30'
    )
    assert box_of(front(make_kit, parts)) == pytest.approx((5, 5, 25, 35), abs=0.2)


def test_a_clip_cuts_what_is_inside(make_kit):
    parts = f'[[part]]\ninset = 10\nshape = "circle"\nclip = true\n[[part.part]]\ninset = -9\n{RED}'
    assert mask_of(front(make_kit, parts), "#FF0000").sum() / 100 == pytest.approx(np.pi * 20**2, rel=0.01)


def test_an_included_layout_scales_to_its_box_and_sees_the_row(make_kit):
    inner = f'format = 1\nsize = "10 x 10 mm"\n[[part]]\n{RED}box = [0, 0, "{{n}}", 5]'
    drawn = front(make_kit, '[[part]]\nbox = [10, 10, 30, 30]\nlayout = "in.toml"', **{"in.toml": inner})
    assert box_of(drawn) == pytest.approx((10, 10, 22, 25), abs=0.2)


def test_a_fill_bleeds_only_past_the_edges_that_it_reaches(make_kit):
    drawn = front(make_kit, f"[[part]]\n{RED}top = 0\nheight = 20\nleft = 10")
    wider = Drawing(66.4, 86.4, (Group(drawn.items, Transform.move(3.2, 3.2)),))
    assert box_of(wider) == pytest.approx((13.2, 0, 66.4, 23.2), abs=0.2)


def test_tints_mixes_and_fades(make_kit):
    parts = '[[part]]\nfill = "#00F 20%"\nfade = "red 50% black"'
    column = pixels(front(make_kit, parts))[:, 300]
    assert (tuple(column[5]), tuple(column[-5])) == ((204, 204, 255), (128, 0, 0))


@pytest.mark.parametrize(
    ("keys", "centres"),
    [
        ('times = "{n}"', [(15, 40), (25, 40), (35, 40), (45, 40)]),
        ('times = 2\nitem_width = 10\ngap = 2\njustify = "end"', [(33, 40), (45, 40)]),
        ('each = "{list}"\narrange = "down"', [(30, 20), (30, 40), (30, 60)]),
        ('times = 3\narrange = "grid"\ncolumns = 2', [(20, 25), (40, 25), (30, 55)]),
        ('times = 6\narrange = "grid"', [(x, y) for y in (20, 40, 60) for x in (20, 40)]),
        ('times = 4\narrange = "ring"\nitem_width = 10', [(30, 15), (15, 40), (45, 40), (30, 65)]),
        ('each = ["12|15", "40|60"]\narrange = "free"\nx = "{item.1}"\ny = "{item.2}"', [(12, 15), (40, 60)]),
        ("times = 0", []),
    ],
)
def test_repeats(make_kit, keys, centres):
    parts = f"[[part]]\ninset = 10\n{keys}\n[[part.part]]\n{RED}width = 3\nheight = 3"
    assert np.reshape(blots(front(make_kit, parts)), -1) == pytest.approx(np.reshape(centres, -1), abs=0.2)


def test_entries_have_counts_and_names(make_kit):
    parts = (
        '[[part]]\neach = "{list}"\narrange = "down"\n'
        'text = "{item.index}/{item.total}={item.count}{item.name}"'
    )
    assert words(front(make_kit, parts)) == "1/3=2moss 2/3=3ember 3/3=1Salt"


def test_rows_of_another_table_are_chosen_for_each_card(make_kit):
    parts = (
        '[[part]]\nrows = "skills"\nas = "s"\nwhere = "{s.owner} = {name}"\narrange = "down"\n'
        'text = "{s.index}{s}"'
    )
    files = {"more": '[tables.skills]\ndata = "s.csv"', "s.csv": "name,owner\nBite,Dog\nPurr,Cat\nBark,Dog\n"}
    deck = deck_of(make_kit, parts, "name\nDog\nCat\nFish\n", **files)
    assert [words(face.front) for face in deck.faces] == ["1Bite 2Bark", "1Purr", ""]


def test_a_die_shows_its_number_in_pips(make_kit):
    deck = deck_of(
        make_kit,
        '[[part]]\ninset = 10\ndie = "{name}"\ncolour = "red"\nface = "black"',
        "name,text\n" + "".join(f"{n},\n" for n in range(1, 11)),
    )
    assert [len(blots(face.front)) for face in deck.faces[:9]] == list(range(1, 10))
    assert words(deck.faces[9].front) == "10"


def test_icons_repeat_up_to_a_count_and_then_show_it(make_kit):
    parts = '[[part]]\ninset = 5\nicon = "circle"\ncolour = "red"\ncount = "{n}"\nmost = 4'
    none, four, five = (face.front for face in deck_of(make_kit, parts, "name,n\nA,0\nB,4\nC,5\n").faces)
    assert (len(blots(none)), len(blots(four)), words(four), words(five)) == (0, 4, "", "5×")


def test_playing_cards_have_their_ranks_and_only_hearts_and_diamonds_are_red(make_kit):
    drawn = front(make_kit, '[[part]]\ninset = [5, 6]\ncards = "As Th 7♣ k♠"\nred = "red"')
    assert words(drawn).replace(" ", "") == "A107K"
    assert 18 < box_of(drawn)[0] < box_of(drawn)[2] < 30


def test_a_table_has_one_size_and_straight_columns(make_kit):
    rows = "".join(f"Hand {'long ' * n},{n}\n" for n in range(1, 7))
    files = {"more": '[tables.odds]\ndata = "o.csv"', "o.csv": f"Name,Pay\n{rows}"}
    drawn = front(
        make_kit, '[[part]]\ninset = 5\ntable = "odds"\nkeep = "{row.pay} != 2"\nsize = 30', **files
    )
    capitals = [box for letter, _, box in letters(drawn) if letter == "H"]
    assert [letter for letter, _, _ in letters(drawn) if letter.isdigit()] == list("13456")
    assert len({(round(box[0], 1), round(box[3] - box[1], 1)) for box in capitals}) == 1
    assert words(drawn).startswith("Name Pay") and box_of(drawn, "#1E1B18")[3] < 75


def test_a_table_that_cannot_fit_is_an_error(make_kit):
    (problem,) = deck_of(make_kit, '[[part]]\nheight = 4\ntable = [["a", "b"], ["c"], ["d"]]').problems
    assert "3 rows and 2 columns does not fit" in problem.cause
