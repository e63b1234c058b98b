"""The note that a build leaves beside its spec, so that `gamefab made` knows what was in it.

The note and the results lie in different folders, so no one rename can change both. A build therefore
notes first what will hold once its files are in place. If it is killed, their folder tells whether they are.
"""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from fabrication.planning.holders import called, is_piece_of, unlike_the_made
from fabrication.planning.result import Plan
from fabrication.problems import BadInput, Problem, counted
from fabrication.spec.starters import is_starter
from fabrication.stowage.naming import listing
from fabrication.workshop.atomic import locked, write_file
from fabrication.workshop.ledger import Ledger
from fabrication.workshop.logbook import format_1
from fabrication.workshop.logbook.batches import filled
from fabrication.workshop.logbook.entries import is_recorded
from fabrication.workshop.logbook.files import FORMAT_1_NOTE, HIDDEN, is_same_spec, open_logbook
from fabrication.workshop.logbook.reading import read_stored
from fabrication.workshop.logbook.replay import stored_sheet
from fabrication.workshop.logbook.stored import Batch, Cut, Note, Pending, Print, StoredPart, stored_bytes
from fabrication.workshop.staging import settled_ledger

_ENDING = ".build.json"
_REMEDY = "Run `gamefab build`, make what it writes, and then record it."


class BuildNote:
    """The witness of one build.

    `rests_on` is the number of the record's entries that a recut allowed for, and None for a whole build.
    """

    def __init__(self, plan: Plan, kinds: Collection[str], rests_on: int | None) -> None:
        self._plan, self._kinds, self._rests_on = plan, kinds, rests_on
        self._spec = None if plan.kit.path is None or is_starter(plan.kit.path) else plan.kit.path
        self._note: Note | None = None

    def before(self, folder: Path, files: Ledger) -> list[Problem]:
        spec, place = self._spec, str(folder.resolve())
        if spec is None:
            return []
        with_files = {written.owner for written in files.values()}
        empty = [Batch(kind=kind, folder=place, rests_on=self._rests_on) for kind in self._kinds]
        new = [filled(batch, self._plan) if batch.kind in with_files else batch for batch in empty]
        try:
            with locked(spec.parent / HIDDEN):
                earlier: Sequence[Batch] = ()
                with suppress(BadInput):
                    note = _note_of(spec)
                    earlier = _batches(note) if note and is_same_spec(spec, note.spec) else ()
                left = [self._compared(batch, spec) for batch in earlier if self._leaves(batch, place)]
                pending = Pending(
                    folder=place,
                    files={name: written.sha256 for name, written in files.items()},
                    batches=(*left, *new),
                )
                self._note = Note(format=2, spec=spec.name, batches=tuple(earlier), pending=pending)
                write_file(_path(spec), stored_bytes(self._note))
        except BadInput as bad:
            self._note = None
            for stale in (_path(spec), spec.parent / FORMAT_1_NOTE):
                with suppress(OSError):
                    stale.unlink()
            cause = f"`gamefab made` cannot record this build. {bad.problems[0].cause}"
            return [Problem(bad.problems[0].where, cause, bad.problems[0].remedy, "warning")]
        warnings = [_outdated(batch) for batch in left if batch.is_outdated]
        return warnings if self._plan.is_recut else [*warnings, *_ignores_the_record(spec, self._plan, new)]

    def after(self) -> None:
        """Should this fail, the pending note says the same."""
        spec, note = self._spec, self._note
        if spec and note and note.pending:
            with suppress(BadInput, OSError), locked(spec.parent / HIDDEN):
                if _path(spec).read_bytes() == stored_bytes(note):
                    settled = Note(format=2, spec=spec.name, batches=note.pending.batches)
                    write_file(_path(spec), stored_bytes(settled))

    def _leaves(self, batch: Batch, folder: str) -> bool:
        """Whether an earlier batch stays: it is of another kind, and has the same folder or record."""
        return batch.kind not in self._kinds and (batch.folder == folder or batch.rests_on == self._rests_on)

    def _compared(self, batch: Batch, spec: Path) -> Batch:
        """It is outdated unless it holds what this plan would write, but for jobs that are recorded."""
        wanted, is_outdated = _contents(filled(batch, self._plan).jobs), False
        if _contents(batch.jobs) != wanted:
            with suppress(BadInput):
                record = open_logbook(spec).record
                is_outdated = _contents(job for job in batch.jobs if not is_recorded(record, job)) != wanted
        return batch.model_copy(update={"is_outdated": is_outdated and bool(batch.jobs)})


