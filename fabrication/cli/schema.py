"""`gamefab schema`."""

import click


@click.command()
def schema() -> None:
    """Print the JSON Schema of game.toml, for an editor."""
    from fabrication.cli.console import print_json
    from fabrication.spec.schema import spec_schema

    print_json(spec_schema())
