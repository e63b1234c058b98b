"""The commands, on the example in docs/rules.md."""

import json
import shlex
from xml.etree import ElementTree

import pytest

from fabrication.rules.content import enrich
from fabrication.spec.load import load_kit


def findings(gamefab, *args):
    result = gamefab("playtest", "--json", *args)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def amend(source, code):
    source.write_text(source.read_text(encoding="utf-8") + code, encoding="utf-8")


def test_the_guides_command_sets_variants_side_by_side(gamefab, guide, pig):
    result = gamefab(*shlex.split(guide("text")[0].splitlines()[1])[1:], "--games", 50)
    assert result.exit_code == 0 and "bots played 50 games for each value of goal" in result.stdout
    medians = next(line for line in result.stdout.splitlines() if line.startswith("Median"))
    short, middle, long = map(int, medians.split()[-3:])
    assert short < middle < long


def test_the_guides_python_runs(guide, capsys):
    exec(guide("python")[1], {})
    assert capsys.readouterr().out.startswith("20 Estimate(")


def test_own_rules_check_the_kit_and_give_it_values(gamefab, pig, tmp_path):
    kit, problems = enrich(load_kit(tmp_path))
    assert (kit.values["game.goal"], kit.values["game.halfway"], problems) == ("60", "30", [])
    for command in ("check", "playtest"):
        result = gamefab(command, "--set", "game.goal=201", "--json")
        assert result.exit_code == 1 and "score track" in json.loads(result.stdout)["problems"][0]["message"]


def test_the_intervals_hold_what_can_be_worked_out(gamefab, pig):
    # With a goal of 2 the first throw that is not a 1 wins: 6/5 turns, and 6 wins in 7 for seat 1.
    found = findings(gamefab, "--games", 3000, "--players", 2, "--set", "game.goal=2", "--jobs", 1)
    assert (found["games"], found["finished"], found["played_by"]) == (3000, 3000, "bots")
    for estimate, truth in (
        (found["length"]["mean"], 6 / 5),
        (found["seats"][0], 6 / 7),
        (found["answers"]["busts"], 1 / 6),
    ):
        # Twice the reach, since a true interval misses one time in twenty.
        assert abs(estimate["value"] - truth) < estimate["high"] - estimate["low"] < 0.04
    assert found["uneven_seats"] == [1, 2] and found["length"]["percentiles"]["95"] == 2


def test_any_number_of_cores_gives_one_result_and_another_seed_another(gamefab):
    args = ("potion-poker", "--games", 200, "--players", 2, "--set", "game.starting_chips=1")
    alone = findings(gamefab, *args, "--jobs", 1, "--set", "game.ante=1")
    assert findings(gamefab, *args, "--jobs", 2, "--set", "game.ante=1") == alone
    assert (
        findings(gamefab, *args, "--jobs", 1, "--set", "game.ante=1", "--seed", 2)["seats"] != alone["seats"]
    )


def test_games_at_the_move_limit_are_not_finished(gamefab, pig):
    amend(pig, "RULES.move_limit = 3\n")
    found = findings(gamefab, "--games", 5, "-o", "charts")
    assert (found["games"], found["finished"], found["length"], found["seats"]) == (5, 0, None, [])
    assert "5 games hit the move limit" in gamefab("playtest", "--games", 5).stdout
    assert "Stopped at the limit of 3 moves" in gamefab("playtest", "--show", 1).stdout


def test_a_shown_game_is_that_game_of_the_playtest(gamefab):
    stories = [findings(gamefab, "potion-poker", "--seed", 7, "--show", n)["story"] for n in (1, 2, 3)]
    hands = [sum(line.startswith("Hand ") for line in story) for story in stories]
    counted = findings(gamefab, "potion-poker", "--seed", 7, "--games", 3)["length"]["games"]
    assert sorted(hands) == [int(length) for length, games in counted.items() for _ in range(games)]
    assert all(story[-1].startswith("Won by Player") for story in stories)


