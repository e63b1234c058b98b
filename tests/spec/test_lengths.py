import pytest
from hypothesis import given
from hypothesis import strategies as st

from fabrication.problems import BadValue
from fabrication.spec.lengths import parse_length, parse_size


@pytest.mark.parametrize(
    ("text", "millimetres"),
    [
        ("3 mm", 3),
        ("3mm", 3),
        ('1/8"', 3.175),
        ("1 1/2 in", 38.1),
        ("1-1/2 inches", 38.1),
        ("3,2 mm", 3.2),
        ("1½ in", 38.1),
        ("1/8”", 3.175),
        ("1/8″", 3.175),
        (".5 CM", 5),
        ("3\N{NO-BREAK SPACE}mm", 3),
        ("5 mil", 0.127),
        ("0", 0),
    ],
)
def test_spellings(text, millimetres):
    assert parse_length(text) == pytest.approx(millimetres)


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("12 x 12 in", (304.8, 304.8)),
        ("200×150mm", (200, 150)),
        ('1" x 30 mm', (25.4, 30)),
        (["1 cm", "2 cm"], (10, 20)),
    ],
)
def test_sizes(text, size):
    assert parse_size(text, (2,)) == pytest.approx(size)


def test_a_bare_number_needs_the_specs_units():
    assert parse_length(0.125, "in") == pytest.approx(3.175)
    with pytest.raises(BadValue, match="has no unit"):
        parse_length("1/8")


@pytest.mark.parametrize(
    "value", ["1/0 in", "nan mm", "1e9 mm", "3 furlongs", "1,200 mm", "99 m", True, float("inf"), []]
)
def test_refusals(value):
    with pytest.raises(BadValue):
        parse_length(value, "mm")


@given(st.text("0123456789 ./,-xX×\"”'mincft½e", max_size=14))
def test_any_text_gives_a_finite_size_or_a_refusal(text):
    try:
        lengths = parse_size(text, (1, 2, 3), "mm")
    except BadValue as bad:
        assert bad.fault and bad.remedy
    else:
        assert all(abs(length) <= 10_000 for length in lengths)
