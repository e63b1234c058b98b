"""`gamefab odds`."""

import click

from fabrication.cli.options import json_option, kit_argument, set_option
from fabrication.problems import BadInput, BadValue, Problem, quoted


@click.command()
@kit_argument
@click.option("--modifier", metavar="ID", help="The odds for one who holds this. Join several with commas.")
@set_option
@json_option
def odds(kit: str, modifier: str | None, overrides: tuple[str, ...], as_json: bool) -> None:
    """Show the odds of a game, such as its table of hands."""
    from fabrication.cli.console import print_json
    from fabrication.cli.figures import show_tables
    from fabrication.rules.content import playable
    from fabrication.spec.load import load_kit

    loaded = load_kit(kit, overrides)
    game, rules = playable(loaded), quoted(loaded.spec.rules)
    if modifier is not None and not game.rules.odds_subject:
        raise BadInput(Problem("--modifier", f"The rules {rules} have no modifiers.", "Leave it out."))
    try:
        found = game.rules.odds(game.content, modifier)
    except BadValue as why:
        raise BadInput(why.at("--modifier", f"The {game.rules.odds_subject}", modifier)) from None
    if found is None:
        cause = f"The rules {rules} compute no odds."
        raise BadInput(Problem(loaded.where("rules"), cause, "Try `gamefab playtest`."))
    if as_json:
        print_json(found.data)
    else:
        show_tables(found.tables)
