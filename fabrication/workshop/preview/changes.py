"""The panel's changes that are not saved, which can be taken back one at a time."""

from collections.abc import Mapping
from typing import Any

from fabrication.workshop.preview.settings import value_at


class Changes:
    """A step is one value that was typed, or all the keys of one remedy. Values are as for `--set`.

    `seen` has what the file held for each key when it was first changed.
    """

    def __init__(self) -> None:
        self.seen: dict[str, Any] = {}
        self._steps: list[Mapping[str, str]] = []
        self._steps_shown = 0

    @property
    def values(self) -> dict[str, str]:
        return {key: value for step in self._steps for key, value in step.items()}

    def add(self, step: Mapping[str, str], data: dict[str, Any]) -> None:
        """`data` is the spec as its file has it. A value that is replaced before it is shown is no step."""
        if len(self._steps) > self._steps_shown and self._steps[-1].keys() == step.keys():
            self._steps.pop()
        self._steps.append(step)
        for key in step:
            self.seen.setdefault(key, value_at(data, key))

    def take_back(self) -> None:
        del self._steps[-1:]
        self._steps_shown = min(self._steps_shown, len(self._steps))
        self.seen = {key: self.seen[key] for key in self.values}

    def mark_as_shown(self) -> None:
        self._steps_shown = len(self._steps)
