"""CSV and TSV in any usual encoding, separator and line ending."""

import codecs
import re
from collections.abc import Collection, Iterator
from itertools import islice

from fabrication.problems import BadInput, Problem
from fabrication.spec.tables.grid import Grid, Line, check_cell_count, line_of
from fabrication.spec.tables.headers import HEADER_SEARCH, find_header, known_headers

SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars"}
_NO_SEPARATOR = "\0"
_SAMPLE = 200_000  # characters that decide the separator
_SAVE_AS = 'Save it as "CSV UTF-8" or as xlsx.'
# UTF-32 comes first because its mark begins like that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
    (codecs.BOM_UTF8, "UTF-8"),
)


def read_delimited(data: bytes, source: str, named: Collection[str]) -> Grid:
    text, encoding = decode(data, source)
    # A table copied from a chat or a README comes inside a code fence.
    if fenced := re.fullmatch(r"\s*```\w*(\n.*\n)```\s*", text, re.DOTALL):
        text = fenced[1]
    if declared := re.match(r'"?sep=(.)"?[,;\t ]*(?=\n|\Z)', text, re.IGNORECASE):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _find_separator(text[:_SAMPLE], source, named)
    unclosed: list[int] = []
    lines = list(_lines(text, separator, source, unclosed))
    if unclosed:
        cause = 'A cell opens with a quote (") that is never closed.'
        remedy = 'Close it. Inside a quoted cell, write a quote twice ("").'
        raise BadInput(*(Problem(f"{source}:{number}", cause, remedy) for number in unclosed[:100]))
    between = "one column" if separator == _NO_SEPARATOR else SEPARATORS.get(separator, repr(separator))
    return Grid(lines, f"{encoding}, {between}")


def decode(data: bytes, source: str, save_as: str = _SAVE_AS) -> tuple[str, str]:
    """A text file's text, with `\\n` for every line ending, and the name of its encoding."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked(data)
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        cause = f"The file looks like {encoding}, but this line has a byte that is no letter in it."
        raise BadInput(Problem(f"{source}:{line}", cause, "Save it again as UTF-8.")) from None
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text:
        raise BadInput(
            Problem(source, "This is not text, nor a kind of file that can be read here.", save_as)
        )
    return re.sub(r"\r\r\n|\r\n?", "\n", text), encoding


def _unmarked(data: bytes) -> str:
    even, odd = data[0:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > 4 * min(even, odd) + 1:
        return "UTF-16BE" if even > odd else "UTF-16LE"
    # Accents in Windows-1252 are almost never valid UTF-8, so more good than bad means damaged UTF-8.
    text = data.decode("utf-8", "replace")
    bad = text.count("\ufffd") - data.count("\ufffd".encode())
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    return "Windows-1252" if bad > good else "UTF-8"


def _find_separator(sample: str, source: str, named: Collection[str]) -> str:
    """The separator that shows the most known headers, and then the most rows that fit under them."""

    def merit(separator: str) -> tuple[int, bool, float, int]:
        lines = list(islice(_lines(sample, separator, source, []), 2 * HEADER_SEARCH))
        if not lines:
            return 0, False, 0.0, 0
        header, *body = lines[find_header(lines, named) :]
        width = len(header.cells)
        fitting = sum(1 if len(line.cells) == width else 0.5 * (1 < len(line.cells) < width) for line in body)
        splits = width > 1 and header.number <= lines[0].number + HEADER_SEARCH
        lost = len(lines) - len(body) - 1
        return known_headers(header, named), splits and (fitting >= lost or not lost), fitting, width

    return max([_NO_SEPARATOR, *(separator for separator in SEPARATORS if separator in sample)], key=merit)


def _lines(text: str, separator: str, source: str, unclosed: list[int]) -> Iterator[Line]:
    """The csv module would drop the quotes of `"Run," she said`, or refuse it; here it stays as typed."""
    mark = re.escape(separator)
    pad = "" if separator == " " else " *+"
    field = re.compile(rf'(?:{pad}"((?:[^"]++|"")*+)"{pad}|([^{mark}\n]*+))({mark}|\n|\Z)')
    number = first = 1
    cells: list[str] = []
    for count, match in enumerate(field.finditer(text), 1):
        inside, bare, end = match.groups()
        if inside is not None:
            cells.append(inside.replace('""', '"'))
            number += inside.count("\n")
        else:
            cells.append(bare)
            if bare.lstrip().startswith('"') and bare.count('"') == 1:
                unclosed.append(number)
        check_cell_count(count, source)
        if end != separator:
            if (line := line_of(first, cells)).cells:
                yield line
            number = first = number + 1
            cells = []
