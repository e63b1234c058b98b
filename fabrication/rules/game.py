"""One game in play."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

Move = TypeVar("Move")


class IllegalMove(Exception):
    """A move that the rules do not allow now. The game is as it was."""


@dataclass(frozen=True)
class Result:
    """`places` has each seat's place, from 1; seats that tie have the same. `ending` says how it ended."""

    places: tuple[int, ...]
    ending: str

    @classmethod
    def ranked(cls, scores: Sequence[Any], ending: str) -> "Result":
        """The result in which a higher score has a better place. A tuple breaks ties in its order."""
        return cls(tuple(1 + sum(other > score for other in scores) for score in scores), ending)

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)


class Game(ABC, Generic[Move]):
    """A game rests only where somebody must choose: chance and bookkeeping happen inside `make`.

    `seat` is whoever chooses now, from 0. It need not be the player whose turn it is: a move out of
    turn is offered to each seat in order, with a pass among the legal moves.
    `length` counts hands, rounds or turns so far. `result` is None until the game is over.
    A move is any value that compares equal and reads well through `str`.
    """

    seat: int = 0
    length: int = 0
    result: Result | None = None

    @abstractmethod
    def legal_moves(self) -> Sequence[Move]:
        """What `seat` may do. Never empty while the game goes on."""

    @abstractmethod
    def make(self, move: Move) -> None:
        """Makes a move that is known to be legal, and plays on to the next choice or the end."""

    def allows(self, move: Move) -> bool:
        """Override this only if the legal moves are too many to list for every move."""
        return move in self.legal_moves()

    def apply(self, move: Move) -> None:
        """Makes a move, or raises IllegalMove."""
        if self.result is not None:
            raise IllegalMove(f"The game is over, so nobody may play {move}.")
        if not self.allows(move):
            raise IllegalMove(f"Player {self.seat + 1} may not play {move} now.")
        self.make(move)
