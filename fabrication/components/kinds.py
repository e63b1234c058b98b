"""The kinds of component, and the module that designs each."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING

from fabrication.assembly.check import check_assembly
from fabrication.components.component import Component, Context
from fabrication.components.memory import Memory
from fabrication.components.stowed import as_stowed
from fabrication.problems import BadInput, Problem, quoted, suggest
from fabrication.spec.document import COMPONENT_SECTIONS
from fabrication.spec.kit import Kit

if TYPE_CHECKING:
    from fabrication.components.containers.sizing import Sizing

# For each section of the spec, a module with `design(kit, key, context) -> Component`. They are designed in
# this order, unless one asks for a later one. A module is imported only for a kit that has its section.
KINDS = {
    "cards": "fabrication.components.cards",
    "tokens": "fabrication.components.tokens",
    "boards": "fabrication.components.boards.board",
    "dials": "fabrication.components.dials.dial",
    "racks": "fabrication.components.racks.component",
    "parts": "fabrication.components.imported.component",
    "rulebook": "fabrication.components.rulebook",
    "cups": "fabrication.components.cups",
    "bought": "fabrication.components.bought",
    "containers": "fabrication.components.containers.component",
}


def component_keys(kit: Kit) -> Iterator[str]:
    """In the order of design. The box is not among them: it is designed last, around all of these."""
    if missing := COMPONENT_SECTIONS.keys() - KINDS.keys():
        raise LookupError(
            f"KINDS names no module for these sections of the spec: {', '.join(sorted(missing))}"
        )
    for section in KINDS:
        tables = getattr(kit.spec, section)
        if isinstance(tables, dict):
            yield from (f"{section}.{name}" for name in tables)
        elif tables is not None:
            yield section


def _with_checked_assemblies(kit: Kit, component: Component) -> Component:
    """No kind can leave the assembly check out, or drop what it finds."""
    assemblies = tuple(
        each if each.steps or each.problems else check_assembly(each, kit.where(component.key))
        for each in component.assemblies
    )
    problems = (*component.problems, *(problem for each in assemblies for problem in each.problems))
    return replace(component, assemblies=assemblies, problems=tuple(dict.fromkeys(problems)))


class Designer:
    """Designs each component of a kit once, when it is first asked for. With `draft`, text may overflow.

    Containers keep the `sizings` that they were made with, as far as they still hold their contents.
    """

    def __init__(
        self, kit: Kit, *, draft: bool = False, memory: Memory | None = None, sizings: tuple[Sizing, ...] = ()
    ) -> None:
        self._kit, self._draft, self._memory = kit, draft, memory or Memory()
        self._sizings = sizings
        self._designed: dict[str, Component] = {}
        self._under_way: list[str] = []

    def design(self, key: str) -> Component:
        """Raises BadInput if something that it needs cannot be read."""
        # The memory is asked each time, so that it learns what depends on this component.
        self._designed[key] = self._memory.recall(
            (key, self._sizings), lambda: self._designed.get(key) or self._afresh(key)
        )
        return self._designed[key]

    def _earlier(self) -> list[Component]:
        return [self.design(key) for key in list(self._designed)]

    def _afresh(self, key: str) -> Component:
        context = Context(self.component, self._earlier, self._draft, self._memory, self._sizings)
        module = import_module(KINDS[key.partition(".")[0]])
        self._under_way.append(key)
        try:
            component = module.design(self._kit, key, context)
        finally:
            self._under_way.pop()
        return as_stowed(self._kit, _with_checked_assemblies(self._kit, component))

    def component(self, key: str, where: str) -> Component:
        """As `design`, for a key that a user wrote at `where`."""
        if key not in self._kit.components:
            cause = f"{quoted(key)} is not a component of this kit."
            raise BadInput(Problem(where, cause, suggest(key, self._kit.components)))
        if key in self._under_way:
            loop = ", which is made to fit ".join([*self._under_way[self._under_way.index(key) + 1 :], key])
            raise BadInput(Problem(where, f"{key} is made to fit {loop}.", "Name another component here."))
        return self.design(key)