def _contents(jobs: Iterable[Cut | Print]) -> dict[str, list[tuple[str, object]]]:
    """The pieces of each, and where they lie on a sheet."""
    return {
        job.name: sorted(
            (piece.fingerprint, piece.outline if isinstance(piece, StoredPart) else ())
            for piece in job.pieces
        )
        for job in jobs
    }


def _outdated(batch: Batch) -> Problem:
    names = ", ".join(job.name for job in batch.jobs)
    cause = f"The {batch.kind} files of {names} are from an earlier build, and are not what this one plans."
    remedy = f"Before you make them, build with --only {batch.kind} too."
    return Problem(str(Path(batch.folder, batch.kind)), cause, remedy, "warning")


def read_last_build(spec: Path) -> tuple[Batch, ...]:
    """The latest of each kind of file. Raises BadInput if there is none, or if its files are in doubt."""
    note = _note_of(spec)
    if note is None:
        raise BadInput(Problem(spec.name, "This kit has not been built yet.", _REMEDY))
    return _batches(note)


def _batches(note: Note) -> tuple[Batch, ...]:
    batches = note.batches
    if pending := note.pending:
        ledger = settled_ledger(Path(pending.folder))
        if ledger is None:
            cause = "The last build was stopped part way, so it is not known which files you have."
            raise BadInput(Problem(note.spec, cause, _REMEDY))
        if all(name in ledger and ledger[name].sha256 == sha for name, sha in pending.files.items()):
            batches = pending.batches
    if not batches:
        raise BadInput(Problem(note.spec, "No build of this kit has finished yet.", _REMEDY))
    return batches


def _path(spec: Path) -> Path:
    return spec.parent / HIDDEN / f"{spec.name}{_ENDING}"


def _note_of(spec: Path) -> Note | None:
    """Its own, or else that of a spec that is gone, which may have been renamed."""
    folder = spec.parent
    others = sorted((folder / HIDDEN).glob(f"*{_ENDING}"))
    orphans = [path for path in others if not (folder / path.name.removesuffix(_ENDING)).exists()]
    for path in filter(
        Path.exists, [_path(spec), *(orphans if len(orphans) == 1 else ()), folder / FORMAT_1_NOTE]
    ):
        note = read_stored(path, Note, format_1.Note, _REMEDY)
        if path == _path(spec) or is_same_spec(spec, note.spec) or not (folder / note.spec).exists():
            if isinstance(note, Note):
                return note
            opened = {sheet.name: stored_sheet(sheet) for sheet in open_logbook(spec).made.sheets}
            return format_1.upgraded_note(note, opened)
    return None


def _ignores_the_record(spec: Path, plan: Plan, batches: Sequence[Batch]) -> list[Problem]:
    """A whole build sizes the box afresh, and takes every sheet and offcut to be whole."""
    try:
        logbook = open_logbook(spec)
    except BadInput:
        return []
    made = logbook.made
    if not logbook.record.entries and any(batch.cuts for batch in batches):
        return list(made.problems)
    jobs = [job for batch in batches for job in batch.jobs if not is_recorded(logbook.record, job)]
    ids, warnings = [piece.id for job in jobs for piece in job.pieces], []
    if keys := [key for key in unlike_the_made(plan, made) if any(is_piece_of(each, key) for each in ids)]:
        cause = (
            "These files will not fit the parts that you have made: "
            f"they have another design for {listing(list(map(called, keys)))}."
        )
        remedy = "To keep those parts and make what goes with them, run `gamefab build --changed`."
        warnings.append(Problem(logbook.path.name, cause, remedy, "warning"))
    opened = [sheet for sheet in made.sheets if not sheet.set_aside]
    if opened and any(isinstance(job, Cut) for job in jobs):
        cause = (
            f"The record has {counted(len(opened), 'opened sheet')}, and these files ignore that: "
            "they are the whole kit, laid out on sheets and offcuts with no holes."
        )
        remedy = "To cut only what is new, around the old holes, run `gamefab build --changed`."
        warnings.append(Problem(logbook.path.name, cause, remedy, "warning"))
    return warnings
