import random
import re
from pathlib import Path

import pytest

from fabrication.faces.engrave import engrave
from fabrication.faces.kinds import CONTENT
from fabrication.faces.layout.keys import COMMON, REPEATS, SHAPES, STRUCTURE
from fabrication.faces.layout.reading import FILE_KEYS
from fabrication.faces.layout.template import FILTERS
from fabrication.faces.preview import svg_of
from fabrication.problems import BadInput
from tests.faces.pages import deck_of, words

DOCS = Path(__file__).parents[2] / "docs"
REFERENCE = (DOCS / "layout-keys.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^#+ (.+)\n((?:(?!^#+ ).*\n)*)", REFERENCE, re.MULTILINE))


def documented(section):
    rows = (line.split("|")[1:3] for line in SECTIONS[section].splitlines() if line.startswith("| `"))
    return {key: default.strip(" `") or None for keys, default in rows for key in re.findall("`(.+?)`", keys)}


@pytest.mark.parametrize(
    ("section", "keys", "more"),
    [("Keys of every element", COMMON, STRUCTURE), ("Repeats", REPEATS, ())]
    + [(name, kind.keys, ()) for name, kind in CONTENT.items()],
)
def test_the_reference_has_every_key_with_its_default_and_no_other(section, keys, more):
    assert documented(section) == {name: key.default for name, key in keys.items()} | dict.fromkeys(more)
    for key in keys.values():
        if isinstance(key.type, tuple):
            assert all(f"`{word}`" in SECTIONS[section] for word in key.type)


def test_the_reference_has_the_keys_of_the_file_and_the_filters():
    assert tuple(documented("The file")) == FILE_KEYS
    assert all(re.search(rf"[`|]{name}[`}}]", SECTIONS["Values"]) for name in FILTERS)


def test_the_first_layout_in_the_manual_draws(make_kit):
    page = (DOCS / "layouts.md").read_text(encoding="utf-8")
    layout = re.search(r"```toml\nformat = 1\n(.*?)```", page, re.DOTALL)[1]
    deck = deck_of(make_kit, layout, "name,text,cost,kind\nBolt,Deal 3.,2,spell\n")
    assert not deck.problems and words(deck.faces[0].front) == "Bolt Deal 3."


def test_one_run_gives_every_fault_with_its_line(make_kit):
    parts = """colours = 1
[styles.big]
size = "huge"
[[part]]
text = "{name"
colur = "red"
style = ["big", "bigg"]
[[part.part]]
fill = "#12"
fit = "crop"
box = [1, 2]
if = "kind = rare"
[[part]]
text = "a"
icon = "star"
[[part]]
kind = "trak"
"""
    with pytest.raises(BadInput) as bad:
        deck_of(make_kit, parts)
    found = {int(problem.where.partition(":")[2]): problem.message for problem in bad.value.problems}
    expected = {
        2: "not a key of a layout",
        4: "is not a length",
        6: "brace with no partner",
        7: 'Did you mean "colour"',
        8: 'Did you mean "big"',
        10: "is not a colour",
        11: "It goes with picture",
        12: "four lengths",
        13: "names no field",
        14: "both text and icon",
        18: 'Did you mean "track"',
    }
    assert found.keys() == expected.keys()
    assert all(fault in found[line] for line, fault in expected.items())


@pytest.mark.parametrize(
    ("keys", "files", "fault"),
    [
        ('layout = "plane"', {}, 'Did you mean "plain"'),
        ('layout = "gone.toml"', {}, "gamefab layouts plain gone.toml"),
        ('layout = "a.toml"', {"a.toml": "format = 2"}, "Upgrade gamefab"),
        ('layout = "a.toml"', {"a.toml": ""}, "format = 1"),
        ('layout = "a.toml"', {"a.toml": 'format = 1\n[[part]]\nlayout = "a.toml"'}, "include itself"),
        ('layout = "a.toml"', {"a.toml": 'format = 1\n[[part]]\ntext = "a"\nfont = "x"'}, "no font"),
        ('layout = "a.toml"', {"a.toml": 'format = 1\n[[part]]\nrows = "x"'}, "no table"),
    ],
)
def test_an_unusable_layout_is_bad_input(make_kit, keys, files, fault):
    with pytest.raises(BadInput, match=fault):
        deck_of(make_kit, keys=keys, **files)


ODD_VALUES = {
    "text": [
        '""',
        '"{name}"',
        '"star"',
        '"deck"',
        '"5h # ?"',
        '"M0 0L9 9L0 9Z"',
        '"{blank}"',
        '[["a"], []]',
        "[]",
        "7",
    ],
    "colour": ['"none"', '"black"', '"gold"', '"{blank}"'],
    "count": ["0", "1", "3", "12"],
    "flag": ["true", "false"],
    "condition": ['"{name}"', '"not {name}"'],
    "number": ["0", "-1", "0.01", "2", "90", "[1, 2]", "[0, 0]"],
}
ODD_LENGTHS = ["0", "-5", "0.001", "3", "40", '"100%"', "900", '"fit"', '"{blank}"', "[1, 2]"]


def odd_part(chance, header):
    kind = chance.choice([kind for kind in CONTENT.values() if kind.name != "layout"])
    keys = {**COMMON, **REPEATS, **kind.keys}
    lines = [header]
    for name in dict.fromkeys(
        [kind.name, "fill", *chance.sample(list(keys), 6), chance.choice(list(kind.keys))]
    ):
        key = keys[name]
        values = (
            [f'"{word}"' for word in key.type]
            if isinstance(key.type, tuple)
            else ODD_VALUES.get(key.type, ODD_LENGTHS)
        )
        usable = [
            v
            for v in values
            if (key.form == "list" or v[0] != "[") and (v != '"fit"' or name in ("height", "fit"))
        ]
        value = chance.choice([*usable, '{ by = "name" }'])
        lines.append(f"{name} = {{ a = {value} }}" if key.form == "map" else f"{name} = {value}")
    if not any(line.startswith("shape ") for line in lines):
        lines.append(f'shape = "{chance.choice(SHAPES)}"')
    return "\n".join(lines) + "\n"


def check_odd_layout(make_kit, seed):
    chance = random.Random(seed)
    stack = chance.choice(["", 'stack = "down"', 'stack = "across"'])
    parts = f"[[part]]\n{stack}\n" + odd_part(chance, "[[part.part]]") + odd_part(chance, "[[part.part]]")
    try:
        deck = deck_of(
            make_kit, parts, "name,blank\nOwl,\n", keys=f'make = "{chance.choice(["print", "laser"])}"'
        )
    except BadInput:
        return False
    front = deck.faces[0].front
    assert "nan" not in svg_of(front)
    assert all(
        deck.faces[0].shape.polygon.buffer(0.01).covers(fill.polygon)
        for fill in engrave(front, within=deck.faces[0].shape.polygon).fills
    )
    return True


def test_odd_values_give_a_drawing_or_a_problem_and_never_a_traceback(make_kit):
    assert sum(check_odd_layout(make_kit, seed) for seed in range(150)) > 40
