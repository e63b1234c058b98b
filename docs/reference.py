"""Writes spec.md and commands.md from the code: python docs/reference.py"""

import inspect
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from fabrication.cli.main import COMMANDS, main
from fabrication.spec.schema import spec_schema

DOCS = Path(__file__).parent
GENERATED = "<!-- Below this line, docs/reference.py writes the page from the code. -->"
_TYPES = {"string": "text", "integer": "whole number", "boolean": "true or false", "object": "table"}
Schema = dict[str, Any]
Section = tuple[str, str, dict[str, str]]  # its header, what it is for, and the row of each key


def spec_reference() -> Iterator[str]:
    """A key that is documented alike in an earlier table is not listed again."""
    schema = spec_schema()
    first: dict[str, str] = {}
    for header, about, rows in _sections("", "", schema, schema["$defs"]):
        repeated: dict[str, list[str]] = {}
        for name, row in rows.items():
            if first.setdefault(row, header) != header:
                repeated.setdefault(first[row], []).append(f"`{name}`")
        also = [f"As in {other}: {', '.join(names)}." for other, names in repeated.items()]
        yield from (f"## {header}", "", " ".join([about, *also]).strip(), "")
        if own := [row for row in rows.values() if first[row] == header]:
            yield from ("| Key | Value | Default | Meaning |", "|---|---|---|---|", *own, "")


def _sections(path: str, about: str, model: Schema, models: dict[str, Schema]) -> Iterator[Section]:
    inner, rows, required = [], {}, model.get("required", ())
    for name, field in sorted(model["properties"].items(), key=lambda item: item[0] not in required):
        suffix, nested = _nested(field, models)
        if nested:
            inner.append((f"{path}.{name}".lstrip(".") + suffix, field["description"], nested))
        else:
            default = "required" if name in required else _default(field.get("default"))
            rows[name] = _row(f"`{name}`", _kind(field), default, field["description"])
    header = f"`[[{path[:-2]}]]`" if path.endswith("[]") else f"`[{path}]`" if path else "Top level"
    yield header.replace("[].", "."), about or "Before any table.", rows
    for section in inner:
        yield from _sections(*section, models)


def _nested(field: Schema, models: dict[str, Schema]) -> tuple[str, Schema | None]:
    """The table that a key holds, if any, and what follows the key in its header."""
    field = field.get("anyOf", [field])[0]
    for suffix, place in (
        ("", field),
        (".NAME", field.get("additionalProperties")),
        ("[]", field.get("items")),
    ):
        if isinstance(place, dict) and "$ref" in place:
            return suffix, models[place["$ref"].rpartition("/")[2]]
    return "", None


def _kind(field: Schema) -> str:
    if "anyOf" in field:
        return " or ".join(dict.fromkeys(_kind(one) for one in field["anyOf"] if one.get("type") != "null"))
    if "enum" in field or "const" in field:
        return ", ".join(f"`{choice}`" for choice in field.get("enum") or [field["const"]])
    if field.get("title", "A").islower():
        return field["title"]
    kind = field.get("type", "object")
    return (
        "list"
        if kind == "array"
        else " or ".join(_TYPES.get(one, one) for one in ([kind] if isinstance(kind, str) else kind))
    )


def _default(value: object) -> str:
    return "" if value in (None, "", [], {}, ()) else f"`{json.dumps(value)}`"


def command_reference() -> Iterator[str]:
    for name in COMMANDS:
        context = click.Context(main)
        command = main.get_command(context, name)
        usage = " ".join(command.collect_usage_pieces(context))
        about = inspect.cleandoc(command.help).replace("\b\n", "").replace("<", "&lt;")
        yield from (f"## {name}", "", f"`gamefab {name} {usage}`", "", about, "")
        records = [record for param in command.params if (record := param.get_help_record(context))]
        if records:
            yield from (
                "| Option | Meaning |",
                "|---|---|",
                *(_row(f"`{flag}`", text) for flag, text in records),
                "",
            )


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def pages() -> dict[Path, str]:
    """Each page as it should be: its own introduction, and then the reference."""
    references = {DOCS / "spec.md": spec_reference(), DOCS / "commands.md": command_reference()}
    return {
        path: "\n".join((path.read_text(encoding="utf-8").partition(GENERATED)[0] + GENERATED, "", *lines))
        for path, lines in references.items()
    }


if __name__ == "__main__":
    for page, text in pages().items():
        page.write_text(text, encoding="utf-8", newline="\n")
