"""What the kit's tables hold, as the rules use it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from fabrication.rules.obstacle_race.clauses import Clause, Clauses
from fabrication.rules.obstacle_race.options import Options

DIE = 6
CURSE_DIE = 10

OBSTACLE_KINDS = ("plain", "random", "choice", "rival")
SKILL_KINDS = ("activation", "targeting", "projectile", "toggle")
SQUARE_KINDS = ("start", "open", "obstacle", "store", "camp", "finish")
RESPAWN_KINDS = ("start", "store", "camp")
SKILLS = 3


@dataclass(frozen=True)
class Status:
    id: str
    name: str
    traits: Clauses
    where: str


@dataclass(frozen=True)
class Obstacle:
    """`outcomes` has one entry, or else those that the die or the player picks from."""

    id: str
    name: str
    weight: int
    kind: str
    outcomes: tuple[Clauses, ...]
    where: str


@dataclass(frozen=True)
class Square:
    number: int
    kind: str
    obstacle: Obstacle | None
    where: str


@dataclass(frozen=True)
class Skill:
    """`effect` falls on the rivals that it hits, `own` on its user, and `stats` hold while it is on.

    `lasts` is an activation's duration, or a projectile's life.
    """

    number: int
    name: str
    kind: str
    range: int
    cooldown: int
    lasts: int
    ends_early: bool
    effect: Clauses
    own: Clauses
    stats: Clauses
    where: str


@dataclass(frozen=True)
class Character:
    """`base` holds the stats at level 1."""

    id: str
    name: str
    base: Mapping[str, int]
    hp_per_level: int
    attack_per_level: int
    passive_when: Clause
    passive_stats: Clauses
    skills: tuple[Skill, ...]
    where: str


@dataclass(frozen=True)
class Item:
    id: str
    name: str
    price: int
    stats: Clauses
    revives: bool
    quantity: int
    where: str


@dataclass(frozen=True)
class Content:
    """The squares are numbered from 1."""

    options: Options
    statuses: Mapping[str, Status]
    obstacles: Mapping[str, Obstacle]
    track: tuple[Square, ...]
    characters: Mapping[str, Character]
    items: Mapping[str, Item]

    def square(self, number: int) -> Square:
        return self.track[number - 1]

    @property
    def finish(self) -> int:
        return len(self.track)

    @cached_property
    def stores(self) -> tuple[int, ...]:
        return tuple(square.number for square in self.track if square.kind == "store")

    @cached_property
    def respawns(self) -> tuple[int, ...]:
        """The respawn point of each level, from level 1."""
        return tuple(square.number for square in self.track if square.kind in RESPAWN_KINDS)

    @cached_property
    def skills(self) -> tuple[Skill, ...]:
        return tuple(skill for character in self.characters.values() for skill in character.skills)

    def at_level(self, character: Character, stat: str, level: int, players: int) -> int:
        """A stat as the character's card gives it."""
        gain = 0
        if stat in ("armour", "ward"):
            gain = self.options.resistance_per_level * players
        elif stat == "hp":
            gain = character.hp_per_level
        elif stat == "attack":
            gain = character.attack_per_level
        return character.base.get(stat, 0) + gain * (level - 1)
