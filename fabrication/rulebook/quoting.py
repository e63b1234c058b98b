"""What a rulebook takes from the kit: its component list, its tables and its faces."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from fabrication.faces.deck import Deck
from fabrication.faces.drawing import Drawing
from fabrication.faces.kinds.art import is_file_name
from fabrication.faces.text import Span
from fabrication.problems import BadInput, Problem, quoted, suggest
from fabrication.rulebook.blocks import Align, Pictures, Tabular, Text
from fabrication.rulebook.look import Look
from fabrication.rulebook.pictures import faces_of, picture_of
from fabrication.spec.containers import ContainerSpec
from fabrication.spec.kit import Kit
from fabrication.spec.names import shown_name
from fabrication.spec.pieces import TokensSpec
from fabrication.spec.shapes import is_pattern
from fabrication.spec.storage import BoughtSpec
from fabrication.spec.table import Row, Table
from fabrication.spec.tables import column_key

_MOST_NAMED = 8  # kinds of a piece that the component list names
_USUALLY_SHOWN = 3


def component_list(kit: Kit, counts: Mapping[str, int], where: str) -> Tabular:
    """`counts` are of the components whose number only a file can tell, by their keys."""
    rows = tuple(
        ((Span(count, bold=True),), (Span(name, bold=True),), (Span(detail),))
        for count, name, detail in _components(kit, counts)
        if count != "0"
    )
    columns = 3 if any(row[2][0].text for row in rows) else 2
    aligns: tuple[Align, ...] = ("right", "left", "left")
    return Tabular((), tuple(row[:columns] for row in rows), aligns[:columns], where)


def _components(kit: Kit, counts: Mapping[str, int]) -> Iterator[tuple[str, str, str]]:
    for component, piece in kit.pieces.items():
        if table := kit.tables.get(component):
            group, _, name = component.partition(".")
            kinds = _kinds([row for row in table.rows if row.quantity])
            spares = f"this counts {piece.spares} spare of each" if piece.spares else ""
            bases = ""
            if isinstance(piece, TokensSpec) and piece.stand:
                bases = "with a base" if table.count == 1 else "each with a base"
            title = piece.name or _title(name, group, table.count)
            yield str(table.count), title, "; ".join(filter(None, (kinds, bases, spares)))
    for key, spec in kit.components.items():
        if isinstance(spec, BoughtSpec) and key in kit.tables:
            yield from ((str(row.quantity), row.name, "") for row in kit.tables[key].rows if row.quantity)
        elif key not in kit.pieces:
            group, _, name = key.partition(".")
            count, is_named = counts.get(key, spec.count_of(name)), getattr(spec, "name", None)
            if isinstance(spec, ContainerSpec) and spec.by:
                count = len(
                    spec.values_in({each: kit.tables[each] for each in kit.pieces if each in kit.tables})
                )
            title = kit.title_of(key) if is_named or not spec.noun else _title(name, group, count or 0)
            yield "" if count is None else str(count), title, ""


def _kinds(rows: list[Row]) -> str:
    if len(rows) < 2:
        return ""
    alike = rows[0].quantity if len({row.quantity for row in rows}) == 1 else 0
    names = [" ".join(row.name.split()) for row in rows]
    are_named = all(name and not ("/" in name and is_pattern(name)) for name in names)
    if len(rows) > _MOST_NAMED or not are_named or len(set(names)) < len(names):
        if alike == 1:
            return ""
        return f"{len(rows)} kinds, {alike} of each" if alike else f"{len(rows)} kinds"
    if alike:
        return ", ".join(names) if alike == 1 else f"{alike} each of {', '.join(names)}"
    # "16 1, 12 5" would not say that these are coins of 1 and of 5.
    between = "\u00a0of\u00a0" if any(name[0].isdigit() for name in names) else "\u00a0"
    return ", ".join(f"{row.quantity}{between}{name}" for row, name in zip(rows, names, strict=True))


def _title(name: str, group: str, count: int) -> str:
    """`Recipe cards`; but `Statuses (cards)`, where dropping an s may not give the singular."""
    words, noun = shown_name(name), group[:-1] if count == 1 else group
    if group[:-1] in words.lower():
        return words
    return (
        f"{words} ({noun})"
        if re.search(r"([ishoxvz]e|[aiu])s$", words)
        else f"{re.sub('(?<!s)s$', '', words)} {noun}"
    )


def quoted_table(kit: Kit, argument: str, look: Look, where: str) -> Tabular:
    """From `cards.spells: name, text=Effect; kind=curse`."""
    listed, *filters = argument.split(";")
    name, _, columns = (part.strip() for part in listed.partition(":"))
    table = kit.tables[_known(name, kit.tables, "table", where)]
    keys = {*table.headers, *table.roles, "quantity"}
    headers = []
    for entry in columns.split(",") if columns else table.headers:
        column, renamed, header = entry.partition("=") if columns else (entry, "", "")
        column = _known(column_key(column), keys, f"column of {name}", where)
        typed = table.headers.get(table.roles.get(column, column), column)
        headers.append((column, header.strip() if renamed else shown_name(typed)))
    rows = [row for row in table.rows if row.quantity]
    for condition in filters:
        column, _, wanted = condition.partition("=")
        column = _known(column_key(column), keys, f"column of {name}", where)
        rows = [row for row in rows if _cell(table, row, column).casefold() == wanted.strip().casefold()]
    if not rows:
        raise BadInput(Problem(where, f"No row of {name} is left to show.", "Check the values after the ;."))

    def text(row: Row, column: str) -> Text:
        spans = look.spans(_cell(table, row, column))
        is_name = column in ("name", table.roles.get("name"))
        return tuple(span._replace(bold=True) for span in spans) if is_name else spans

    cells = tuple(tuple(text(row, column) for column, _ in headers) for row in rows)
    return Tabular(tuple((Span(header),) for _, header in headers), cells, (None,) * len(headers), where)


def _cell(table: Table, row: Row, column: str) -> str:
    return str(row.quantity) if column in ("quantity", table.roles.get("quantity")) else row.get(column)


def quoted_faces(kit: Kit, argument: str, drawn: Sequence[Deck], where: str) -> Pictures:
    """From `cards.spells: Spark, Ember`. With no names, a few from all through the deck."""
    component, _, names = (part.strip() for part in argument.partition(":"))
    table = kit.tables[_known(component, kit.pieces.keys() & kit.tables.keys(), "component", where)]
    made = [row for row in table.rows if row.quantity]
    by_name = {row.name: row for row in reversed(made)}
    wanted = [names] if names in by_name else names.split(",")
    rows = [by_name[_known(name.strip(), by_name, f"name in {component}", where)] for name in wanted if name]
    rows = rows or made[:: max(1, len(made) // _USUALLY_SHOWN)][:_USUALLY_SHOWN]
    return Pictures(faces_of(kit, component, rows, drawn), (), None, where)


def _known(name: str, known: Collection[str], kind: str, where: str) -> str:
    if name not in known:
        raise BadInput(
            Problem(where, f"{quoted(name)} is no {kind} in this kit.", suggest(name, sorted(known)))
        )
    return name


def cover_art(
    kit: Kit, cover: str | None, drawn: Sequence[Deck]
) -> tuple[tuple[Drawing, ...], tuple[Problem, ...]]:
    """From a file's name, or from what `{show}` takes."""
    where = kit.where("rulebook.cover")
    if cover and is_file_name(cover):
        drawing, problems = picture_of(kit, kit.folder / cover.replace("\\", "/"), where)
        return (drawing,), problems
    return quoted_faces(kit, cover, drawn, where).drawings if cover else (), ()
