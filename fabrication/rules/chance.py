"""Decks, bags and dice. All chance comes from the `Random` that the caller seeds."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from math import comb
from random import Random
from typing import Generic, TypeVar

Piece = TypeVar("Piece")


class Bag(Generic[Piece]):
    """Pieces drawn blind. What is put back may be drawn again at once."""

    def __init__(self, pieces: Iterable[Piece], random: Random) -> None:
        self.pieces = list(pieces)
        self._random = random

    def __len__(self) -> int:
        return len(self.pieces)

    def draw(self, count: int) -> list[Piece]:
        """A short bag gives what it has."""
        pieces, drawn = self.pieces, []
        for _ in range(min(count, len(pieces))):
            at = int(self._random.random() * len(pieces))
            pieces[at], pieces[-1] = pieces[-1], pieces[at]
            drawn.append(pieces.pop())
        return drawn

    def put_back(self, pieces: Iterable[Piece]) -> None:
        self.pieces.extend(pieces)


class Deck(Generic[Piece]):
    """A shuffled pile, whose top card is the last of `cards`, and its discards."""

    def __init__(self, cards: Iterable[Piece], random: Random) -> None:
        self.cards = list(cards)
        self.discards: list[Piece] = []
        self._random = random
        random.shuffle(self.cards)

    def __len__(self) -> int:
        return len(self.cards)

    def deal(self, count: int) -> list[Piece]:
        """When the pile runs out the discards are shuffled under it; if they do too, the deal is short."""
        if count > len(self.cards):
            self._random.shuffle(self.discards)
            self.cards, self.discards = self.discards + self.cards, []
        return [self.cards.pop() for _ in range(min(count, len(self.cards)))]

    def discard(self, cards: Iterable[Piece]) -> None:
        self.discards.extend(cards)


def roll(random: Random, dice: int = 1, sides: int = 6) -> tuple[int, ...]:
    """The faces of so many dice, as thrown."""
    return tuple([1 + int(random.random() * sides) for _ in range(dice)])


def dice_totals(dice: int, sides: int = 6) -> dict[int, Fraction]:
    """The exact chance of each total."""
    counts = Counter({0: 1})
    for _ in range(dice):
        before, counts = counts, Counter()
        for total, count in before.items():
            for face in range(1, sides + 1):
                counts[total + face] += count
    return {total: Fraction(count, sides**dice) for total, count in sorted(counts.items())}


def binomial(hits: int, tries: int, chance: Fraction) -> Fraction:
    """The exact chance of just so many hits in independent tries."""
    if not 0 <= hits <= tries:
        return Fraction(0)
    return comb(tries, hits) * chance**hits * (1 - chance) ** (tries - hits)
