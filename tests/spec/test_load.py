import pytest

from fabrication import BadInput, load_kit

SPEC = """format = 1
name = "Tiles"

[stock.plywood]
size = "12 x 12 in"
thickness = "1/8 in"
sheets = 2

[tokens.tiles]
count = 4
size = "1 in"
"""


def problems_of(folder, *overrides):
    with pytest.raises(BadInput) as refusal:
        load_kit(folder, overrides)
    return [str(problem) for problem in refusal.value.problems]


def test_only_format_and_name_are_required(make_kit):
    assert load_kit(make_kit('format = 1\nname = "Bare"')).spec.name == "Bare"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_spec_saved_on_windows_loads(make_kit, encoding):
    kit = load_kit(make_kit(SPEC.replace("\n", "\r\n").encode(encoding)))
    assert kit.spec.stock["plywood"].thickness == 3.175
    assert kit.where("tokens.tiles.size") == "game.toml:11"


def test_one_run_reports_every_problem_with_its_line(make_kit):
    spec = (
        SPEC.replace('"1/8 in"', '"1/8"')
        .replace("sheets =", "sheeets =")
        .replace("count = 4", 'data = "gone.csv"')
    )
    unit, key, table = problems_of(make_kit(spec))
    assert unit.startswith('game.toml:6: stock.plywood.thickness is "1/8", which has no unit. Write "1/8')
    assert key.startswith('game.toml:7: stock.plywood.sheeets is not a known key. Did you mean "sheets"?')
    assert table.startswith("game.toml:10:") and "gone.csv does not exist" in table


def test_every_line_that_is_not_toml_is_explained(make_kit):
    quotes, bare = problems_of(
        make_kit(SPEC.replace('"12 x 12 in"', "“12 x 12 in”").replace('"1 in"', "1 in"))
    )
    assert quotes.startswith("game.toml:5:") and "typographic quotes" in quotes
    assert bare.startswith("game.toml:11:") and 'Write size = "1 in"' in bare


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("format\u00a0= 1", "U+00A0 NO-BREAK SPACE"),
        ("\u200bformat = 1", "U+200B ZERO WIDTH SPACE"),
        ('format = "1”', "typographic quotes (”)"),
        ("format = one  # don’t", "text without quotes"),
    ],
)
def test_a_pasted_character_is_named_only_where_it_is_the_fault(make_kit, line, said):
    [problem] = problems_of(make_kit(SPEC.replace("format = 1", line)))
    assert said in problem


def test_a_later_format_asks_for_an_upgrade(make_kit):
    [problem] = problems_of(make_kit(SPEC.replace("format = 1", "format = 2")))
    assert "Upgrade gamefab" in problem


def test_overrides_need_no_quotes(make_kit):
    overrides = ["laser.kerf=0.16 mm", "stock.plywood.sheets=", "box.dividers=trays", "name=007"]
    spec = load_kit(make_kit(SPEC), overrides).spec
    assert (spec.laser.kerf, spec.stock["plywood"].sheets, spec.box.dividers, spec.name) == (
        0.16,
        None,
        "trays",
        "007",
    )


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("laser.kerf=3", "--set laser.kerf: laser.kerf is 3, which has no unit."),
        ("stock.plywod.sheets=3", 'Did you mean "plywood"?'),
        ("name.first=x", "name is not a table"),
        ("sheets", "is not a key, = and a value"),
        ("tokens.tiles.stock=oak", "is not a stock of this spec"),
        ("tokens.tiles.count=99999999", "at most 20000"),
    ],
)
def test_a_wrong_override_is_placed_at_the_option(make_kit, override, message):
    [problem] = problems_of(make_kit(SPEC), override)
    assert problem.startswith("--set") and message in problem


@pytest.mark.parametrize("name", ["../up", "a/b", "C:x", "con", ""])
def test_a_name_that_cannot_name_a_file_is_refused(make_kit, name):
    [problem] = problems_of(make_kit(SPEC.replace("stock.plywood", f'stock."{name}"')))
    assert problem.startswith("game.toml:4:") and "cannot name a file" in problem


def test_deep_nesting_and_great_size_are_refused(make_kit):
    assert "limit of 64" in problems_of(make_kit(SPEC + "x = " + "[" * 5000 + "]" * 5000))[0]
    assert "the limit is 1 MB" in problems_of(make_kit(SPEC + "#" * 2_000_000))[0]
