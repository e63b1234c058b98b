"""Puts a job of the last build on record, if it is the one that the maker saw, and takes that back.

Each gives the notice for the panel, or raises BadInput and leaves the record as it is.
"""

from pathlib import Path

from fabrication.problems import BadInput, Problem
from fabrication.workshop.logbook.changes import record_made, undo
from fabrication.workshop.logbook.files import open_logbook
from fabrication.workshop.logbook.names import job_called
from fabrication.workshop.preview.built import Built


def tick(spec: Path, name: str, built: Built, seen: str | None) -> str:
    """`seen` is the page's digest of the job: empty if it had none, and None if it does not say."""
    name = job_called(name, [*built.same, *built.differs]) or name
    digest = built.same.get(name) or built.differs.get(name)
    if seen and seen == digest:
        return _recorded(spec, name, digest)
    if seen or (seen == "" and name in built.same):
        cause = (
            "The page was out of date: the last build has other files than it showed. Nothing is recorded."
        )
        raise BadInput(Problem(name, cause, "Tick it again if what you made is what the page shows now."))
    if digest is None:
        raise not_built(name, built)
    if name in built.same:
        return _recorded(spec, name, digest)
    cause = (
        "The game or its settings have changed since the last build, whose file is not what the page shows."
    )
    remedy = f"If you made that file, record it before you build again: run `gamefab made {name}`."
    if name in built.recorded:
        remedy = "That file is on record already. Press Build to get this one, and make it."
    raise BadInput(Problem(name, cause, remedy))


def tick_as_built(spec: Path, name: str, digest: str) -> str:
    """For a job that the page has ceased to show."""
    notice = _recorded(spec, name, digest, "as the last build had it")
    return f"{notice} To take that back, run `gamefab made --undo`."


def untick(spec: Path, name: str) -> str:
    if [job.name for entry in open_logbook(spec).record.entries[-1:] for job in entry.jobs] != [name]:
        remedy = f"If it came out badly, run `gamefab made --spoiled {name}`."
        raise BadInput(Problem(name, "Only the latest tick can be taken back.", remedy))
    undo(spec)
    return f"{name} is off the record."


def not_built(name: str, built: Built) -> BadInput:
    remedy = "Press Build, and make them."
    if built.left_behind:
        remedy += f" If you made {', '.join(built.left_behind)} from the last build, record that first."
    return BadInput(Problem(name, "These files have not been built yet.", remedy))


def _recorded(spec: Path, name: str, digest: str, how: str = "as made") -> str:
    warnings = record_made(spec, [name], digests=[digest]).warnings
    return " ".join([f"{name} is on record {how}.", *(each.message for each in warnings)])
