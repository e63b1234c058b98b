"""What planning decides. The writers need nothing else."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from fabrication.planning.storage import BOX, Storage
from fabrication.problems import Problem, has_errors

if TYPE_CHECKING:
    from fabrication.assembly.assembly import Assembly
    from fabrication.components.component import Component, Document, Solid
    from fabrication.faces.deck import Deck
    from fabrication.imposition import Imposition
    from fabrication.nesting.layout import Nest, Sheet
    from fabrication.parts.part import CutPart
    from fabrication.record.made import OpenedSheet
    from fabrication.record.tally import Tally
    from fabrication.spec.kit import Kit


@dataclass(frozen=True, eq=False)
class Plan:
    """A design with all its checks run.

    `components` and `storage` are always the whole game. `to_make` is always what this build makes: the
    components, less whatever is on record as made. `parts` are its cut paths, for all `copies` of the kit,
    and `nests` their layouts. `room` says how many more pieces of a component the stock has room for.
    `notes` are sentences on what was decided. A recut has the `tally` of its pieces against the record,
    and the opened sheets that are `put_back`. A plan `is_timed` if it fits its sheets and is not a quick one.
    `repacked` has the box and the containers that need a new packing plan, even if they are made already.
    """

    kit: Kit
    components: tuple[Component, ...] = ()
    storage: Storage = field(default_factory=Storage)
    to_make: tuple[Component, ...] = ()
    parts: tuple[CutPart, ...] = ()
    nests: tuple[Nest, ...] = ()
    room: Mapping[str, int] = field(default_factory=dict)
    problems: tuple[Problem, ...] = ()
    notes: tuple[str, ...] = ()
    copies: int = 1
    tally: Tally | None = None
    put_back: tuple[OpenedSheet, ...] = ()
    is_timed: bool = False
    repacked: tuple[Component, ...] = ()

    @property
    def is_recut(self) -> bool:
        return self.tally is not None

    @property
    def ok(self) -> bool:
        """No check failed. There may be warnings."""
        return not has_errors(self.problems)

    @property
    def sheets(self) -> tuple[Sheet, ...]:
        return tuple(sheet for nest in self.nests for sheet in nest.sheets if sheet.placements)

    @property
    def decks(self) -> list[Deck]:
        return [component.deck for component in self.to_make if component.deck]

    @property
    def assemblies(self) -> list[Assembly]:
        return [assembly for component in self.to_make for assembly in component.assemblies]

    @property
    def impositions(self) -> list[Imposition]:
        return [imposition for component in self.to_make for imposition in component.impositions]

    @property
    def documents(self) -> list[Document]:
        return [document for component in self.to_make for document in component.documents]

    @property
    def solids(self) -> list[Solid]:
        return [solid for component in self.to_make for solid in component.solids]

    @property
    def to_pack(self) -> list[Component]:
        """The box and the containers whose packing this build shows."""
        shown = {component.key for component in (*self.to_make, *self.repacked)}
        return [component for component in self.components if component.stowage and component.key in shown]

    @property
    def makes_box(self) -> bool:
        """Whether any of the box or its trays is to be made."""
        return any(component.key == BOX for component in self.to_make)
