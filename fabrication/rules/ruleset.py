"""The rules of a game: what an entry point in the group `gamefab.rules` names."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, TypeVar

from fabrication.problems import Problem
from fabrication.rules.game import Game
from fabrication.rules.odds import Odds
from fabrication.rules.record import Question, Record
from fabrication.spec.fields import Section
from fabrication.spec.kit import Kit
from fabrication.spec.table import Row, Table

Content = TypeVar("Content")


@dataclass(frozen=True)
class Computed:
    """What the rules work out for the cards and the rulebook, so that each number lives once.

    `values` are quoted as `{game.NAME}`, and `tables` become `tables.NAME`. `cells` adds columns to the
    kit's own tables: it maps a table's name to its rows, each with its new cells.
    """

    values: Mapping[str, object] = field(default_factory=dict)
    tables: Mapping[str, Table] = field(default_factory=dict)
    cells: Mapping[str, Sequence[tuple[Row, Mapping[str, object]]]] = field(default_factory=dict)


class Rules(ABC, Generic[Content]):
    """Only `read` and `set_up` must be written. Content is whatever `read` returns; it must pickle.

    `options` is the model of `[game]`. `players` is the fewest and the most that the rules can seat.
    `length_unit` is what `Game.length` counts. A game that reaches `move_limit` is left unfinished.
    `odds_subject` says what `gamefab odds --modifier` picks, if anything.
    """

    options: type[Section] = Section
    players: tuple[int, int] = (2, 6)
    length_unit: str = "turns"
    move_limit: int = 20_000
    questions: Sequence[Question] = ()
    odds_subject: str = ""
    bots: str = "Each bot picks among its legal moves at random."

    def seats(self, options: Any) -> tuple[int, int]:
        """Narrows `players` for a variant. The kit's pieces are still checked for all that it names."""
        return self.players

    @abstractmethod
    def read(self, kit: Kit, options: Any) -> Content:
        """The game's content, from the kit's tables and its validated `[game]`. Raises BadInput."""

    def check(self, kit: Kit, content: Content) -> Iterable[Problem]:
        """What would spoil the game. An error stops the build and the playtest."""
        return ()

    def compute(self, kit: Kit, content: Content) -> Computed:
        """Runs in every `check` and `build`, even after `check` found errors, so keep it quick."""
        return Computed()

    def odds(self, content: Content, subject: str | None) -> Odds | None:
        """`subject` is None unless the rules have an `odds_subject`. Raises BadValue if it is unknown."""
        return None

    @abstractmethod
    def set_up(self, content: Content, players: int, random: Random, record: Record) -> Game[Any]:
        """A new game, played on to its first choice. It takes all its chance from `random`."""

    def choose(self, game: Any, random: Random) -> Any:
        """The bot: a move for `game.seat`, from what that player could know. `bots` says how it plays."""
        return random.choice(game.legal_moves())
