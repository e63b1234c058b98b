"""Measures what a DXF grows to when its blocks are inserted, before any is."""

from typing import Any

from fabrication import limits
from fabrication.problems import BadInput, Problem, quoted

_VERTICES_AN_ELEMENT = 10  # long polylines count too, or a few copies of a huge one would pass


def copies_of(insert: Any) -> tuple[int, int]:
    """The columns and rows of an insert. Without a spacing they would lie on one another."""
    dxf = insert.dxf
    return max(1, dxf.column_count if dxf.column_spacing else 1), max(
        1, dxf.row_count if dxf.row_spacing else 1
    )


def refuse_endless_blocks(document: Any, name: str) -> None:
    known: dict[str, tuple[float, int]] = {}

    def measure(block: Any, depth: int) -> tuple[float, int]:
        """The number of entities in it, and their levels."""
        if block.name not in known and depth <= limits.NESTING_DEPTH:
            count, levels = 0.0, 1
            for entity in block:
                count += max(1, _vertices(entity) / _VERTICES_AN_ELEMENT)
                inner = (
                    document.blocks.get(entity.dxf.get("name", "")) if entity.dxftype() == "INSERT" else None
                )
                if inner is not None:
                    (columns, rows), (size, below) = copies_of(entity), measure(inner, depth + 1)
                    count, levels = count + columns * rows * max(1, size), max(levels, below + 1)
            known[block.name] = count, levels
        count, levels = known.get(block.name, (1, 1))
        if depth + levels - 1 > limits.NESTING_DEPTH:
            cause = (
                f"The block {quoted(block.name)} holds itself, or blocks nest beyond the limit of "
                f"{limits.NESTING_DEPTH} levels."
            )
            raise BadInput(Problem(name, cause, "Explode the blocks and export it again."))
        if count > limits.DRAWING_ELEMENTS:
            cause = f"With its blocks, the drawing is over the limit of {limits.DRAWING_ELEMENTS:,} elements."
            raise BadInput(Problem(name, cause, "Draw each part once, and give the file a count."))
        return count, levels

    measure(document.modelspace(), 1)


def _vertices(entity: Any) -> int:
    match entity.dxftype():
        case "LWPOLYLINE" | "POLYLINE":
            return len(entity)
        case "SPLINE":
            return entity.control_point_count() + entity.fit_point_count()
        case "HATCH":
            return sum(
                len(getattr(path, "vertices", None) or getattr(path, "edges", ())) for path in entity.paths
            )
    return 1
