"""The zipped XML that a workbook is, read as a stream and within limits."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from typing import Literal, NamedTuple
from xml.parsers import expat

from fabrication import limits
from fabrication.problems import BadInput, Problem

_CHUNK = 1 << 16
_ELEMENTS = 3 * limits.TABLE_CELLS  # a cell is an element, a value and perhaps a formula
SAVE_AGAIN = "Open it in a spreadsheet program, and save it again as xlsx, ods or CSV."


class Event(NamedTuple):
    """`name` is an element's, without its prefix, or else the text."""

    kind: Literal["start", "end", "text"]
    name: str
    attributes: dict[str, str]


class Package:
    def __init__(self, data: bytes, source: str) -> None:
        self.source = source
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, ValueError, NotImplementedError, OverflowError) as error:
            raise self.damaged(error) from None
        self._members = {info.filename.replace("\\", "/").lower(): info for info in self._zip.infolist()}
        # zipfile never gives more than a member's stated size, so a false size cannot get past this.
        self._room = limits.UNZIPPED_BYTES
        self._check_size(sum(info.file_size for name, info in self._members.items() if name.endswith(".xml")))

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._members

    def damaged(self, reason: object) -> BadInput:
        return BadInput(Problem(self.source, f"The workbook is damaged ({str(reason)[:100]}).", SAVE_AGAIN))

    def starts(self, member: str, element: str) -> Iterator[dict[str, str]]:
        """The attributes of each such element."""
        return (given for kind, name, given in self.events(member) if kind == "start" and name == element)

    def events(self, member: str) -> Iterator[Event]:
        if member not in self:
            raise self.damaged(f"{member} is missing")
        info = self._members[member.lower()]
        self._check_size(info.file_size)
        self._room -= info.file_size
        pending: list[Event] = []
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._refuse_entities
        parser.StartElementHandler = lambda name, given: pending.append(
            Event("start", _local(name), {_local(key): value for key, value in given.items()})
        )
        parser.EndElementHandler = lambda name: pending.append(Event("end", _local(name), {}))
        parser.CharacterDataHandler = lambda text: pending.append(Event("text", text, {}))
        try:
            if info.file_size > 4 * _ELEMENTS:
                self._check_elements(info)
            with self._zip.open(info) as stream:
                while chunk := stream.read(_CHUNK):
                    parser.Parse(chunk)
                    yield from pending
                    pending.clear()
            parser.Parse(b"", True)
            yield from pending
        except (expat.ExpatError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
            raise self.damaged(error) from None

    def _check_size(self, size: int) -> None:
        if size > self._room:
            cause = f"The workbook unpacks to more than the limit of {limits.UNZIPPED_BYTES // 10**6} MB."
            raise BadInput(Problem(self.source, cause, "Copy the table into a new workbook."))

    def _check_elements(self, info: zipfile.ZipInfo) -> None:
        """Counting is a hundred times as quick as parsing."""
        with self._zip.open(info) as stream:
            chunks = iter(lambda: stream.read(16 * _CHUNK), b"")
            if sum(chunk.count(b"<") - chunk.count(b"</") for chunk in chunks) > _ELEMENTS:
                cause = f"The workbook holds more than the limit of {limits.TABLE_CELLS:,} cells."
                raise BadInput(Problem(self.source, cause, "Copy the table into a new workbook."))

    def _refuse_entities(self, *_: object) -> None:
        cause = "The workbook's XML has a DOCTYPE, whose entities could expand without limit."
        raise BadInput(Problem(self.source, cause, SAVE_AGAIN))


def _local(name: str) -> str:
    return name.rpartition(":")[2]
