import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pytest import approx

from fabrication.components.component import Component, Document
from fabrication.components.kinds import Designer
from fabrication.planning.result import Plan
from fabrication.printing.files import print_files
from fabrication.printing.pdf import pdf_of
from fabrication.problems import BadInput
from fabrication.rulebook import lay_out_rulebook
from fabrication.rulebook.strips import Strip, paginate
from fabrication.spec.load import load_kit
from tests.pages import coloured, extent, fonts, least_margin, page_sizes, page_texts, render

SPEC = """
format = 1
name = "Grove"
players = "2-4"
[cards.spells]
data = "spells.csv"
[bought.dice]
count = 5
[rulebook]
source = "rules.md"
accent = "#205030"
"""
SPELLS = "name,qty,kind,text\nSpark,2,fire,Deal <b>1</b> & {name}\nFrost,3,ice,Freeze\nCut,0,ice,Gone\n"
LONG = "".join(
    f"## Chapter{c}\n\n" + "".join(f"{' '.join(f'w{c}x{p}x{w}' for w in range(45))}\n\n" for p in range(6))
    for c in range(5)
)


@pytest.fixture
def book(make_kit):
    def make(text, limit=None, keys="", **files):
        kit = load_kit(make_kit(SPEC + keys, **{"rules.md": text, "spells.csv": SPELLS}, **files))
        laid = lay_out_rulebook(kit, limit)
        return kit, laid, laid.pages and pdf_of(laid.pages, "rules")

    return make


@pytest.mark.parametrize("limit", [None, (150, 100), (135, 210)])
def test_every_word_is_there_in_order_and_the_contents_are_right(book, limit):
    _, laid, pdf = book(LONG, limit)
    texts = page_texts(pdf)
    assert re.findall(r"w\dx\dx\d+", " ".join(texts)) == re.findall(r"w\dx\dx\d+", LONG)
    for chapter in range(5):
        listed = int(re.search(rf"Chapter{chapter} (\d+)", texts[1])[1])
        assert f"Chapter{chapter} w{chapter}x0x0" in texts[listed - 1]
    assert len(texts) % 4 == 0 and not laid.problems and all(fonts(pdf).values())
    assert all(
        side <= most for side, most in zip(page_sizes(pdf)[0], sorted(limit or (139.7, 215.9)), strict=True)
    )
    assert all(least_margin(pdf, page, 2) >= 6.35 - 0.5 for page in range(len(texts)))


def test_the_cover_has_the_name_in_the_accent(book):
    _, _, pdf = book("Play.", keys='subtitle = "Grow or go"\ncover = "cards.spells: Frost"')
    assert all(words in page_texts(pdf)[0] for words in ("Grove", "Grow or go", "Freeze"))
    assert coloured(render(pdf, 0, 2), "#205030").mean() > 0.3


def test_values_components_and_tables_come_from_the_kit(book):
    text = "For {players}, with {cards.spells.count} cards, \\{players} and `{x}`.\n\n"
    _, _, pdf = book(text + "{table cards.spells: name, quantity=Copies, text; kind=fire}")
    page = page_texts(pdf)[1]
    assert "For 2 to 4, with 5 cards, {players} and {x}." in page
    assert "5 Spell cards 2 Spark, 3 Frost 5 Dice" in page.replace("\u00a0", " ")
    assert "Name Copies Text Spark 2 Deal 1 & {name}" in page and "Freeze" not in page


def test_the_list_has_a_components_own_name_and_a_bought_decks_usual_count(book):
    tables = '[bought.deck]\n[cards.mats]\nname = "Player mats"\ncount = 4'
    page = page_texts(book("Shuffle all {bought.deck.count}.", keys=tables)[2])[1]
    assert all(words in page for words in ("4 Player mats", "52 Deck", "Shuffle all 52."))


def test_markdown_loses_nothing(book):
    text = (
        "3. one <b> & R&D\n4. *two* :star: :nothing:\n   - [three](https://x.example/a)\n\n> four\n\n    five"
    )
    page = page_texts(book(f"<!-- aside -->\n{text}")[2])[1]
    assert "3. one <b> & R&D 4. two :nothing: • three (https://x.example/a) four five" in page
    assert "aside" not in page


def test_a_long_table_repeats_its_header(book):
    texts = page_texts(
        book("| Roll | Fate |\n|--|--|\n" + "".join(f"| {n} | f{n} |\n" for n in range(70)))[2]
    )
    assert re.findall(r"f\d+", " ".join(texts)) == [f"f{n}" for n in range(70)]
    assert ["Roll Fate" in text for text in texts] == [bool(re.search(r"f\d", text)) for text in texts]


def test_a_picture_takes_its_share_of_the_width_and_keeps_its_shape(book):
    Image.new("RGB", (800, 400), "#C02040").save(data := io.BytesIO(), "PNG")
    widths = []
    for share in (100, 50):
        _, _, pdf = book(f'![The table](<a b.png> "{share}%")', **{"a b.png": data.getvalue()})
        left, top, right, bottom = extent(coloured(render(pdf, 1), "#C02040"))
        assert right - left == approx(2 * (bottom - top), abs=1) and "The table" in page_texts(pdf)[1]
        widths.append(right - left)
    assert widths[0] == approx(2 * widths[1], abs=1)


