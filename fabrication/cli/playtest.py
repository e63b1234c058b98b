"""`gamefab playtest`."""

from __future__ import annotations

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fabrication.cli.options import json_option, kit_argument, set_option
from fabrication.problems import BadInput, BadValue, Problem, counted, escaped, has_errors, quoted

if TYPE_CHECKING:
    from fabrication.rules.content import Playable
    from fabrication.rules.findings import Findings

MOST_GAMES = 10_000_000
MOST_VARIANTS = 12

_GAMES = click.IntRange(1, MOST_GAMES)
_EXAMPLE = "Write it as in --compare game.modifiers_per_player=1,2,3."


@click.command()
@kit_argument
@click.option("--games", type=_GAMES, default=500, show_default=True, metavar="N", help="Of each variant.")
@click.option("--seed", type=int, default=1, show_default=True, metavar="S", help="One seed, one result.")
@click.option("--players", type=int, metavar="N", help="By default 4, or the nearest that the kit seats.")
@click.option("--compare", metavar="KEY=A,B,…", multiple=True, help="Play each value of a key of the spec.")
@click.option("--show", type=_GAMES, metavar="N", help="Print only game number N, move by move.")
@click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="The most cores to use; by default, all."
)
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), metavar="DIR", help="Write charts to this folder."
)
@set_option
@json_option
def playtest(
    kit: str,
    games: int,
    seed: int,
    players: int | None,
    compare: tuple[str, ...],
    show: int | None,
    jobs: int | None,
    output: Path | None,
    overrides: tuple[str, ...],
    as_json: bool,
) -> None:
    """Let bots play the game, and report its length, endings and balance."""
    from fabrication.cli.console import print_json, progress_bar, show_problems
    from fabrication.rules.playtest import playtest as play

    if show and (compare or output):
        raise BadInput(Problem("--show", "It prints one game and nothing else.", "Drop --compare and -o."))
    key, values = _comparison(compare)
    name, variants = _variants(kit, overrides, key, values, players)
    problems = list(dict.fromkeys(problem for game, _ in variants.values() for problem in game.problems))
    show_problems(problems)
    head = {"format": 1, "ok": not has_errors(problems), "problems": [p.as_json() for p in problems]}
    if has_errors(problems):
        if as_json:
            print_json({**head, "games": 0, "finished": 0})
        sys.exit(1)
    if show:
        _show_game(name, *variants[""], seed, show, head if as_json else None)
        return
    found: dict[str, Findings] = {}
    with progress_bar("Games") as progress:
        for value, (game, seats) in variants.items():

            def overall(done: int, _: int) -> None:
                progress(len(found) * games + done, len(variants) * games)

            found[value] = play(game, games, seed, seats, jobs=jobs, progress=overall)
    if as_json and not output:
        print_json({**head, **_as_json(key, found)})
        return
    if not as_json:
        _show_findings(name, key, found)
    if output:
        written = _write_charts(output, name, key, found)
        if as_json:
            print_json({**head, **_as_json(key, found), "files": written})


def _comparison(compare: tuple[str, ...]) -> tuple[str, list[str]]:
    if not compare:
        return "", [""]
    if len(compare) > 1:
        raise BadInput(Problem("--compare", "Only one key can be compared.", "Fix the others with --set."))
    key, _, listed = (word.strip() for word in compare[0].partition("="))
    # A comma inside brackets or quotes belongs to its value.
    values = [value.strip() for value in re.findall(r"""(?:\[[^\]]*\]|"[^"]*"|'[^']*'|[^,])+""", listed)]
    if not key or not all(values) or not 2 <= len(set(values)) == len(values) <= MOST_VARIANTS:
        cause = f"{quoted(compare[0])} is not a key with 2 to {MOST_VARIANTS} different values."
        raise BadInput(Problem("--compare", cause, _EXAMPLE))
    return key, values


def _variants(
    kit: str, overrides: tuple[str, ...], key: str, values: list[str], players: int | None
) -> tuple[str, dict[str, tuple[Playable, int]]]:
    """The game's name, and for each value its game and its number of players."""
    from fabrication.rules.content import playable
    from fabrication.rules.playtest import seats_for
    from fabrication.spec.document import Spec
    from fabrication.spec.load import load_kit

    path = key if key.partition(".")[0] in Spec.model_fields else f"game.{key}"
    variants = {}
    for value in values:
        try:
            loaded = load_kit(kit, (*overrides, f"{path}={value}") if key else overrides)
            game = playable(loaded)
            variants[value] = game, seats_for(game, players)
        except BadValue as why:
            raise BadInput(why.at("--players", "--players", players)) from None
        except BadInput as bad:
            problems = (
                Problem("--compare", p.cause, p.remedy) if p.where == f"--set {path}" else p
                for p in bad.problems
            )
            raise BadInput(*problems) from None
    return loaded.spec.name, variants


def _as_json(key: str, found: dict[str, Findings]) -> dict[str, Any]:
    if not key:
        return found[""].as_json()
    return {
        "games": sum(run.games for run in found.values()),
        "finished": sum(run.finished for run in found.values()),
        "played_by": "bots",
        "compare": key,
        "variants": [{"value": value, **run.as_json()} for value, run in found.items()],
    }


def _show_findings(name: str, key: str, found: dict[str, Findings]) -> None:
    from fabrication.cli.console import out
    from fabrication.cli.figures import show_tables
    from fabrication.rules.summary import summary

    run = next(iter(found.values()))
    each = f" for each value of {key}" if key else ""
    out.print(escaped(f"{name}: bots played {counted(run.games, 'game')}{each}, from seed {run.seed}."))
    out.print(f"{run.bots} People play differently.", soft_wrap=False)
    out.print("In brackets is the 95% confidence interval.\n")
    show_tables(summary(found))
    if stopped := sum(run.games - run.finished for run in found.values()):
        out.print(
            f"{counted(stopped, 'game')} hit the move limit: lengths, endings and seats leave them out."
        )


def _write_charts(folder: Path, name: str, key: str, found: dict[str, Findings]) -> list[str]:
    from fabrication.cli.console import err
    from fabrication.report.charts import chart_files
    from fabrication.workshop.results import write_files

    files = list(chart_files(name, key, found))
    write_files(folder, files, "playtest")
    err.print(f"Wrote {counted(len(files), 'chart')} to {folder}")
    return [path for path, _ in files]


def _show_game(
    name: str, game: Playable, seats: int, seed: int, number: int, head: dict[str, Any] | None
) -> None:
    from fabrication.cli.console import out, print_json
    from fabrication.rules.playtest import play_game

    story: list[str] = []
    outcome = play_game(game.rules, game.content, seats, seed, number, story)
    length = f"{game.rules.length_unit.capitalize()}: {outcome.length}."
    if result := outcome.result:
        winners = " and ".join(f"Player {seat + 1}" for seat in result.winners) or "nobody"
        story.append(f"Won by {winners} ({result.ending}). {length}")
    else:
        story.append(f"Stopped at the limit of {game.rules.move_limit:,} moves. {length}")
    if head is None:
        out.print(escaped("\n".join([f"{name}: game {number} of seed {seed}, played by bots.", *story])))
    else:
        counts = {"games": 1, "finished": int(result is not None), "players": seats, "seed": seed}
        print_json({**head, **counts, "played_by": "bots", "game": number, "story": story})
