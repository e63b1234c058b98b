"""What the colours of a Boxes.py drawing mean, and what in it is not a part."""

import re
from dataclasses import replace

from fabrication.drawings.artwork import Artwork, LiveText, Painted
from fabrication.geometry import Bounds
from fabrication.problems import Problem

_LAYERS = {
    "#000000": "cut",
    "#0000FF": "cut",
    "#00FF00": "score",
    "#00FFFF": "score",
    "#FF0000": "annotations",
}
_REFERENCE = re.compile(r"([0-9]+(?:\.[0-9]+)?) ?mm(, burn:.*)?")
_REFERENCE_HEIGHT = 10.0  # mm


def with_layers(artwork: Artwork) -> Artwork:
    """Black outlines and blue holes are cut, green is etched and red is a note, as is the reference bar."""
    labels = {text: float(match[1]) for text in artwork.texts if (match := _REFERENCE.fullmatch(text.text))}
    paths = [path for path in artwork.paths if not any(_is_bar(path, *label) for label in labels.items())]
    bars = []
    if len(paths) < len(artwork.paths):
        cause = "The reference bar of Boxes.py is left out."
        bars.append(Problem(artwork.source, cause, "Set its `reference` to 0 to have none.", "warning"))
    return replace(
        artwork,
        paths=tuple(
            replace(path, layers=(*path.layers, _LAYERS.get(path.stroke or "", ""))) for path in paths
        ),
        texts=tuple(
            replace(text, layers=(_LAYERS.get(text.colour or "", ""),))
            for text in artwork.texts
            if not (bars and text in labels)
        ),
        unread=(*artwork.unread, *bars),
    )


def _is_bar(painted: Painted, label: LiveText, length: float) -> bool:
    bounds = Bounds.around(point for _, points in painted.path for point in points)
    sized = abs(bounds.width - length) < 0.5 and abs(bounds.height - _REFERENCE_HEIGHT) < 0.5
    return sized and abs(label.at[1] - bounds.centre[1]) < _REFERENCE_HEIGHT
