"""What the web page of a recut leaves out, and what it says beside a sheet."""

from fabrication.components.component import Component
from fabrication.planning.result import Plan
from fabrication.problems import Problem


def relevant_problems(plan: Plan) -> list[Problem]:
    """A recut that passes does not warn of the shapes of parts that it does not cut."""
    if not (plan.is_recut and plan.ok):
        return list(plan.problems)
    to_make = {component.key for component in plan.to_make}
    made = [component for component in plan.components if component.key not in to_make]
    return [each for each in plan.problems if not any(_is_about_shapes(each, one) for one in made)]


def ways_round(plan: Plan) -> dict[str, str]:
    """The note on how to put each sheet back, by its name."""
    names = [sheet.name for sheet in plan.put_back]
    return {name: note for name in names for note in plan.notes if note.startswith(f"Put {name} back")}


def _is_about_shapes(problem: Problem, component: Component) -> bool:
    """The physical checks begin with the id of a part."""
    if component.account and problem in component.problems:
        return True
    return any(problem.cause.startswith((f"{part.id} (", f"{part.id} is ")) for part in component.parts)
