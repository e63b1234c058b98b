"""Reading a kit's tables as a game's content, and making tables from it."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from fabrication.problems import BadInput, BadValue, Problem, quoted, suggest
from fabrication.spec.kit import Kit
from fabrication.spec.table import Row, Table

LARGEST_NUMBER = 1_000_000


class Reader:
    """Reads cells, and keeps every problem until `finish`, so that one run reports them all.

    After a problem it returns a stand-in, so that reading can go on.
    """

    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.problems: list[Problem] = []

    def rows(self, name: str, *columns: str) -> tuple[Row, ...]:
        """The rows of a table such as `cards.recipes`, which must have these columns.

        Rows with a quantity of 0 are not in the game.
        """
        table = self.kit.tables.get(name)
        if table is None:
            cause = f"The rules {quoted(self.kit.spec.rules)} need [{name}], which the spec lacks."
            self.problems.append(Problem(self.kit.where("rules"), cause, f"Add [{name}], with its `data`."))
            return ()
        missing = [column for column in columns if column not in table.headers and column not in table.roles]
        for column in missing:
            cause = f"The table of {name} has no column {quoted(column)}, which the rules read."
            self.problems.append(Problem(table.source, cause, "Add that column."))
        return () if missing else tuple(row for row in table.rows if row.quantity)

    def by_id(self, name: str, *columns: str) -> dict[str, Row]:
        """The same rows by their `id`, which each must have, and no two may share."""
        found: dict[str, Row] = {}
        for row in self.rows(name, "id", *columns):
            word = row.get("id").strip()
            if not re.fullmatch(r"[\w-]+", word):
                self.refuse(row, "id", BadValue("is not one word", 'Write an id such as "moon-dust".'))
            elif word in found:
                self.refuse(row, "id", BadValue(f"is also the id at {found[word].where}", "Change one."))
            else:
                found[word] = row
        return found

    def number(
        self, row: Row, column: str, least: int = 0, most: int = LARGEST_NUMBER, default: int | None = None
    ) -> int:
        """A whole number. An empty cell is `default`, if there is one."""
        text = row.get(column).strip().replace("−", "-")
        if not text and default is not None:
            return default
        if re.fullmatch(r"[+-]?[0-9]{1,9}", text) and least <= int(text) <= most:
            return int(text)
        self.refuse(row, column, BadValue(f"is not a whole number from {least} to {most}", "Correct it."))
        return least

    def choice(self, row: Row, column: str, valid: Collection[str], default: str | None = None) -> str:
        """One of some words, such as another table's ids. An empty cell is `default`, if there is one."""
        word = row.get(column).strip()
        if not word and default is not None:
            return default
        if word in valid:
            return word
        self.refuse(row, column, BadValue("is unknown", suggest(word, valid)))
        return next(iter(valid), "")

    def refuse(self, row: Row, column: str, why: BadValue) -> None:
        self.problems.append(why.at(row.where, column, row.get(column)))

    def finish(self) -> None:
        """Raises BadInput if anything was wrong."""
        if self.problems:
            raise BadInput(*self.problems)


def computed_table(where: str, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    """A table for layouts and the rulebook. `where` is the place that a problem with it is sent to."""
    keys: Mapping[str, str] = {header.lower().replace(" ", "_"): header for header in headers}
    made = tuple(Row(dict(zip(keys, map(str, cells), strict=True)), where) for cells in rows)
    return Table(where, keys, made, {role: role for role in ("name", "text") if role in keys})
