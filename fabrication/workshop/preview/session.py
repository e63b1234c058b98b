"""What the preview shows, and what its panel does. One thread runs it, and others hand it orders."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from queue import Empty, SimpleQueue
from typing import Any

from fabrication.components.memory import stamp
from fabrication.problems import BadInput, Problem, has_errors
from fabrication.spec.load import load_kit
from fabrication.spec.overrides import apply_overrides
from fabrication.spec.starters import is_starter
from fabrication.spec.toml import read_toml
from fabrication.workshop.logbook.changes import record_made, undo
from fabrication.workshop.logbook.entries import is_recorded
from fabrication.workshop.logbook.files import open_logbook
from fabrication.workshop.logbook.last_build import read_last_build
from fabrication.workshop.preview.saving import save_keys
from fabrication.workshop.preview.settings import Setting, settings_of, value_at
from fabrication.workshop.preview.watch import neighbours, saved
from fabrication.workshop.preview.worker import Rendering, Request, Worker, at_their_keys

_POLL_SECONDS = 0.08  # also the wait after a save, which an editor may make in several steps


@dataclass(frozen=True)
class View:
    """`rendering` is of the latest save, and `good` the last that passed every check, if any has.

    `changes` are those of the panel that are not saved. `notice` answers the last order, or else `refusals`
    do. `made` names the jobs of the build that are on record.
    """

    rendering: Rendering
    good: Rendering | None
    settings: tuple[Setting, ...]
    changes: Mapping[str, str]
    is_starter: bool
    has_record: bool
    is_recut: bool
    made: tuple[str, ...]
    notice: str
    refusals: tuple[Problem, ...]


class Session:
    def __init__(self, request: Request) -> None:
        self._request, self._spec = request, request.spec
        self._orders: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._changes: dict[str, str] = {}
        self._seen: dict[str, Any] = {}
        self._settings: tuple[Setting, ...] = ()
        self._good: Rendering | None = None
        self._notice = ""
        self._worker = Worker()

    def order(self, name: str, values: Mapping[str, str]) -> bool:
        """Queues one of the page's orders. False if there is none of that name."""
        actions = {
            "change": self._change,
            "undo": self._undo,
            "save": self._save,
            "recut": self._recut,
            "build": self._build,
            "made": self._tick,
        }
        if name in actions:
            self._orders.put(lambda: actions[name](values))
        return name in actions

    def views(self) -> Iterator[View | None]:
        """One now, and another after each save or order. None says that work on the next has begun."""
        try:
            self._render()
            yield self._view(())
            while True:
                action = self._next_action()
                yield None
                self._notice = ""
                try:
                    action()
                except BadInput as bad:
                    yield self._view(at_their_keys(bad.problems, self._changes))
                else:
                    yield self._view(())
        finally:
            self._worker.stop()

    def _next_action(self) -> Callable[[], None]:
        while True:
            with suppress(Empty):
                return self._orders.get(timeout=_POLL_SECONDS)
            beside = neighbours(self._spec.parent)
            new = {path for path, _ in beside.items() ^ self._beside.items()}
            # A file that was missing or refused was never opened, so then any beside the spec may mend it.
            has_new_rules, is_broken = (
                any(path.endswith(".py") for path in new),
                has_errors(self._last.problems),
            )
            if has_new_rules:
                self._restart()
            if has_new_rules or (new and is_broken) or saved(self._last.sources):
                time.sleep(_POLL_SECONDS)
                return self._render

    def _restart(self) -> None:
        self._worker.stop()
        self._worker = Worker()

    def _render(self, *, build: bool = False) -> None:
        self._beside = neighbours(self._spec.parent)
        request = replace(self._request, overrides=self._overrides(), build=build, typed=tuple(self._changes))
        rendering = self._worker.render(request)
        if rendering is None:
            self._restart()
            stopped = Problem(
                self._spec.name, "The work stopped part way.", "Run `gamefab check` to see why."
            )
            rendering = Rendering(None, "", (stopped,))
        self._last = rendering
        if not has_errors(rendering.problems):
            self._good = rendering

    def _overrides(self) -> list[str]:
        return [*self._request.overrides, *(f"{key}={value}" for key, value in self._changes.items())]

    def _view(self, refusals: tuple[Problem, ...]) -> View:
        has_record, made = False, []
        with suppress(BadInput):
            data, places = read_toml(self._spec)
            apply_overrides(data, places, self._overrides())
            self._settings = tuple(settings_of(data))
        with suppress(BadInput):
            record = open_logbook(self._spec).record
            has_record = bool(record.entries)
            batches = read_last_build(self._spec) if self._last.files else ()
            made = [cut.name for each in batches for cut in each.cuts if is_recorded(record, cut)]
            made += [job.name for each in batches for job in each.prints if is_recorded(record, job)]
        return View(
            rendering=self._last,
            good=self._good,
            settings=self._settings,
            changes=dict(self._changes),
            is_starter=is_starter(self._spec),
            has_record=has_record,
            is_recut=self._request.changed,
            made=tuple(made),
            notice=self._notice,
            refusals=refusals,
        )

    def _change(self, values: Mapping[str, str]) -> None:
        data, _ = read_toml(self._spec)
        for key, value in values.items():
            self._seen.setdefault(key, value_at(data, key))
            self._changes[key] = value.strip()
        self._render()

    def _undo(self, _: Mapping[str, str]) -> None:
        self._changes, self._seen = {}, {}
        self._render()

    def _save(self, _: Mapping[str, str]) -> None:
        self._refuse_a_starter()
        load_kit(self._spec, self._overrides())  # a spec that could not be read is never saved
        save_keys(self._spec, self._changes, self._seen)
        kept = [
            text for text in self._request.overrides if text.partition("=")[0].strip() not in self._changes
        ]
        self._request, self._changes, self._seen = replace(self._request, overrides=kept), {}, {}
        self._render()
        self._notice = f"Saved to {self._spec.name}."

    def _recut(self, values: Mapping[str, str]) -> None:
        self._request = replace(self._request, changed=bool(values.get("on")))
        self._render()

    def _build(self, _: Mapping[str, str]) -> None:
        self._render(build=True)
        if self._last.files and not has_errors(self._last.problems):
            self._notice = f"The files are in {self._last.folder}."

    def _tick(self, values: Mapping[str, str]) -> None:
        """Records a job of the build as made, or takes that back."""
        self._refuse_a_starter()
        name = values.get("name", "")
        if not self._last.files:
            raise BadInput(
                Problem(name, "These files have not been built yet.", "Press Build, and make them.")
            )
        if values.get("on"):
            warnings = record_made(self._spec, [name]).warnings
            self._notice = " ".join([f"{name} is on record as made.", *(each.message for each in warnings)])
        elif [job.name for entry in open_logbook(self._spec).record.entries[-1:] for job in entry.jobs] == [
            name
        ]:
            undo(self._spec)
            self._notice = f"{name} is off the record."
        else:
            remedy = f"If it came out badly, run `gamefab made --spoiled {name}`."
            raise BadInput(Problem(name, "Only the latest tick can be taken back.", remedy))
        # The page goes on showing the files that are being made, though a recut would now leave some out.
        self._last.sources.update(
            {path: stamp(path) for path in self._last.sources if path.endswith("made.json")}
        )

    def _refuse_a_starter(self) -> None:
        if is_starter(self._spec):
            remedy = f"Make your own copy with `gamefab new {self._spec.parent.name} my-game`."
            raise BadInput(Problem(self._spec.name, "A starter kit is never written to.", remedy))
