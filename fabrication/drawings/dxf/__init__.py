"""Reads the model space of a DXF file, text or binary. No reference to another file is followed."""

import io
import logging
import re
from pathlib import Path
from typing import Any

from fabrication import limits
from fabrication.drawings.artwork import MILLIMETRES_IN, Artwork
from fabrication.drawings.dxf.blocks import refuse_endless_blocks
from fabrication.drawings.dxf.walker import Walker
from fabrication.problems import BadInput, Problem

_BINARY = b"AutoCAD Binary DXF"
_END = re.compile(rb"[\r\n]\s*0\s+EOF")
# By the value of $INSUNITS. The others, from miles to parsecs, are never meant.
_UNITS = {1: 25.4, 2: 304.8, 4: 1.0, 5: 10.0, 6: 1000.0, 9: 0.0254, 10: 914.4, 13: 0.001, 14: 100.0}
_HARMLESS = re.compile(
    r"ENDSEC|SECTION tag|outside section: \((?!0,)|style|line ?type|dictionary", re.IGNORECASE
)
_SAVE_AGAIN = "Export it again as DXF."

# What ezdxf logs would go to the terminal. What matters of it comes back as problems.
logging.getLogger("ezdxf").addHandler(logging.NullHandler())


def read_dxf(
    path: Path, *, units: str | None = None, force_units: bool = False, where: str | None = None
) -> Artwork:
    """`units` settles a scale that the file leaves open, or with `force_units` any scale. Raises BadInput."""
    document = _load(limits.read_bytes(path, limits.DRAWING_BYTES, where), path.name)
    refuse_endless_blocks(document, path.name)
    stated = _UNITS.get(document.header.get("$INSUNITS", 0))
    scale = MILLIMETRES_IN[units] if units and (force_units or not stated) else stated
    walker = Walker(document, path.name, scale or 1.0)
    return Artwork(
        path.name,
        tuple(walker.paths),
        tuple(walker.texts),
        tuple(walker.unread.values()),
        unknown_scale="" if scale else "does not state its units",
        unit_length=stated,
    )


def _load(data: bytes, name: str) -> Any:
    from ezdxf.document import Drawing
    from ezdxf.lldxf.tagger import binary_tags_loader

    if re.match(rb"AC10[0-9]{2}", data):
        raise BadInput(
            Problem(name, "This is a DWG file, which only AutoCAD's kin can read.", "Save it as DXF.")
        )
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        data = data.decode("utf-16", "replace").encode()
    if not data.startswith(_BINARY) and not _END.search(data):
        raise BadInput(Problem(name, "This is not a DXF file, or its end is missing.", _SAVE_AGAIN))
    try:
        if data.startswith(_BINARY):
            return Drawing.load(binary_tags_loader(data))
        # ezdxf would take a padded "LINE " for an unknown kind of entity.
        lines = data.removeprefix(b"\xef\xbb\xbf").lstrip().splitlines()
        return _load_text(b"\n".join(line.strip() for line in lines))
    except Exception as error:  # a damaged file makes ezdxf raise errors of every kind
        reason = " ".join(str(error).split()).rstrip(".")[:100] or "its structure is broken"
        raise BadInput(Problem(name, f"This DXF file is damaged: {reason}.", _SAVE_AGAIN)) from None


def _load_text(data: bytes) -> Any:
    """Some programs muddle the sections. That is mended, so long as no entity is changed or lost by it."""
    from ezdxf import DXFStructureError, read, recover
    from ezdxf.filemanagement import dxf_stream_info

    try:
        encoding = dxf_stream_info(io.StringIO(data.decode("latin-1"), newline=None)).encoding
        return read(io.StringIO(data.decode(encoding, "replace"), newline=None))
    except DXFStructureError:
        document, auditor = recover.read(io.BytesIO(data))
        if auditor.errors or not all(_HARMLESS.search(fix.message) for fix in auditor.fixes):
            raise
        return document