def test_a_move_that_the_rules_do_not_tell_is_shown_all_the_same(gamefab, pig):
    shown = gamefab("playtest", "--show", 1).stdout
    assert "Player 1 throws a" in shown and ": hold" in shown and ": throw" not in shown


def test_one_game_has_figures_and_no_invented_interval(gamefab):
    assert findings(gamefab, "potion-poker", "--games", 1)["length"]["mean"]["low"] is None
    shown = gamefab("playtest", "potion-poker", "--games", 1).stdout
    assert all(
        words in shown for words in ("bots played 1 game,", "bag runs dry", "By modifier", "By recipe")
    )


def test_compare_takes_the_number_of_players(gamefab, pig):
    found = findings(gamefab, "--games", 4, "--compare", "players=2,5")
    assert [(run["value"], len(run["seats"]), run["games"]) for run in found["variants"]] == [
        ("2", 2, 4),
        ("5", 5, 4),
    ]
    assert found["games"] == found["finished"] == 8


def test_charts_are_svg_with_users_text_as_text_and_the_same_bytes_again(gamefab, pig, tmp_path):
    amend(pig, "from dataclasses import replace\nBUSTS = replace(BUSTS, subject='Die')\n")
    amend(pig, "RULES.questions = (BUSTS,)\n")
    source = pig.read_text(encoding="utf-8")
    pig.write_text(source.replace("not self.at_stake)", "not self.at_stake, '<$1 & $2>')"), encoding="utf-8")
    args = ("--games", 9, "--compare", "goal=10,20", "-o")
    files = findings(gamefab, *args, "one")["files"]
    assert files == ["length.svg", "endings.svg", "seats.svg", "by-busts.svg"]
    findings(gamefab, *args, "two")
    for name in files:
        data = (tmp_path / "one" / name).read_bytes()
        assert (
            ElementTree.fromstring(data).tag.endswith("svg")
            and data == (tmp_path / "two" / name).read_bytes()
        )
        assert b"goal = 20" in data and b"played by bots" in data
    assert b"&lt;$1 &amp; $2&gt;" in data


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (("playtest", "--players", 7), "Give 2 to 6"),
        (("playtest", "--games", 0), "--games"),
        (("playtest", "--compare", "goal=5"), "2 to 12 different values"),
        (("playtest", "--compare", "goal=5,5"), "2 to 12 different values"),
        (("playtest", "--compare", "gaol=5,6"), "--compare: "),
        (("playtest", "--compare", "goal=5,six"), "six"),
        (("playtest", "--compare", "goal=5,6", "--compare", "players=2,3"), "Only one key"),
        (("playtest", "--compare", "goal=5,6", "--show", 1), "one game"),
        (("playtest", "--set", "rules="), "names no rules"),
        (("playtest", "--set", "rules=pigs"), 'Did you mean "pig"?'),
        (("playtest", "--set", "players=2-9"), "cannot seat"),
        (("odds",), "compute no odds"),
        (("odds", "--modifier", "x"), "have no modifiers"),
    ],
)
def test_bad_input_is_explained(gamefab, pig, args, said):
    result = gamefab(*args)
    assert result.exit_code == 2 and said in result.stderr


@pytest.mark.parametrize(
    ("code", "said"), [("1 / 0\n", "cannot be loaded"), ("RULES = 3\n", "not an instance")]
)
def test_broken_rules_are_explained(gamefab, pig, code, said):
    amend(pig, code)
    result = gamefab("playtest")
    assert result.exit_code == 2 and said in result.stderr


@pytest.mark.parametrize("name", ["beside", "beside.py", "beside:RULES"])
def test_a_spec_cannot_run_code_that_lies_beside_it(gamefab, tmp_path, name):
    (tmp_path / "beside.py").write_text("open('ran', 'w')", encoding="utf-8")
    (tmp_path / "game.toml").write_text(f'format = 1\nname = "X"\nrules = "{name}"\n', encoding="utf-8")
    assert gamefab("playtest").exit_code == 2 and not (tmp_path / "ran").exists()
