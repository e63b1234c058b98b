"""A paper tuck box."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from fabrication.components.component import Component
from fabrication.components.containers.folding import folding_faults
from fabrication.components.containers.net import Net, tuck_net
from fabrication.components.containers.sharing import Share
from fabrication.components.containers.sizing import Sizing
from fabrication.components.labels import label_in
from fabrication.components.templates import Template, template_document
from fabrication.faces.colours import parse_colour
from fabrication.faces.drawing import Group, Item
from fabrication.faces.text import label
from fabrication.geometry import Bounds, Transform, path_of, rectangle
from fabrication.imposition.margins import INK, dashes, edged
from fabrication.problems import BadValue, Problem
from fabrication.spec.containers import ContainerSpec, Side
from fabrication.spec.kit import Kit
from fabrication.stowage.contents import Content
from fabrication.stowage.packed import packed
from fabrication.stowage.place import EXACT, PLAY, Size

_SMALLEST = (30.0, 40.0, 8.0)  # mm inside; fingers cannot fold a smaller box
_LOOSE = 1.3  # times their stacked depth that pieces take, when they are poured in
_NARROWEST_LABEL = 10.0  # mm; a narrower side is left without words
_OUR_FAULT = "Try another thickness of paper, and please report this."

# The degrees by which each side's face is turned, so that it reads rightly on the closed box.
_TURNS: dict[Side, int] = {"front": 0, "back": 0, "left": 90, "right": -90, "top": 180, "bottom": 180}


def tuck_boxes(
    kit: Kit,
    key: str,
    spec: ContainerSpec,
    shares: Sequence[Share],
    labels: Sequence[str],
    made: Sizing | None,
) -> Component:
    """All are as large as the fullest needs."""
    sizing, block = _sized(key, spec, [share.contents for share in shares if share.contents], made)
    net, title = tuck_net(sizing.inside, spec.paper), kit.title_of(key)
    faults = folding_faults(net.shape, net.creases, spec.paper, block)
    problems = [Problem(kit.where(key), fault, _OUR_FAULT) for fault in faults]
    templates = []
    for share, words in zip(shares, labels, strict=True):
        cells = {"name": words, "picture": spec.picture, "colour": spec.colour or _as_colour(share.value)}
        artwork, faults_of_faces = _faces(kit, key, spec, net, cells | {"value": share.value})
        templates.append(Template(net.shape, artwork))
        problems += faults_of_faces
    documents, misfits = template_document(kit, key, templates)
    documents = tuple(replace(each, title=f"Tuck box for {title}") for each in documents)
    advice = "Share the pieces among more boxes with `count`, or use larger paper."
    size = (net.sides["front"].width + spec.paper, net.sides["front"].height + spec.paper)
    closed = Content(title, key, "other", size, net.sides["left"].width + spec.paper, len(shares))
    problems += [replace(misfit, remedy=advice) for misfit in misfits]
    return Component(
        key, title, documents=documents, contents=(closed,), sizing=sizing, problems=tuple(problems)
    )


def _sized(
    key: str, spec: ContainerSpec, shares: Sequence[Sequence[Content]], made: Sizing | None
) -> tuple[Sizing, Size]:
    """As they were `made` if that holds every share. With the block that the pieces may take."""
    most: Counter[Content] = Counter()
    for share in shares:
        most |= Counter({replace(content, count=0): content.count for content in share})
    contents = packed(most.items())
    if made and made.is_made_as("print", (spec.paper,)):
        room = (made.inside[0] - PLAY, made.inside[1] - PLAY, made.inside[2] - PLAY)
        holds = all(_fits(share, room) for share in shares)
        if holds or made.is_vouched_to_hold(contents):
            return replace(made, contents=contents, is_vouched_for=not holds), room
    blocks = list(map(_block, shares))
    block = (max(b[0] for b in blocks), max(b[1] for b in blocks), max(b[2] for b in blocks))
    width, height, depth = (max(side + PLAY, least) for side, least in zip(block, _SMALLEST, strict=True))
    return Sizing(key, "print", (spec.paper,), (width, height, depth), contents), block


def _fits(contents: Sequence[Content], room: Size) -> bool:
    width, height, depth = (side + EXACT for side in room)
    lie_flat = all(min(each.size) <= width and max(each.size) <= height for each in contents)
    return lie_flat and _depth(contents, width, height) <= depth


def _block(contents: Sequence[Content]) -> Size:
    """The width, height and depth that they take."""
    width, height = max(min(each.size) for each in contents), max(max(each.size) for each in contents)
    if all(content.kind != "card" for content in contents):
        # In the proportions of a box of playing cards.
        volume = _LOOSE * sum(math.prod(each.size) * each.stack(each.count) for each in contents)
        width, height = max(width, 1.3 * volume ** (1 / 3)), max(height, 1.8 * volume ** (1 / 3))
    return width, height, _depth(contents, width, height)


def _depth(contents: Sequence[Content], width: float, height: float) -> float:
    """Cards lie in one pile, and other pieces in layers by it."""
    depth = sum(each.stack(each.count) for each in contents if each.kind == "card")
    for each in (content for content in contents if content.kind != "card"):
        in_a_layer = (width // min(each.size)) * (height // max(each.size))
        depth += _LOOSE * each.stack(math.ceil(each.count / in_a_layer))
    return depth


def _as_colour(value: str) -> str:
    with suppress(BadValue):
        return parse_colour(value) or ""
    return ""


def _faces(
    kit: Kit, key: str, spec: ContainerSpec, net: Net, cells: Mapping[str, str]
) -> tuple[tuple[Item, ...], list[Problem]]:
    faces: list[Item] = []
    problems: list[Problem] = []
    for side, area in net.sides.items():
        across, up = (area.height, area.width) if _TURNS[side] % 180 else (area.width, area.height)
        own = {**cells, "side": side, **({"name": ""} if up < _NARROWEST_LABEL else {})}
        layout = spec.sides.get(side) or spec.layout or "tuck-box"
        chosen_by = f"sides.{side}" if side in spec.sides else "layout" if spec.layout else "picture"
        where = kit.where(f"{key}.{chosen_by}")
        upright = Bounds(-across / 2, -up / 2, across / 2, up / 2)
        face, faults = label_in(kit, upright, own, where=where, make="print", layout=layout)
        place = Transform.turn(_TURNS[side]).then(Transform.move(*area.centre))
        frame = path_of(rectangle(across, up).transformed(Transform.move(upright.left, upright.bottom)))
        faces.append(Group((face,), place, clip=frame))
        problems += faults
    words = label("glue inside the far side", 0, -1, 3.0, align="centre", colour=INK)
    on_tab = Group(tuple(words), Transform.turn(90).then(Transform.move(*net.tab.centre)))
    inside = Group(tuple(faces), clip=path_of(net.shape.outline))
    return (
        inside,
        on_tab,
        *(line for crease in net.creases for line in edged(dashes(*crease).path)),
    ), problems
