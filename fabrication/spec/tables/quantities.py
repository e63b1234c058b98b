"""How many of each row to make."""

import re
import unicodedata

from fabrication import limits
from fabrication.problems import BadValue

_WHOLE = re.compile(r"[x×+]?\s*([0-9]+)(?:[.,](0*))?\s*[x×]?")
_SCIENTIFIC = re.compile(r"[0-9](\.[0-9]{1,15})?[Ee]\+[0-9]{2}")  # as a spreadsheet formats it
_REMEDY = "Write a whole number, such as 2. An empty cell is 1, and 0 leaves the row out."


def parse_quantity(cell: str) -> int:
    """`2`, `2.0` or `2x`; 1 if the cell is empty."""
    if not cell:
        return 1
    if _SCIENTIFIC.fullmatch(cell) and float(cell).is_integer():
        cell = str(int(float(cell)))
    match = _WHOLE.fullmatch(cell[:100].lower()) or _WHOLE.fullmatch(_plain_digits(cell[:100]))
    if match is None:
        raise BadValue("is negative" if re.match(r"[-−]\s*\d", cell) else "is not a whole number", _REMEDY)
    count = int(match[1])
    if match[2] == "000" and 0 < count < 1000:
        raise BadValue("can be read in two ways", f"Write {count} or {count * 1000}.")
    if count > limits.CARDS:
        remedy = 'If this column is no quantity, name the one that is, or "none", as the quantity column.'
        raise BadValue(f"is over the limit of {limits.CARDS:,}", remedy)
    return count


def _plain_digits(cell: str) -> str:
    return "".join(str(unicodedata.decimal(character, character)) for character in cell)
