"""From the kit's tables to its content. Every bad cell is reported in one go."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

from fabrication.problems import BadInput, BadValue, Problem, quoted, suggest
from fabrication.rules.obstacle_race import clauses
from fabrication.rules.obstacle_race.clauses import Clause, Clauses, Vocabulary, parse_clauses, parse_number
from fabrication.rules.obstacle_race.content import (
    DIE,
    OBSTACLE_KINDS,
    SKILL_KINDS,
    SKILLS,
    SQUARE_KINDS,
    Character,
    Content,
    Item,
    Obstacle,
    Skill,
    Square,
    Status,
)
from fabrication.rules.obstacle_race.options import Options
from fabrication.spec.kit import Kit
from fabrication.spec.table import Row

STATUSES, OBSTACLES, TRACK, SKILL_TABLE = (
    "tokens.statuses",
    "tables.obstacles",
    "tables.track",
    "tables.skills",
)
CHARACTERS, ITEMS = "cards.characters", "cards.items"

_BASE_STATS = ("hp", "attack", "armour", "ward", "regen", "reach")
_COLUMNS = {
    STATUSES: "id name icon effect",
    OBSTACLES: "id name icon weight kind effect",
    TRACK: "square kind obstacle name icon",
    SKILL_TABLE: "character number name kind range cooldown lasts ends_early effect self stats icon",
    CHARACTERS: "id name hp_per_level attack_per_level passive passive_when passive_stats "
    + " ".join(_BASE_STATS),
    ITEMS: "id name price stats revives",
}
_WORST_WEIGHT, _BEST_WEIGHT = -7, 4
_LONGEST_TIMER = 9  # turns; a mat has no longer row
_YES, _NO = ("yes", "y", "true", "1", "x"), ("", "no", "n", "false", "0")

T = TypeVar("T")


@dataclass(frozen=True)
class _Cells:
    """Reads one row. A bad cell is noted, and gives a stand-in so that reading can go on."""

    row: Row
    problems: list[Problem]

    def read(self, column: str, parse: Callable[[str], T], stand_in: T) -> T:
        try:
            return parse(self.row.get(column).strip())
        except BadValue as error:
            self.problems.append(error.at(self.row.where, column, self.row.get(column)))
            return stand_in

    def number(self, column: str, least: int = 0, most: int = clauses.LARGEST) -> int:
        return self.read(column, lambda text: parse_number(text or "0", least, most), least)

    def one_of(self, column: str, names: Collection[str]) -> str:
        return self.read(column, lambda text: _known(text.lower(), names, "is unknown"), "")

    def flag(self, column: str) -> bool:
        return self.read(column, _flag, False)

    def clauses(self, column: str, vocabulary: Vocabulary) -> Clauses:
        return self.read(column, lambda text: parse_clauses(text, vocabulary), ())

    def effect(self, column: str, statuses: Collection[str]) -> Clauses:
        return self.read(column, lambda text: _effect(text, statuses), ())


def id_of(row: Row, column: str = "id") -> str:
    return row.get(column).strip().lower()


def read_content(kit: Kit, options: Options) -> Content:
    """Raises BadInput if a table, a column or a cell cannot be used."""
    if problems := list(_missing(kit)):
        raise BadInput(*problems)

    def rows(table: str) -> list[_Cells]:
        return [_Cells(row, problems) for row in kit.tables[table].rows]

    statuses = {
        id: Status(id, cells.row.name, cells.clauses("effect", clauses.TRAITS), cells.row.where)
        for id, cells in _by_id(rows(STATUSES)).items()
    }
    obstacles = {id: _obstacle(id, cells, statuses) for id, cells in _by_id(rows(OBSTACLES)).items()}
    track = tuple(_square(number, cells, obstacles) for number, cells in enumerate(rows(TRACK), 1))
    cast = _by_id(rows(CHARACTERS))
    skills = [(cells.one_of("character", cast), _skill(cells, statuses)) for cells in rows(SKILL_TABLE)]
    characters = {
        id: _character(id, cells, [skill for owner, skill in skills if owner == id])
        for id, cells in cast.items()
        if cells.row.quantity
    }
    items = {id: _item(id, cells) for id, cells in _by_id(rows(ITEMS)).items()}
    for key, names, valid in (
        ("kill_status", [options.kill_status], list(statuses)),
        ("setback_status", [options.setback_status], list(statuses)),
        ("characters", list(options.characters), list(characters)),
    ):
        problems += [
            BadValue("is unknown", suggest(name, valid)).at(kit.where(f"game.{key}"), f"game.{key}", name)
            for name in names
            if name not in valid
        ]
    if problems:
        raise BadInput(*problems)
    return Content(options, statuses, obstacles, track, characters, items)


def _missing(kit: Kit) -> Iterator[Problem]:
    for name, columns in _COLUMNS.items():
        if name not in kit.tables:
            remedy = f'Add it, with `data = "FILE.csv"` and the columns {", ".join(columns.split())}.'
            yield Problem(kit.where("rules"), f"These rules need [{name}].", remedy)
            continue
        table = kit.tables[name]
        if absent := [c for c in columns.split() if c not in table.headers and c not in table.roles]:
            yield Problem(
                table.source, f"The table has no column {', '.join(absent)}.", "Add it to the header."
            )


def _by_id(rows: list[_Cells]) -> dict[str, _Cells]:
    found: dict[str, _Cells] = {}
    for cells in rows:
        id = id_of(cells.row)
        if not id or id in found:
            cause = f"The id {quoted(id)} is also at {found[id].row.where}." if id else "The id is empty."
            cells.problems.append(Problem(cells.row.where, cause, "Give every row an id of its own."))
        else:
            found[id] = cells
    return found


def _known(name: str, names: Collection[str], fault: str) -> str:
    if name not in names:
        raise BadValue(fault, suggest(name, names))
    return name


def _flag(text: str) -> bool:
    if text.lower() not in _YES + _NO:
        raise BadValue("is neither yes nor no", 'Write "yes", or leave it empty.')
    return text.lower() in _YES


def _effect(text: str, statuses: Collection[str]) -> Clauses:
    effect = parse_clauses(text, clauses.EFFECTS)
    for clause in effect:
        if clause.verb == "status":
            _known(clause.name, statuses, f"names the unknown status {quoted(clause.name)}")
        if (clause.amount if clause.verb == "status" else clause.turns) > _LONGEST_TIMER:
            raise BadValue("lasts too long for a mat", f"Give at most {_LONGEST_TIMER} turns.")
    return effect


def _obstacle(id: str, cells: _Cells, statuses: Collection[str]) -> Obstacle:
    kind = cells.one_of("kind", OBSTACLE_KINDS)

    def parse(text: str) -> tuple[Clauses, ...]:
        outcomes = tuple(_effect(piece, statuses) for piece in text.split("|"))
        if not all(outcomes):
            raise BadValue("leaves an outcome empty", 'Write "nothing" if that is meant.')
        if any(clause.verb in ("strike", "attack", "magic", "boost") for o in outcomes for clause in o):
            raise BadValue("holds a clause that only a skill can have", 'Obstacles deal "fixed" damage.')
        if kind == "random" and (len(outcomes) < 2 or DIE % len(outcomes)):
            raise BadValue(
                "cannot be shared evenly among a die's faces", 'Put "|" between 2, 3 or 6 outcomes.'
            )
        if kind == "choice" and len(outcomes) < 2:
            raise BadValue("offers no choice", 'Put "|" between the outcomes.')
        if kind in ("plain", "rival") and len(outcomes) > 1:
            raise BadValue("has several outcomes", 'Make the kind "random" or "choice".')
        if kind == "rival" and any(clause.verb == "forward" for clause in outcomes[0]):
            raise BadValue("moves a rival forward", 'A rival can only be moved back, with "push".')
        return outcomes

    weight = cells.number("weight", _WORST_WEIGHT, _BEST_WEIGHT)
    return Obstacle(id, cells.row.name, weight, kind, cells.read("effect", parse, ((),)), cells.row.where)


def _square(number: int, cells: _Cells, obstacles: Mapping[str, Obstacle]) -> Square:
    def in_order(text: str) -> None:
        if parse_number(text) != number:
            raise BadValue("is out of order", f"Squares count up from 1, so write {number}.")

    # One row too many or too few puts every later number out, and one message says so.
    if not any("out of order" in problem.cause for problem in cells.problems):
        cells.read("square", in_order, None)
    kind = cells.one_of("kind", SQUARE_KINDS)
    if kind not in ("", "obstacle") and id_of(cells.row, "obstacle"):
        cause = f"Square {number} names an obstacle, but its kind is {quoted(kind)}."
        cells.problems.append(
            Problem(cells.row.where, cause, 'Make its kind "obstacle", or empty that cell.')
        )
    obstacle = obstacles.get(cells.one_of("obstacle", obstacles)) if kind == "obstacle" else None
    return Square(number, kind, obstacle, cells.row.where)


def _skill(cells: _Cells, statuses: Collection[str]) -> Skill:
    return Skill(
        number=cells.number("number", 1, SKILLS),
        name=cells.row.name,
        kind=cells.one_of("kind", SKILL_KINDS),
        range=cells.number("range", 0, 99),
        cooldown=cells.number("cooldown", 0, _LONGEST_TIMER),
        lasts=cells.number("lasts", 0, _LONGEST_TIMER),
        ends_early=cells.flag("ends_early"),
        effect=cells.effect("effect", statuses),
        own=cells.effect("self", statuses),
        stats=cells.clauses("stats", clauses.STATS),
        where=cells.row.where,
    )


def _character(id: str, cells: _Cells, skills: list[Skill]) -> Character:
    def condition(text: str) -> Clause:
        found = parse_clauses(text, clauses.CONDITIONS)
        if len(found) != 1:
            raise BadValue("is not one condition", f"Choose from: {', '.join(clauses.CONDITIONS)}.")
        return found[0]

    skills.sort(key=lambda skill: skill.number)
    if (numbers := [skill.number for skill in skills]) != list(range(1, SKILLS + 1)):
        cause = (
            f"{quoted(cells.row.name)} has the skills {numbers}."
            if numbers
            else f"{quoted(id)} has no skills."
        )
        cells.problems.append(Problem(cells.row.where, cause, "Give each character skills 1, 2 and 3."))
    return Character(
        id=id,
        name=cells.row.name,
        base={stat: cells.number(stat, least=int(stat == "hp")) for stat in _BASE_STATS},
        hp_per_level=cells.number("hp_per_level", 1),
        attack_per_level=cells.number("attack_per_level", 1),
        passive_when=cells.read("passive_when", condition, Clause("always")),
        passive_stats=cells.clauses("passive_stats", clauses.STATS),
        skills=tuple(skills),
        where=cells.row.where,
    )


def _item(id: str, cells: _Cells) -> Item:
    row, stats = cells.row, cells.clauses("stats", clauses.STATS)
    return Item(id, row.name, cells.number("price", 1), stats, cells.flag("revives"), row.quantity, row.where)
