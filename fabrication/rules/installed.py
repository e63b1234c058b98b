"""Finding rules by name. A spec names only what is already installed, so a spec alone never runs code."""

from importlib.metadata import entry_points
from typing import Any

from fabrication.problems import BadInput, BadValue, Problem, quoted, suggest
from fabrication.rules.ruleset import Rules

GROUP = "gamefab.rules"


def find_rules(name: str, where: str) -> Rules[Any]:
    """Raises BadInput, placed at `where`, if there are no such rules or they cannot be loaded."""
    points = entry_points(group=GROUP)
    if name not in points.names:
        remedy = (
            f"{suggest(name, sorted(points.names))} Or install the package that has them, or drop the key."
        )
        raise BadInput(BadValue("names no installed rules", remedy).at(where, "rules", name))
    point = points[name]
    try:
        rules = point.load()
    except Exception as error:
        cause = f"The rules {quoted(name)} cannot be loaded from {point.value}: {error!r}."
        raise BadInput(Problem(where, cause, "Mend that package, or install it again.")) from error
    if not isinstance(rules, Rules):
        cause = f"{point.value} is not an instance of fabrication.rules.Rules."
        raise BadInput(Problem(where, cause, "Point the entry point at one, as in RULES = MyRules()."))
    return rules
