"""Mutated specs, lengths and tables give a result or a clear refusal, and never a traceback."""

import json
import os
import re
from random import Random

import pytest

from fabrication.spec.schema import spec_schema
from fabrication.spec.starters import starter_kits

# Raise this in the environment for a longer search.
ROUNDS = int(os.environ.get("GAMEFAB_MUTATIONS", "12"))
VALUES = [
    *(
        "0",
        "1",
        "-1",
        "3",
        "1000000000000",
        "0.5",
        "true",
        "[]",
        "[1, 2]",
        "{}",
        '""',
        "{ a = 1 }",
        "nan",
        "*",
        "x",
    ),
    *(
        "0 mm",
        "0.01 mm",
        "-3 mm",
        "2 mm",
        "9 mm",
        "40 mm",
        "9 m",
        "1/0 in",
        "1 x 1 mm",
        "60 x 9000 mm",
        "30 × 40 mm",
    ),
    *(
        "1 x 1 x 1 mm",
        "300 x 200 x 80 mm",
        "“3 mm”",
        "../x",
        "cards.csv",
        "game.toml",
        ".",
        "a.svg",
        "a.toml",
    ),
    *(
        "{",
        "{x}",
        "<b>",
        ":x:",
        "\\",
        "\x00",
        "\n",
        "\udc80",
        "ß" * 300,
        "مرحبا",
        "😀",
        "=1+1",
        "laser",
        "print",
    ),
]
SCRAPS = [
    b'"',
    b",",
    b";",
    b"\n",
    b"\r",
    b"\x00",
    b"\xff",
    b"[",
    b"]",
    b"=",
    b"9",
    b"-",
    b"{",
    b"**",
    b"\xe2\x80\x9c",
]


def spec_keys():
    """Each key of the tables that the blank kit has, or could have."""
    schema = spec_schema()
    names = {"stock": "plywood", "cards": "deck", "tokens": "coins", "bought": "dice"}
    for table, field in schema["properties"].items():
        model = re.search(r"#/\$defs/(\w+)", json.dumps(field))
        if model is None:
            yield table, field
            continue
        prefix = f"{table}.{names.get(table, 'new')}" if "additionalProperties" in field else table
        yield from ((f"{prefix}.{key}", own) for key, own in schema["$defs"][model[1]]["properties"].items())


def assert_answered(result, case):
    assert result.exit_code in (0, 1, 2), case
    answer = json.loads(result.stdout)
    errors = [problem for problem in answer["problems"] if problem["severity"] == "error"]
    assert answer["ok"] == (result.exit_code == 0) == (not errors), case
    assert all(problem["where"] and problem["message"] for problem in errors), case


def mutated(data, random):
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(data) + 1)
        scrap = random.choice([b"", random.choice(SCRAPS), random.choice(VALUES).encode(errors="replace")])
        data = data[:at] + scrap + data[at + random.choice([0, 0, 1, 8]) :]
    return data


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_any_value_for_any_key(gamefab, seed):
    random, keys = Random(seed), list(spec_keys())
    for _ in range(4):
        settings = []
        for key, field in random.sample(keys, random.randint(1, 2)):
            settings += ["--set", f"{key}={random.choice(field.get('enum') or VALUES)}"]
        assert_answered(gamefab("check", "blank", "--json", "--effort", 0, *settings), settings)


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_any_damage_to_any_file_of_a_kit(gamefab, tmp_path, seed):
    random = Random(seed)
    name = random.choice(["blank", "blank", *starter_kits()])
    gamefab("new", name, "kit")
    file = random.choice(sorted(path for path in (tmp_path / "kit").rglob("*") if path.is_file()))
    file.write_bytes(mutated(file.read_bytes(), random))
    command = ["build", "--only", "laser,print"] if name == "blank" else ["check"]
    assert_answered(gamefab(*command, "kit", "--json", "--effort", 0), file)


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_any_table_or_length_for_the_commands_without_a_spec(gamefab, tmp_path, seed):
    random = Random(seed)
    (tmp_path / "list.csv").write_bytes(
        mutated(b"name,width,height,quantity\nA,30 mm,2 in,3\nB,1 in,1 in,1\n", random)
    )
    size, length = mutated(b"120 x 90 x 40 mm", random).decode(errors="replace"), random.choice(VALUES)
    for command in (
        ["cards", "list.csv", "-o", "deck.pdf"],
        ["nest", "list.csv", "--sheet", "12x12in", "--effort", 0],
        ["nest", "list.csv", "--sheet", "12x12in", "--effort", 0, "--gap", length],
        ["box", "--inside", size, "--only", "laser"],
        [
            "box",
            "--inside",
            "90x60x30mm",
            "--only",
            "laser",
            random.choice(["--thickness", "--kerf"]),
            length,
        ],
    ):
        assert_answered(gamefab(*command, "--json"), command)
