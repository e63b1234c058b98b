"""PNG and JPEG files as PDF images. A JPEG goes in as it is, where it can."""

import warnings
import zlib
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from PIL import Image, UnidentifiedImageError
from reportlab.pdfbase.pdfdoc import PDFImageXObject

from fabrication import limits
from fabrication.problems import BadInput, Problem

_PALE_INK = 0.25  # of the full ink; enough to tell pictures apart
_JPEG_QUALITY = 95
_SPACES = {"L": "DeviceGray", "RGB": "DeviceRGB"}


@dataclass(frozen=True)
class PdfImage:
    size: tuple[int, int]
    mode: str
    filter: str
    data: bytes
    opacity: "PdfImage | None" = None

    def store(self, document: Any, name: str) -> Any:
        """Adds it to a ReportLab document. `drawImage` would decode it again at every use."""
        image = PDFImageXObject(name)
        image.width, image.height = self.size
        image.bitsPerComponent, image.colorSpace = 8, _SPACES[self.mode]
        image._filters, image.streamContent = (self.filter,), self.data
        if self.opacity:
            image.smask = self.opacity.store(document, f"{name}opacity")
        return document.Reference(image, document.getXObjectName(name))


def image_of(data: bytes, source: str, pale: bool) -> PdfImage:
    """With its pixels as they are stored. Raises BadInput if the file cannot be decoded."""
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            opened = Image.open(BytesIO(data), formats=("PNG", "JPEG"))
        if opened.width * opened.height > limits.PICTURE_PIXELS:
            raise ValueError(f"it has more than {limits.PICTURE_PIXELS:,} pixels")
        opened.load()
        is_jpeg = opened.format != "PNG"
        if is_jpeg and opened.mode in _SPACES and not pale:
            return PdfImage(opened.size, opened.mode, "DCTDecode", data)
        image: Image.Image = opened
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        reason = "it is no PNG or JPEG" if isinstance(error, UnidentifiedImageError) else error
        cause = f"The picture cannot be read: {reason}."
        raise BadInput(Problem(source, cause, "Save it again as PNG or JPEG.")) from None
    if image.mode.startswith("I"):
        # Pillow clips 16-bit grey to 8 bits, where it should scale it.
        image = image.convert("I").point(lambda level: level / 257).convert("L")
    opacity = None
    if image.has_transparency_data:
        image = image.convert("RGBA")
        opacity = _lossless(image.getchannel("A"))
    image = image.convert("L" if image.mode in ("1", "L") else "RGB")
    if pale:
        image = image.point(lambda level: round(255 - _PALE_INK * (255 - level)))
    if is_jpeg:
        image.save(written := BytesIO(), "JPEG", quality=_JPEG_QUALITY)
        return PdfImage(image.size, image.mode, "DCTDecode", written.getvalue())
    return _lossless(image, opacity)


def _lossless(image: Image.Image, opacity: PdfImage | None = None) -> PdfImage:
    return PdfImage(image.size, image.mode, "FlateDecode", zlib.compress(image.tobytes()), opacity)
