"""Gathers problems across stages, so that one run reports all of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from fabrication.problems import BadInput, Problem


@dataclass
class Findings:
    problems: list[Problem] = field(default_factory=list)
    is_unusable: bool = False

    @contextmanager
    def going_on(self) -> Iterator[None]:
        """Bad input ends the block, and is raised later, with all the rest, by `stop_if_unusable`."""
        try:
            yield
        except BadInput as bad:
            self.problems += bad.problems
            self.is_unusable = True

    def stop_if_unusable(self) -> None:
        if self.is_unusable:
            raise BadInput(*self.problems)
