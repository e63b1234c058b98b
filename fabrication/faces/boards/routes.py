"""The ways in which a track winds over a lattice. A place is a column and a row, from the starting corner."""

import math

from fabrication.faces.layout.scope import Fault
from fabrication.problems import counted

Place = tuple[int, int]


def route_of(route: str, count: int, columns: int | None, aspect: float) -> list[Place]:
    """Each square's place. Without `columns`, the squares come as near to square as the aspect allows."""
    if route == "loop":
        return _loop(count, columns, aspect)
    columns = min(count, columns or 0) or min(
        range(1, count + 1), key=lambda n: abs(math.log(aspect * math.ceil(count / n) / n))
    )
    if route == "snake":
        places = (divmod(index, columns) for index in range(count))
        return [(columns - 1 - column if row % 2 else column, row) for row, column in places]
    return _spiral(columns, math.ceil(count / columns), count)


def _loop(count: int, columns: int | None, aspect: float) -> list[Place]:
    if count < 4 or count % 2:
        raise Fault(
            f"A loop cannot close with {counted(count, 'square')}.", "Give it an even number, 4 or more."
        )
    sides = count // 2 + 2
    columns = columns or min(range(2, sides - 1), key=lambda n: abs(math.log(aspect * (sides - n) / n)))
    if not 2 <= columns <= sides - 2:
        raise Fault(
            f"A loop of {count} squares cannot have {counted(columns, 'column')}.", f"Give 2 to {sides - 2}."
        )
    return _spiral(columns, sides - columns, count)


def _spiral(columns: int, rows: int, count: int) -> list[Place]:
    places: dict[Place, None] = {}
    column, row, across, up = 0, 0, 1, 0
    while len(places) < count:
        places[column, row] = None
        ahead = column + across, row + up
        if ahead in places or not (0 <= ahead[0] < columns and 0 <= ahead[1] < rows):
            across, up = -up, across
        column, row = column + across, row + up
    return list(places)
