"""What any table of the spec turns into. Planning, the record and the writers know only these types."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from fabrication.components.memory import Memory
from fabrication.parts.part import Part
from fabrication.problems import Problem
from fabrication.stowage.contents import Content

if TYPE_CHECKING:
    from fabrication.assembly.assembly import Assembly
    from fabrication.components.containers.sizing import Sizing
    from fabrication.components.imported.drawing import Account
    from fabrication.faces.deck import Deck
    from fabrication.faces.drawing import Drawing
    from fabrication.imposition import Imposition
    from fabrication.stowage.cups import Cup
    from fabrication.stowage.layout import Stowage
    from fabrication.stowage.spacer import Spacer
    from fabrication.stowage.tray import Tray


@dataclass(frozen=True, eq=False)
class Document:
    """Pages that are printed all at once, as `print/<name>.pdf`. A booklet also gets a file to fold.

    `former_pages` gives them as the first release drew them, if it differed. Those still count as made.
    """

    name: str
    title: str
    pages: tuple[Drawing, ...]
    is_booklet: bool = False
    former_pages: Callable[[], tuple[Drawing, ...]] | None = None


@dataclass(frozen=True, eq=False)
class Solid:
    """A thing to 3D print, once for each of its `ids`. `noun` is what it is, such as `tray`."""

    noun: str
    title: str
    ids: tuple[str, ...]
    model: Tray | Spacer | Cup
    is_lid: bool = False

    @property
    def counted_as(self) -> str:
        """A tray's lid is filed with the trays, but is not counted as one."""
        return "lid" if self.is_lid else self.noun

    @property
    def count(self) -> int:
        return len(self.ids)

    @property
    def folder(self) -> str:
        return f"3d/{self.noun}s"


@dataclass(frozen=True, eq=False)
class Component:
    """`key` is its table's, such as `tokens.coins`, and `title` is what lists call it.

    It is made of `parts` to cut, `impositions` and `documents` to print, `solids` to 3D print, and so many
    `bought` pieces. `assemblies` show how its parts go together, one for all copies that are alike.
    `hardware` is what must be bought to join them, each thing with its count.
    `deck` has its faces, if it has any. `contents` is the room that it takes in the box, and
    `stowage` says where things lie inside it. Its parts lie on at most `sheet_limit` sheets.
    `holds` has the keys of the components that are inside it, and so take no room of their own.
    `sizing` is what the record needs to keep it at this size, if its size follows from those.
    `can_have_more` says that it is worth telling how many more pieces the sheets have room for.
    `account` says how the drawing that it comes from was understood.
    """

    key: str
    title: str
    parts: tuple[Part, ...] = ()
    assemblies: tuple[Assembly, ...] = ()
    impositions: tuple[Imposition, ...] = ()
    documents: tuple[Document, ...] = ()
    solids: tuple[Solid, ...] = ()
    bought: int | None = None
    hardware: tuple[tuple[str, int], ...] = ()
    deck: Deck | None = None
    contents: tuple[Content, ...] = ()
    holds: tuple[str, ...] = ()
    stowage: Stowage | None = None
    sizing: Sizing | None = None
    sheet_limit: int | None = None
    can_have_more: bool = False
    account: Account | None = None
    problems: tuple[Problem, ...] = ()


@dataclass(frozen=True)
class Context:
    """What a component's design may depend on, besides the kit. With `draft`, text may overflow.

    `component(key, where)` gives any other component, and designs it first if need be. It raises BadInput,
    placed at `where`, for an unknown key or for components that ask for one another. `earlier()` gives those
    that are designed so far. `sizings` are those of the containers that are on record as made.
    """

    component: Callable[[str, str], Component]
    earlier: Callable[[], Sequence[Component]] = tuple
    draft: bool = False
    memory: Memory = field(default_factory=Memory)
    sizings: tuple[Sizing, ...] = ()
