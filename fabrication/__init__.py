"""Turns one description of a board game into its physical prototype.

kit = load_kit("potion-poker")
design = plan(kit)
write(design, "output/potion-poker")
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fabrication.planning.plan import plan
    from fabrication.planning.result import Plan
    from fabrication.problems import BadInput, Problem
    from fabrication.spec.kit import Kit
    from fabrication.spec.load import load_kit
    from fabrication.workshop.results import Results, write

__all__ = ["BadInput", "Kit", "Plan", "Problem", "Results", "load_kit", "plan", "write"]

# Imported on first use, so that a command loads only what it needs.
_HOMES = {
    "BadInput": "problems",
    "Kit": "spec.kit",
    "Plan": "planning.result",
    "Problem": "problems",
    "Results": "workshop.results",
    "load_kit": "spec.load",
    "plan": "planning.plan",
    "write": "workshop.results",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
