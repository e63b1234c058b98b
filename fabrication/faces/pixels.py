"""PNG and JPEG pictures as pixels, and as the regions that are dark."""

from pathlib import Path

import numpy as np
import shapely
from PIL import Image

_TRACED_SIDE = 700  # pixels; on a card that is finer than the beam
_SPECK = 2.0  # square pixels


def open_picture(file: Path, longest_side: int) -> Image.Image:
    """As RGBA, with its pixels as they are stored: the layout has already turned it upright."""
    with Image.open(file) as stored:
        stored.draft(None, (longest_side, longest_side))
        deep = stored.mode.startswith("I")
        image = (Image.fromarray((np.asarray(stored) >> 8).astype(np.uint8)) if deep else stored).convert(
            "RGBA"
        )
    image.thumbnail((longest_side, longest_side))
    image.info.clear()
    return image


def dark_regions(file: Path) -> shapely.Geometry:
    """Where the picture is darker than the middle of its range, in a unit square."""
    from contourpy import FillType, contour_generator

    image = open_picture(file, _TRACED_SIDE)
    grey = np.asarray(
        Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("L"), float
    )
    low, high = grey.min(), grey.max()
    level = (low + high) / 2 if high - low > 64 else 127.5
    tracer = contour_generator(z=np.pad(grey[::-1], 1, constant_values=255), fill_type=FillType.OuterOffset)
    regions = []
    for points, offsets in zip(*tracer.filled(-1, level), strict=True):
        outline, *holes = np.split(points - 0.5, offsets[1:-1])
        region = shapely.Polygon(outline, [hole for hole in holes if shapely.Polygon(hole).area > _SPECK])
        if region.area > _SPECK:
            regions.append(shapely.make_valid(region.simplify(0.25), method="structure"))
    return shapely.transform(shapely.union_all(regions), lambda points: points / image.size)