def test_the_booklet_folds_into_reading_order(book):
    kit, laid, _ = book("\n\n{page}\n\n".join(f"leaf{n}" for n in range(2, 9)))
    booklet = Document("rulebook", "Rulebook", laid.pages, is_booklet=True)
    files = dict(print_files(Plan(kit, to_make=(Component("rulebook", "Rulebook", documents=(booklet,)),))))
    sides = [re.findall(r"leaf(\d)", text) for text in page_texts(files["print/rulebook-booklet.pdf"])]
    assert sides == [["8"], ["2", "7"], ["6", "3"], ["4", "5"]]
    assert page_sizes(files["print/rulebook-booklet.pdf"]) == [(279.4, 215.9)] * 4
    assert page_sizes(files["print/rulebook.pdf"]) == [(139.7, 215.9)] * 8


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("a\n\n{player}", r'rules.md:3: .*Did you mean "players"'),
        ("{table cards.spell}", 'Did you mean "cards.spells"'),
        ("{table cards.spells: nome}", 'Did you mean "name"'),
        ("{table cards.spells; kind=air}", "No row"),
        ("{show cards.spells: Sparc}", 'Did you mean "Spark"'),
        ("Here:\n{components}", "middle of a paragraph"),
        ("![](gone.png)", "rules.md:1: .*does not exist"),
        ("![](https://x.example/a.png)", "fetches nothing"),
        ("> " * 60 + "deep", "nested too deeply"),
        ("", "no text"),
    ],
)
def test_faults_in_the_text_are_placed(book, text, says):
    with pytest.raises(BadInput, match=says):
        book(text)


@pytest.mark.parametrize(
    ("text", "limit", "keys", "says"),
    [
        ("牌", None, "", "no font has"),
        ("W" * 90, None, "", "wider than"),
        ("|" + "Wordiness|" * 14 + "\n|" + "-|" * 14, None, "", "do not fit across"),
        ("|a|\n|-|\n|" + "word " * 2500, None, "", "taller than a page"),
        ("a", (50, 50), "", "the least that can be read"),
        ("a", (100, 100), 'size = "120 x 120 mm"', "the box has room for"),
        ("a", None, 'size = "200 x 200 mm"', "two do not fit"),
    ],
    ids=range(7),
)
def test_what_cannot_be_set_is_an_error(book, text, limit, keys, says):
    assert [says in problem.cause for problem in book(text, limit, keys)[1].problems] == [True]


@settings(max_examples=100)
@given(st.lists(st.tuples(st.integers(1, 40), st.integers(0, 9), st.booleans()), max_size=30))
def test_strips_stay_in_order_and_on_their_pages(column):
    strips = [Strip(height, space=space, keep_with_next=holds) for height, space, holds in column]
    pages = paginate(strips, 100)
    assert [id(strip) for page in pages for strip, _ in page] == list(map(id, strips))
    assert all(page[0][1] == 0 and page[-1][1] + page[-1][0].height <= 100 for page in pages)


def test_a_heading_is_not_left_at_the_foot_of_a_page():
    assert [len(page) for page in paginate([Strip(80), Strip(15, keep_with_next=True), Strip(10)], 100)] == [
        1,
        2,
    ]


def test_colours_emoji_and_the_kits_codes_serve_in_the_text(book):
    keys = (
        '[replace]\n"[hit]" = "**wound** :star:"\n"[[" = "<colour=red>"\n"]]" = "</colour>"\nFreeze = "Chill"'
    )
    _, laid, pdf = book(
        "A [[**red** word]] and a [hit] 🔥, but `[hit]`.\n\n{table cards.spells}\n", keys=keys
    )
    text = " ".join(" ".join(page_texts(pdf)).split())
    assert not laid.problems
    assert "A red word and a wound 🔥, but [hit]." in text and "Chill" in text
    runs = [
        run for group in laid.pages[1].items for run in getattr(group, "items", ()) if hasattr(run, "text")
    ]
    assert "".join(run.text for run in runs if run.colour == "#FF0000") == "red word"


def test_a_missing_glyph_is_an_error_but_in_a_draft(book):
    kit, laid, pdf = book("One\n\nA 龍 here\n")
    assert [(problem.severity, problem.where) for problem in laid.problems] == [("error", "rules.md:3")]
    assert [problem.severity for problem in lay_out_rulebook(kit, None, draft=True).problems] == ["warning"]
    assert "☒" in "".join(page_texts(pdf))


def test_the_component_list_keeps_counts_apart_from_names_that_are_numbers(book):
    keys = '[stock.ply]\nsize = "12 x 12 in"\nthickness = "3 mm"\n[tokens.coins]\ndata = "coins.csv"\n'
    keys += 'size = "20 mm"\n[tokens.king]\ncount = 1\nsize = "30 mm"\nstand = true\n'
    _, _, pdf = book("## Play\n\nWell.", keys=keys, **{"coins.csv": "name,qty\n1,16\n5,12\n"})
    text = " ".join(" ".join(page_texts(pdf)).split())
    assert "16 of 1, 12 of 5" in text
    assert "with a base" in text and "each with" not in text


@pytest.mark.parametrize("text", ["Play.", "{components}"])
def test_the_component_list_counts_every_part_of_an_imported_file(make_kit, text):
    spec = SPEC + '[stock.ply]\nsize = "12 x 12 in"\nthickness = "3 mm"\n'
    spec += '[parts.walls]\nfile = "walls.csv"\ncount = 4\n'
    files = {"rules.md": text, "spells.csv": SPELLS, "walls.csv": "width,height,qty\n30 mm,20 mm,3\n"}
    designer = Designer(load_kit(make_kit(spec, **files)))
    designer.design("parts.walls")
    (document,) = designer.design("rulebook").documents
    assert "12 Walls" in page_texts(pdf_of(document.pages[1:2], "rules"))[0]
