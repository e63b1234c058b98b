"""The whole of `game.toml`."""

from typing import Any, Literal

from fabrication.spec.box import BoxSpec
from fabrication.spec.fields import Section, key
from fabrication.spec.laser import LaserSpec
from fabrication.spec.pieces import BoardSpec, CardsSpec, TableSpec, TokensSpec
from fabrication.spec.printing import PrintSpec, RulebookSpec
from fabrication.spec.stock import NestingSpec, StockSpec
from fabrication.spec.storage import BoughtSpec, CupSpec, TraysSpec


class Spec(Section):
    format: Literal[1] = key(doc="The version of this format.")
    name: str = key(doc="The name of the game.")
    rules: str | None = key(None, doc="The installed rules that check and play it.")
    players: tuple[int, int] | None = key(None, doc="How many can play.")
    laser: LaserSpec = key({}, doc="The machine.")
    nesting: NestingSpec = key({}, doc="The search for a layout.")
    print: PrintSpec = key({}, doc="The paper printer.")
    trays: TraysSpec = key({}, doc="The 3D printer.")
    stock: dict[str, StockSpec] = key({}, doc="Sheet material.")
    box: BoxSpec | None = key(None, doc="The box.")
    cards: dict[str, CardsSpec] = key({}, doc="Decks.")
    tokens: dict[str, TokensSpec] = key({}, doc="Tokens.")
    boards: dict[str, BoardSpec] = key({}, doc="Boards.")
    bought: dict[str, BoughtSpec] = key({}, doc="Not made, but counted, listed and given room in the box.")
    cups: dict[str, CupSpec] = key({}, doc="Dice cups, 3D printed.")
    tables: dict[str, TableSpec] = key({}, doc="Data for the rules, the layouts and the rulebook.")
    rulebook: RulebookSpec | None = key(None, doc="The rulebook.")
    game: dict[str, Any] = key({}, doc="The options of the rules.")
