import pytest
from hypothesis import given
from hypothesis import strategies as st

from fabrication.faces.drawing import Drawing
from fabrication.faces.text import Style, fit_text, label, parse_markup, set_text
from tests.faces.pages import POINT, box_of, deck_of, letters, mask_of, words

SENTENCE = "Every player draws a card and then discards a card. "
BOX = '[[part]]\nbox = [10, 10, 40, 20]\ntext = "{text}"\nsize = 12\n'


def cap_height(drawing):
    _, _, (_, top, _, bottom) = next(each for each in letters(drawing) if each[0] == "E")
    return bottom - top


@given(
    st.lists(
        st.sampled_from(["a", "AVAWAY", "draw", ":star:", "**bold**", "x:fire:,", "Łódź"]),
        min_size=1,
        max_size=30,
    ),
    st.floats(15, 60),
)
def test_wrapping_keeps_every_word_and_icon_in_order_and_inside_the_width(chosen, width):
    spans = parse_markup(" ".join(chosen))
    block = set_text(spans, width, Style(3.0, align="centre"))
    pieces = "".join(piece.text for line in block.lines for piece in line.pieces)
    assert pieces.replace(" ", "") == "".join(span.text for span in spans).replace(" ", "")
    assert all(line.indent >= 0 and line.indent + line.width <= width + 1e-6 for line in block.lines)


@given(st.integers(1, 8), st.floats(20, 60), st.floats(8, 40))
def test_fitted_text_is_as_large_as_fits(count, width, height):
    block = fit_text(SENTENCE * count, width, height, Style(5.0), 2.0)
    assert block.fits(width, height) or block.size == 2.0
    larger = set_text(SENTENCE * count, width, Style(block.size + 0.26 * POINT))
    assert block.size == 5.0 or not larger.fits(width, height)


def test_a_centred_paragraph_does_not_end_in_a_lone_word():
    first, last = set_text(
        "Four cards are enough for a straight or a flush.", 55, Style(3.0, align="centre")
    ).lines
    assert last.width > 0.7 * first.width


def test_a_label_ends_where_it_is_measured_to_end():
    drawing = Drawing(80, 20, label("AVATAR To Wave H", 70, 5, 6, align="right", colour="#FF0000"))
    _, _, right, bottom = box_of(drawing)
    assert right == pytest.approx(70 - 0.09 * 6, abs=0.2)  # an H has that much room beside it
    assert bottom == pytest.approx(15, abs=0.2)


def test_long_text_shrinks_and_all_of_it_is_in_its_box(make_kit):
    deck = deck_of(make_kit, BOX, f"name,text\nShort,Every\nLong,{SENTENCE * 4}\n")
    short, long = (face.front for face in deck.faces)
    assert not deck.problems
    assert words(long) == (SENTENCE * 4).strip()
    assert cap_height(short) == pytest.approx(12 * POINT * 0.656, abs=0.05)
    assert 6 * POINT * 0.65 < cap_height(long) < cap_height(short)
    left, top, right, bottom = box_of(long, "#1E1B18")
    assert min(left, top) >= 10 and right <= 50 and bottom <= 30


def test_text_too_long_for_six_points_is_an_error_that_names_the_card_and_spoils_no_other(make_kit):
    deck = deck_of(make_kit, BOX, f"name,text\nShort,Fits\nEssay,{SENTENCE * 12}\nNext,Fits too\n")
    (problem,) = deck.problems
    assert (problem.severity, problem.where) == ("error", "deck.csv:3")
    assert '"Essay"' in problem.cause and "6 pt" in problem.cause
    assert words(deck.faces[2].front) == "Fits too"


def test_a_draft_marks_the_overflow_and_only_warns(make_kit):
    deck = deck_of(make_kit, BOX, f"name,text\nEssay,{SENTENCE * 12}\nShort,Fits\n", draft=True)
    assert [problem.severity for problem in deck.problems] == ["warning"]
    assert box_of(deck.faces[0].front, "#E00000") == pytest.approx((10, 10, 50, 30), abs=0.4)
    assert not mask_of(deck.faces[1].front, "#E00000").any()


