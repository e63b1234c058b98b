"""Kits and contents for the tests of stowage, trays and their solids."""

import random

from fabrication.box.options import box_options
from fabrication.box.sizes import largest_inside
from fabrication.components.component import Component, Solid
from fabrication.components.kinds import Designer, component_keys
from fabrication.planning.result import Plan
from fabrication.planning.storage import frame_of
from fabrication.spec.load import make_kit
from fabrication.stowage.contents import Content
from fabrication.stowage.stow import stow

USABLE_SHEET = (298.45, 298.45)


def kit_of(thickness=3.0, **tables):
    stock = {"plywood": {"size": "12 x 12 in", "thickness": f"{thickness} mm"}}
    return make_kit({"stock": stock, "box": {}, **tables}, {}, "test")


def components_in(kit):
    return list(map(Designer(kit).design, component_keys(kit)))


def contents_in(kit):
    return [content for component in components_in(kit) for content in component.contents]


def plan_of(kit, stowage=None, trays=(), copies=1):
    """A plan that makes these trays, and the kit's own components."""
    solids = tuple(Solid("tray", tray.name, (tray.name,), tray) for tray in trays)
    box = Component("box", "Box", solids=solids, stowage=stowage)
    components = (box, *components_in(kit))
    return Plan(kit, components=components, to_make=components, copies=copies)


def stowed(contents, dividers="wood", thickness=3.0, handy=True, **tables):
    kit = kit_of(thickness, **tables)
    frame = frame_of(kit, dividers, handy=handy)
    return stow(kit, [*contents, *contents_in(kit)], frame, largest_inside(box_options(kit), USABLE_SHEET))


def deck(name="Cards", count=52, size=(63.5, 88.9), thickness=0.3):
    return Content(name, f"cards.{name.lower()}", "card", size, thickness, count)


def tokens(name="Coins", count=30, side=20.0, thickness=3.0, component=None, round=True):
    return Content(
        name, component or f"tokens.{name.lower()}", "token", (side, side), thickness, count, round
    )


def chips(count=50):
    return Content("Chips", "bought.chips", "chip", (40.0, 40.0), 3.3, count, True)


def dice(count=10):
    return Content("Dice", "bought.dice", "die", (16.0, 16.0), 16.0, count)


def panels(size=(200.0, 140.0), count=4, thickness=3.0):
    return Content("Board", "boards.board", "panel", size, thickness, count)


def full_game(thickness=3.0):
    """A game that nearly fills the largest box that 12 inch sheets allow."""
    kinds = [
        tokens(f"Kind {at}", 12 if at < 4 else 6, 38.1, thickness, "tokens.herbs", False) for at in range(8)
    ]
    return [
        panels((278.0, 146.0), 4, thickness),
        deck("Recipes", 6, thickness=thickness),
        deck("Modifiers", 36, thickness=0.5),
        deck("Aids", 6, (88.9, 127.0), 0.5),
        deck(),
        Content("Rulebook", "rulebook", "booklet", (139.7, 215.9), 1.2, 1),
        Content("Bag", "bought.bag", "bag", (100.0, 70.0), 12.0, 1),
        chips(200),
        *kinds,
    ]


def random_game(seed):
    """Contents, a kind of divider, a thickness and the spec's tables."""
    dice_of = random.Random(seed)
    length, count = (lambda low, high: round(dice_of.uniform(low, high), 1)), dice_of.randint
    makers = [
        lambda name: deck(name, count(1, 160), (length(25, 90), length(40, 130)), length(0.3, 0.8)),
        lambda name: tokens(name, count(1, 90), length(8, 50), length(1, 6), round=dice_of.random() < 0.5),
        lambda name: tokens(name, count(1, 14), 30.0, component="tokens.kinds"),
        lambda name: Content(name, "bought.chips", "chip", (40.0, 40.0), 3.3, count(1, 160), True),
        lambda name: Content(name, "bought.dice", "die", (side := length(8, 25), side), side, count(1, 30)),
        lambda name: Content(name, "cups.cups", "cup", (70.0, 70.0), 55.0, count(1, 6), True, 16.0),
        lambda name: Content(
            name, "bought.thing", "other", (length(5, 90), length(5, 60)), length(2, 45), count(1, 5)
        ),
        lambda name: Content(
            name, "boards.map", "panel", (length(40, 270), length(40, 200)), 3.0, count(1, 4)
        ),
    ]
    contents = [dice_of.choice(makers)(f"Set {at}") for at in range(count(1, 7))]
    dividers = dice_of.choice(["wood", "wood", "trays", "trays", "none"])
    box = {"lid": dice_of.choice(["none", "lift-off", "slide"])}
    if dice_of.random() < 0.55:
        box["inside"] = f"{length(90, 270)} x {length(90, 270)} x {length(25, 130)} mm"
        if dividers == "wood" and dice_of.random() < 0.35:
            box |= {"columns": count(1, 3), "rows": count(1, 3)}
    trays = {
        "bed": dice_of.choice(["180 x 180 x 180 mm", "250 x 210 x 200 mm", "120 x 150 x 70 mm"]),
        "wall": dice_of.choice(["0.8 mm", "1.6 mm", "2.4 mm"]),
        "floor": dice_of.choice(["0.8 mm", "1.2 mm", "2 mm"]),
        "clearance": dice_of.choice(["0 mm", "0.4 mm", "1 mm"]),
        "stacking": dice_of.random() < 0.5,
        "labels": dice_of.random() < 0.7,
    }
    return contents, dividers, length(1.5, 6.5), {"box": box, "trays": trays}
