"""A validated spec together with its tables."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from fabrication.spec.document import Spec
from fabrication.spec.pieces import BoardSpec, CardsSpec, TokensSpec
from fabrication.spec.places import Places
from fabrication.spec.table import Table


@dataclass(frozen=True)
class Kit:
    """`tables` has one table for each component (`cards.recipes`) and each `tables.NAME`.

    `values` holds what layouts and the rulebook may quote by name, such as `game.starting_chips`.
    `path` is the spec's file, or None for a kit made from a command's options.
    """

    spec: Spec
    slug: str
    folder: Path
    places: Places
    tables: Mapping[str, Table] = field(default_factory=dict)
    values: Mapping[str, str] = field(default_factory=dict)
    path: Path | None = None

    @property
    def pieces(self) -> dict[str, CardsSpec | TokensSpec | BoardSpec]:
        """The components that have a face, by their names in the spec."""
        spec = self.spec
        return {
            **{f"cards.{name}": cards for name, cards in spec.cards.items()},
            **{f"tokens.{name}": tokens for name, tokens in spec.tokens.items()},
            **{f"boards.{name}": board for name, board in spec.boards.items()},
        }

    def where(self, key: str) -> str:
        """The place of a dotted key, or of the nearest table around it that is written down."""
        return self.places.of(key.split("."))

    def stock_name(self, named: str | None) -> str:
        """The stock that a laser component names, or else the only one."""
        return named or next(iter(self.spec.stock))
