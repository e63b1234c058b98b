"""`gamefab layouts`."""

from pathlib import Path

import click

from fabrication.problems import BadInput, Problem, quoted, suggest


@click.command()
@click.argument("name", required=False)
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--icons", "word", metavar="WORD", help="List the icons with this word in their names.")
def layouts(name: str | None, file: Path | None, word: str | None) -> None:
    """Copy a shipped layout to change it, or list them.

    The copy is FILE, or by default NAME.toml. Use it with layout = "FILE" in a spec, or with --layout.
    """
    from fabrication.faces.icons import icon_names
    from fabrication.faces.layout.reading import read_layout, shipped_layouts

    shipped = shipped_layouts()
    if word is not None:
        found = [icon for icon in icon_names() if "-".join(word.lower().split()) in icon]
        click.echo("\n".join(found) or f"No icon's name has {quoted(word)}. {suggest(word, icon_names())}")
    elif name is None:
        for each in shipped:
            click.echo(f"{each:<14}{read_layout(each, Path(), each).about}")
    elif name not in shipped:
        raise BadInput(Problem("NAME", f"{quoted(name)} is not a shipped layout.", suggest(name, shipped)))
    else:
        copy = _copy(shipped[name], file or Path())
        click.echo(f'Wrote {copy}. Name it in a spec with layout = "{copy.name}", or give it to --layout.')


def _copy(source: Path, target: Path) -> Path:
    try:
        if target.is_dir():
            target /= source.name
        elif target.suffix.lower() != ".toml":
            target = target.with_name(f"{target.name}.toml")
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("xb") as copy:
            copy.write(source.read_bytes())
    except OSError as error:
        cause = f"{target} cannot be written: {error.strerror}."
        raise BadInput(Problem("FILE", cause, "Give the copy another name.")) from None
    return target
