"""How the jobs of the page compare with those of the last build, whichever command made that."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from fabrication.planning.result import Plan
from fabrication.problems import BadInput
from fabrication.report.jobs import jobs_of
from fabrication.report.machine_settings import kinds_with_other_settings
from fabrication.workshop.logbook.batches import digest_of, filled
from fabrication.workshop.logbook.entries import is_recorded
from fabrication.workshop.logbook.files import open_logbook
from fabrication.workshop.logbook.last_build import read_last_build
from fabrication.workshop.logbook.stored import Batch
from fabrication.workshop.results import KINDS, REPORT
from fabrication.workshop.staging import settled_ledger


@dataclass(frozen=True)
class Built:
    """The jobs of the last build by name, each with its digest: the page has the `same`, or it `differs`.

    `recorded` names those that are on record. `links` has the files of each job that is the same,
    under the name of the one to open, and `files` says where they are.
    """

    same: Mapping[str, str] = field(default_factory=dict)
    differs: Mapping[str, str] = field(default_factory=dict)
    recorded: frozenset[str] = frozenset()
    links: Mapping[str, Sequence[str]] = field(default_factory=dict)
    files: Mapping[str, Path] = field(default_factory=dict)

    @property
    def left_behind(self) -> dict[str, str]:
        """Those that no tick can record, and that the next build would replace."""
        return {name: digest for name, digest in self.differs.items() if name not in self.recorded}


class Shown:
    """The plan that the page shows. Its digests are worked out once, and only if there is a build."""

    def __init__(self, plan: Plan, spec: Path) -> None:
        self.plan, self.spec = plan, spec

    @cached_property
    def _digests(self) -> set[str]:
        batches = (filled(Batch(kind=kind, folder="", rests_on=None), self.plan) for kind in KINDS)
        return {digest_of(job) for batch in batches for job in batch.jobs}

    def beside_last_build(self) -> Built:
        try:
            batches, record = read_last_build(self.spec), open_logbook(self.spec).record
        except BadInput:
            return Built()
        jobs = [job for batch in batches for job in batch.jobs]
        digests = {job.name: digest_of(job) for job in jobs}
        same = {name: digest for name, digest in digests.items() if digest in self._digests}
        written = dict(file for batch in batches for file in _good_files(batch, self.plan))
        links = {
            job.file: [job.file, *job.others]
            for job in jobs_of(self.plan, list(written))
            if (job.name or job.back_of) in same and job.file in written
        }
        return Built(
            same=same,
            differs={name: digest for name, digest in digests.items() if name not in same},
            recorded=frozenset(job.name for job in jobs if is_recorded(record, job, since_spoiled=True)),
            links=links,
            files={name: written[name] for names in links.values() for name in names if name in written},
        )


def _good_files(batch: Batch, plan: Plan) -> Iterator[tuple[str, Path]]:
    """Those that are still there, unless they are for another laser or other paper."""
    folder = Path(batch.folder)
    if batch.kind in kinds_with_other_settings(plan, folder / REPORT):
        return
    with suppress(BadInput, OSError):
        for name, written in (settled_ledger(folder) or {}).items():
            if written.owner == batch.kind and (folder / name).is_file():
                yield name, folder / name
