import pytest
from hypothesis import given
from hypothesis import strategies as st

from fabrication.faces.layout.template import FILTERS
from fabrication.faces.text import Span, parse_markup

SOUP = st.lists(
    st.sampled_from(
        [*"*:<>\\ \n&{}ab1é", "**", "***", "<b>", "</b>", "<i>", "</i>", "<br>", ":star:", "<gold>"]
    ),
    max_size=25,
).map("".join)
WORDS = st.text("abcdeéЖ", min_size=1, max_size=6)


def shown(text):
    return "".join(f"[{span.text}]" if span.icon else span.text for span in parse_markup(text))


@pytest.mark.parametrize(
    "text",
    [
        "R&D costs <gold> less if a < b",
        "{{ 7*7 }} and {name} stay as typed",
        "2 * 3 * 4",
        "a*b*c",
        "Cost*",
        "**never closed",
        "stray </b> closer",
        "At 10:30:15, ratio a:star:b",
        ":not-an-icon-at-all:",
        "&amp; stays",
    ],
)
def test_what_is_not_plainly_markup_stays_as_typed(text):
    assert parse_markup(text) == (Span(text),)


def test_styles_and_icons():
    assert parse_markup("**Gain** *two* 2:star:<br><EM>x") == (
        Span("Gain", bold=True),
        Span(" "),
        Span("two", italic=True),
        Span(" 2"),
        Span("star", icon=True),
        Span("\n"),
        Span("x", italic=True),
    )


@given(SOUP)
def test_nothing_but_markup_is_ever_lost_and_nothing_is_added(text):
    rest = iter(text.replace("<br>", "\n<br>"))
    result = "".join(span.text for span in parse_markup(text))
    assert all(character in rest for character in result)
    for character in "a1é&{} ":
        assert result.count(character) == text.count(character)


@given(SOUP)
def test_the_plain_filter_keeps_any_text_as_typed(text):
    assert parse_markup(FILTERS["plain"](text)) == ((Span(text),) if text else ())


@given(st.lists(st.tuples(WORDS, st.booleans(), st.booleans(), st.booleans()), min_size=1, max_size=8))
def test_styled_words_come_back_with_their_styles(styled):
    def written(word, bold, italic, with_stars):
        if with_stars:
            stars = "*" * (2 * bold + italic)
            return f"{stars}{word}{stars}"
        return "<b>" * bold + "<i>" * italic + word + "</i>" * italic + "</b>" * bold

    spans = parse_markup(" ".join(written(*each) for each in styled))
    read = [(word, span.bold, span.italic) for span in spans for word in span.text.split()]
    assert read == [each[:3] for each in styled]


@given(SOUP)
def test_one_text_leaves_nothing_behind_for_the_next(text):
    parse_markup(text)
    assert parse_markup("plain: text") == (Span("plain: text"),)


def test_icons_may_touch_each_other_but_not_a_word():
    assert shown(":nothing-such:star:") == ":nothing-such:star:"
    assert shown("Pay: :star::star:") == "Pay: [star][star]"