def test_a_layout_cannot_ask_for_less_than_the_legible_size(make_kit):
    deck = deck_of(make_kit, '[[part]]\ntext = "E"\nsize = 2\nsmallest = 1')
    assert cap_height(deck.faces[0].front) == pytest.approx(6 * POINT * 0.656, abs=0.05)


def test_a_word_wider_than_its_box_is_an_error(make_kit):
    (problem,) = deck_of(make_kit, BOX, f"name,text\nWide,{'W' * 40}\n").problems
    assert "has a word" in problem.cause


def test_only_the_text_that_is_too_long_is_blamed_in_a_stack(make_kit):
    (problem,) = deck_of(make_kit, None, f"name,text,cost\nEssay,{SENTENCE * 60},3\n").problems
    assert "Every player" in problem.cause


def test_inline_icons_wrap_with_the_words_and_cover_none(make_kit):
    dot = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1" fill="red"/>'
        "</svg>"
    )
    parts = f'[icons]\ngem = "gem.svg"\n{BOX}'
    deck = deck_of(
        make_kit, parts, f"name,text\nA,{'Pay :gem: or :gem::gem: now ' * 4}\n", **{"gem.svg": dot}
    )
    front = deck.faces[0].front
    red = mask_of(front, "#FF0000")
    assert box_of(front)[0] >= 10 and box_of(front)[2] <= 50
    assert words(front).replace(" ", "") == "Payornow" * 4
    for _, _, box in letters(front):
        left, top, right, bottom = (round(10 * side) for side in box)
        assert not red[top + 1 : bottom - 1, left + 1 : right - 1].any()


def test_an_unclosed_tag_ends_with_its_card(make_kit):
    deck = deck_of(make_kit, BOX, "name,text\nSlant,An <i>unclosed\nPlain,Upright\n")
    slant, plain = ({"-It" in font for _, font, _ in letters(face.front)} for face in deck.faces)
    assert (slant, plain) == ({False, True}, {False})


@pytest.mark.parametrize(
    ("left", "severity", "fault"), [(1, "warning", "safe area"), (-3, "error", "runs off")]
)
def test_text_near_the_edge(make_kit, left, severity, fault):
    (problem,) = deck_of(make_kit, f'[[part]]\nleft = {left}\ntext = "Edge"\nalign = "left"').problems
    assert problem.severity == severity and fault in problem.cause


def test_turned_text_is_checked_where_it_ends_up(make_kit):
    parts = (
        '[[part]]\nx = 30\ny = 8\nwidth = 50\nheight = 8\ntext = "A rather long line of text"\nrotate = {}'
    )
    assert not deck_of(make_kit, parts.format(0)).problems
    assert "runs off" in deck_of(make_kit, parts.format(90)).problems[0].cause


def test_a_warning_that_every_card_shares_is_given_once(make_kit):
    (problem,) = deck_of(
        make_kit, '[[part]]\nleft = 1\ntext = "Edge"\nalign = "left"', "name\nA\nB\nC\n"
    ).problems
    assert problem.cause.startswith('"A" and 2 more: ')


@pytest.mark.parametrize(("curve", "half"), [("top", -1), ("bottom", 1)])
def test_curved_text_follows_its_circle_from_left_to_right(make_kit, curve, half):
    parts = f'[[part]]\nwidth = 50\nheight = 50\ntext = "HELLOTHERE"\nsize = 14\ncurve = "{curve}"'
    found = letters(deck_of(make_kit, parts).faces[0].front)
    centres = sorted(((b[0] + b[2]) / 2 - 30, (b[1] + b[3]) / 2 - 40, letter) for letter, _, b in found)
    assert "".join(letter for *_, letter in centres) == "HELLOTHERE"
    assert all(22.5 < abs(complex(x, y)) < 24.2 and y * half > 0 for x, y, _ in centres)
