"""What a maker can tell the record of a spec. Each raises BadInput, and then the record is unchanged.

`overrides` and `copies` are those of the build, for the changes that compare the record with the design.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from fabrication.planning.keeping import in_short
from fabrication.planning.plan import plan
from fabrication.planning.result import Plan
from fabrication.problems import BadInput, Problem
from fabrication.record.tally import Tally
from fabrication.spec.load import load_kit
from fabrication.stowage.naming import listing
from fabrication.workshop.logbook.batches import digest_of
from fabrication.workshop.logbook.entries import with_kept, with_made, with_sheets, with_spoiled, without_last
from fabrication.workshop.logbook.files import Change, change_record, open_logbook
from fabrication.workshop.logbook.last_build import read_last_build
from fabrication.workshop.logbook.replay import made_from
from fabrication.workshop.logbook.stored import Batch, Entry, Record


def record_made(spec: Path, names: Sequence[str] = (), *, digests: Collection[str] = ()) -> Change:
    """The named sheets and prints of the last build were made, or with no names all of them.

    It is refused unless that build has a job for each of the `digests`.
    """
    batches: list[Batch] = []

    def recorded(record: Record) -> Record:
        batches.extend(read_last_build(spec))
        if digests and set(digests) - {digest_of(job) for batch in batches for job in batch.jobs}:
            cause = "Another build has replaced this file. Nothing is recorded."
            raise BadInput(Problem(", ".join(names), cause, "Look at what that build holds."))
        return with_made(record, batches, names, open_logbook(spec).made.other_names)

    change = change_record(spec, recorded)
    if change.after == change.before:
        return change
    return change._replace(warnings=(*change.warnings, *_surprises(batches, change.after.entries[-1])))


def _surprises(batches: Sequence[Batch], entry: Entry) -> Iterator[Problem]:
    """Where what was recorded is not what the latest build listed."""
    recorded = {job.job: job.name for job in entry.jobs}
    undo = "If you did not make that, run `gamefab made --undo`."
    for batch in batches:
        jobs = [job for job in batch.jobs if job.job in recorded]
        if jobs and batch.is_outdated:
            cause = (
                f"What is recorded for {', '.join(job.name for job in jobs)} is in the {batch.kind} files of "
                "an earlier build. The design had changed by the latest one, which left them as they were."
            )
            yield Problem("made", cause, undo, "warning")
        for job in jobs:
            if (name := recorded[job.job]) != job.name:
                cause = (
                    f"The file {job.name} is recorded as {name}: a sheet that was cut before has its name."
                )
                yield Problem("made", cause, f"Write {name} on the new sheet. {undo}", "warning")


def spoil(spec: Path, names: Sequence[str], overrides: Sequence[str] = (), copies: int = 1) -> Change:
    """The named pieces, sheets or decks are to be made again."""

    def tally(record: Record) -> Tally | None:
        try:
            return _recut(spec, record, overrides, copies).tally
        except BadInput:  # a spec that is being edited does not stand in the way
            return None

    return change_record(spec, lambda record: with_spoiled(record, names, lambda: tally(record)))


def keep(spec: Path, names: Sequence[str], overrides: Sequence[str] = (), copies: int = 1) -> Change:
    """The pieces that were made will do for the named ones, as those are designed today."""
    doubts: list[str] = []

    def kept(record: Record) -> Record:
        after, recut = with_kept(record, names, lambda each: _recut(spec, each, overrides, copies))
        if after != record:
            doubts.extend(_doubts(after.entries[-1], recut))
        return after

    change, remedy = change_record(spec, kept), "To take this back, run `gamefab made --undo`."
    warnings = (Problem("--keep", cause, remedy, "warning") for cause in doubts)
    return change._replace(warnings=(*change.warnings, *warnings))


def _doubts(entry: Entry, recut: Plan) -> Iterator[str]:
    assert recut.tally
    for sizing in entry.sizings:
        yield f"By gamefab's measure, what you made of {sizing.component} is too small for its pieces."
    parts = {cut.part.id for cut in recut.parts} - {piece.id for piece in recut.tally.restyled}
    if reshaped := in_short(each.design.id for each in entry.kept if each.design.id in parts):
        yield f"More than the artwork may have changed on {listing(reshaped)}, so what you made may not fit."


def identify_sheets(spec: Path, stocks: Mapping[str, str], overrides: Sequence[str] = ()) -> Change:
    """Each opened sheet is of that stock of the spec, or is `gone`, or is of some `other` material."""
    kit = load_kit(spec, overrides)
    return change_record(spec, lambda record: with_sheets(record, stocks, kit))


def undo(spec: Path) -> Change:
    return change_record(spec, without_last)


def _recut(spec: Path, record: Record, overrides: Sequence[str], copies: int) -> Plan:
    return plan(load_kit(spec, overrides), copies=copies, made=made_from(record), quick=True)
