"""What earlier plans of a kit worked out, so that the preview redoes only what a save has touched."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from fabrication.spec.kit import Kit
from fabrication.spec.table import Table

Value = TypeVar("Value")
Known = TypeVar("Known", bound=Hashable)
Stamp = tuple[int, int] | None  # a file's time and size, if it exists


def stamp(path: str) -> Stamp:
    with suppress(OSError, ValueError):
        status = Path(path).stat()
        return status.st_mtime_ns, status.st_size
    return None


@dataclass
class _Result:
    """A value, and the files and tables that it was made from, as they were then.

    `inner` has the results that it used, which are kept for as long as it is.
    """

    value: Any = None
    files: dict[str, Stamp] = field(default_factory=dict)
    tables: dict[str, Table | None] = field(default_factory=dict)
    inner: dict[Hashable, "_Result"] = field(default_factory=dict)


class Memory:
    """This one remembers nothing, as suits a single plan."""

    def begin(self, kit: Kit) -> Kit:
        """Starts a plan, which must use the kit that this gives."""
        return kit

    def recall(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """`key` holds all that the value depends on, but for the kit and its files."""
        return make()

    def same(self, value: Known) -> Known:
        """The equal object of an earlier plan, if any, so that what was cached for it still serves."""
        return self.recall(value, lambda: value)


class LastingMemory(Memory):
    """Its owner tells it of each file that is opened."""

    def __init__(self) -> None:
        self._kit: Kit | None = None
        self._results: dict[Hashable, _Result] = {}
        self._older: dict[Hashable, _Result] = {}
        self._under_way: list[_Result] = []

    def note_file(self, path: str) -> None:
        for result in self._under_way:
            result.files.setdefault(path, stamp(path))

    def forget(self) -> None:
        self._kit = None

    def begin(self, kit: Kit) -> Kit:
        old = self._kit
        is_alike = old is not None and (old.spec, old.places, old.values) == (
            kit.spec,
            kit.places,
            kit.values,
        )
        self._kit, self._older, self._results = kit, self._results if is_alike else {}, {}
        return replace(kit, tables=_WatchedTables(kit.tables, self._under_way))

    def recall(self, key: Hashable, make: Callable[[], Value]) -> Value:
        result = self._results.get(key) or self._older.get(key)
        if result is None or not (key in self._results or self._is_current(result)):
            result = _Result()
            self._under_way.append(result)
            try:
                result.value = make()
            finally:
                self._under_way.pop()
        used = {key: result} | result.inner
        self._results |= used
        for outer in self._under_way:
            outer.inner |= used
            outer.files |= result.files
            outer.tables |= result.tables
        return result.value

    def _is_current(self, result: _Result) -> bool:
        tables = self._kit.tables if self._kit else {}
        return all(stamp(path) == then for path, then in result.files.items()) and all(
            tables.get(name) == table for name, table in result.tables.items()
        )


class _WatchedTables(Mapping[str, Table]):
    """Notes each table that is looked at, in all the results that are being made."""

    def __init__(self, tables: Mapping[str, Table], under_way: list[_Result]) -> None:
        self._tables, self._under_way = tables, under_way

    def __getitem__(self, name: str) -> Table:
        for result in self._under_way:
            result.tables[name] = self._tables.get(name)
        return self._tables[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tables)

    def __len__(self) -> int:
        return len(self._tables)
