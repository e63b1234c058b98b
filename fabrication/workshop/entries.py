"""The three changes to a record: something was made, something was spoiled, and undo."""

from collections.abc import Sequence
from datetime import date
from pathlib import PureWindowsPath

from fabrication.planning.recut import unused_names
from fabrication.problems import BadInput, Problem, quoted, suggest
from fabrication.workshop.record import RECORD_NAME, good_pieces, plain
from fabrication.workshop.stored import Entry, LastBuild, Record, StoredPiece, StoredPrint, StoredSheet

_FILE_ENDINGS = (".svg", ".dxf", ".pdf", ".step", ".stl", ".3mf")
_MOST_LISTED = 6


def with_made(record: Record, build: LastBuild, names: Sequence[str]) -> Record:
    """Adds the named sheets and prints of a build, or all of them. Nothing is recorded twice."""
    known = [sheet.name for sheet in build.sheets] + [one.name for one in build.prints]
    wanted = {name: _as_known(name, known) for name in names}
    cause = "The last build has no sheet, deck or tray called {}."
    if unknown := [name for name, found in wanted.items() if found is None]:
        raise BadInput(
            *(Problem("made", cause.format(quoted(name)), suggest(name, known)) for name in unknown)
        )

    def is_new(made: StoredSheet | StoredPrint) -> bool:
        if not names:
            return not _is_recorded(record, made, again=False)
        return made.name in wanted.values() and not _is_recorded(record, made, again=True)

    sheets = _with_own_names(record, [sheet for sheet in build.sheets if is_new(sheet)])
    prints = tuple(filter(is_new, build.prints))
    return (
        _with_entry(record, Entry(date=_today(), sheets=sheets, prints=prints))
        if sheets or prints
        else record
    )


def with_spoiled(record: Record, names: Sequence[str]) -> Record:
    """Each name is a piece's id, the end of one, its name, or a whole sheet's or deck's."""
    left, spoiled = good_pieces(record), []
    problems: list[Problem] = []
    for name in names:
        try:
            for piece in _meant(record, left, name):
                left.remove(piece)
                spoiled.append(piece)
        except BadInput as bad:
            problems += bad.problems
    if problems:
        raise BadInput(*problems)
    return _with_entry(record, Entry(date=_today(), spoiled=tuple(spoiled)))


def without_last(record: Record) -> Record:
    if not record.entries:
        raise BadInput(Problem(RECORD_NAME, "Nothing is on record, so there is nothing to undo.", ""))
    return record.model_copy(update={"entries": record.entries[:-1]})


def _with_entry(record: Record, entry: Entry) -> Record:
    return record.model_copy(update={"entries": (*record.entries, entry)})


def _today() -> str:
    return date.today().isoformat()


def _as_known(name: str, known: Sequence[str]) -> str | None:
    """A sheet or a deck may also be named by its file, or by its table in the spec."""
    path = PureWindowsPath(name)
    forms = (name, path.stem if path.suffix.lower() in _FILE_ENDINGS else name.partition(".")[2])
    return next((one for form in forms for one in known if one.casefold() == form.casefold()), None)


def _is_recorded(record: Record, made: StoredSheet | StoredPrint, *, again: bool) -> bool:
    """With `again`, a job that has had a piece spoiled since it was recorded may have been run once more."""
    pieces = {plain(piece) for piece in made.pieces}
    for entry in reversed(record.entries):
        if again and pieces.intersection(entry.spoiled):
            return False
        if any(made.job == other.job for other in entry.jobs):
            return True
    return False


def _with_own_names(record: Record, sheets: Sequence[StoredSheet]) -> tuple[StoredSheet, ...]:
    """A fresh sheet cannot share the name of one that was cut before."""
    recorded = [sheet.name for entry in record.entries for sheet in entry.sheets]
    taken, named = [*recorded, *(sheet.name for sheet in sheets)], []
    for sheet in sheets:
        if sheet.put_back and sheet.name not in recorded:
            cause = f"The last build cuts from what is left of {sheet.name}, which is no longer on record."
            raise BadInput(Problem(RECORD_NAME, cause, "Run `gamefab build --changed` again."))
        if not sheet.put_back and sheet.name in recorded:
            taken.append(next(unused_names(sheet.stock, taken)))
            sheet = sheet.model_copy(update={"name": taken[-1]})
        named.append(sheet)
    return tuple(named)


def _meant(record: Record, left: Sequence[StoredPiece], name: str) -> list[StoredPiece]:
    word = name.casefold()
    newest = {piece.id: piece for piece in left}
    wholes = [made for entry in record.entries for made in entry.jobs]
    if name in newest:
        return [newest[name]]
    whole = _as_known(name, [made.name for made in wholes])
    on_it = {plain(piece) for made in wholes if made.name == whole for piece in made.pieces}
    if found := [piece for piece in newest.values() if piece in on_it]:
        return found
    found = [piece for piece in newest.values() if piece.id.casefold().endswith(f"/{word}")]
    found = found or [piece for piece in newest.values() if piece.name.casefold() == word]
    if len({piece.fingerprint for piece in found}) == 1:
        return found[-1:]
    if found:
        ids = ", ".join(piece.id for piece in found[:_MOST_LISTED])
        raise BadInput(
            Problem("--spoiled", f"{quoted(name)} names pieces that differ.", f"Give an id, such as: {ids}.")
        )
    cause = f"{quoted(name)} is not a piece that is on record as made and whole."
    raise BadInput(Problem("--spoiled", cause, suggest(name, newest, _MOST_LISTED)))
