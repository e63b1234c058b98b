"""The keys that every element of a layout takes. docs/layout-keys.md gives their meanings."""

from fabrication.faces.gradients import DIRECTIONS
from fabrication.faces.layout.values import Key

INK = "#1E1B18"
ALIGN = Key(("left", "centre", "right"), "centre")
VALIGN = Key(("top", "middle", "bottom"), "middle")
# How much of the spare room lies before a thing.
BEFORE = {"left": 0.0, "top": 0.0, "start": 0.0, "centre": 0.5, "middle": 0.5} | dict.fromkeys(
    ("right", "bottom", "end"), 1.0
)
SHAPES = (
    *("rectangle", "circle", "ellipse", "diamond", "polygon", "star"),
    *("rays", "banner", "arch", "plaque", "line", "piece"),
)

# These shape the layout itself, and so cannot depend on a row.
STRUCTURE = ("kind", "style", "box", "part")

COMMON = {
    "if": Key("condition"),
    "only": Key(("print", "laser")),
    "fields": Key("text", form="map"),
    "within": Key(("part", "piece", "safe"), "part"),
    "clearance": Key("length", "0"),
    "inset": Key("length", form="list"),
    "left": Key("across"),
    "right": Key("across"),
    "top": Key("down"),
    "bottom": Key("down"),
    "width": Key("across"),
    "height": Key("down"),
    "x": Key("across"),
    "y": Key("down"),
    "rotate": Key("number", "0"),
    "shape": Key(SHAPES, "rectangle"),
    "fill": Key("colour", "none"),
    "stroke": Key("colour", "none"),
    "fade": Key("colour", "none", "list"),
    "colour_fade": Key("colour", "none", "list"),
    "fade_to": Key(tuple(DIRECTIONS), "bottom"),
    "line": Key("length", "0.3"),
    "dash": Key("length", "0"),
    "radius": Key("length", "0"),
    "points": Key("count", "6"),
    "inner": Key("number", "0.5"),
    "engrave": Key(("auto", "solid", "outline", "bare", "none"), "auto"),
    "padding": Key("length", "0", "list"),
    "clip": Key("flag", "false"),
    "stack": Key(("down", "across")),
    "spacing": Key("length", "0"),
    "share": Key("number"),
    "holds": Key("text"),
    "cut": Key(("none", "through", "top", "deep"), "none"),
    "notch": Key(("none", "left", "right", "top", "bottom"), "none"),
    "play": Key("length", "0.3 mm"),
}
REPEATS = {
    "times": Key("count"),
    "each": Key("text", form="list"),
    "separator": Key("text", ";"),
    "rows": Key("text"),
    "pattern": Key("text"),
    "where": Key("condition"),
    "as": Key("text", "item"),
    "arrange": Key(("across", "down", "grid", "ring", "free"), "across"),
    "columns": Key("count"),
    "gap": Key("length", "0"),
    "item_width": Key("across"),
    "item_height": Key("down"),
    "justify": Key(("start", "centre", "end"), "centre"),
}
