"""What goes where, for the web page: pictures, with their lists as text."""

from dataclasses import dataclass

from fabrication.components.component import Component, Solid
from fabrication.planning.result import Plan
from fabrication.report.face_pictures import address_of
from fabrication.report.remembered import remembered


@dataclass(frozen=True)
class ShownLayer:
    """`entries` has the words for each number in the picture."""

    title: str
    address: str
    entries: dict[int, str]
    note: str


@remembered
def packing_of(component: Component) -> list[ShownLayer]:
    """From the floor up. Empty if nothing is stowed in the component."""
    if not (component.stowage and component.stowage.shares):
        return []
    from fabrication.stowage.picture import layer_views  # it loads the face engine

    return [
        ShownLayer(
            layer.title, address_of(view), {entry.number: entry.text for entry in layer.entries}, layer.note
        )
        for layer, view in layer_views(component.stowage)
    ]


def held_by(plan: Plan, solid: Solid) -> list[str]:
    """The names of the things in a tray."""
    from fabrication.stowage.layers import layers_of

    names = (
        entry.name
        for component in plan.to_make
        if component.stowage and solid in component.solids
        for layer in layers_of(component.stowage)
        for entry in layer.entries
        if entry.tray and entry.tray.block == getattr(solid.model, "block", None)
    )
    return list(dict.fromkeys(names))
