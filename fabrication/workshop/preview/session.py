"""What the preview shows, and what its panel does. One thread runs it, and others hand it orders."""

import json
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from queue import Empty, SimpleQueue

from fabrication.components.memory import stamp
from fabrication.problems import BadInput, Problem, has_errors
from fabrication.spec.load import load_kit
from fabrication.spec.overrides import apply_overrides
from fabrication.spec.starters import is_starter
from fabrication.spec.toml import read_toml
from fabrication.workshop.logbook.files import open_logbook
from fabrication.workshop.preview.built import Built
from fabrication.workshop.preview.changes import Changes
from fabrication.workshop.preview.progress import Progress
from fabrication.workshop.preview.saving import save_keys
from fabrication.workshop.preview.settings import Setting, label_of, settings_of, value_at, without_unit
from fabrication.workshop.preview.ticks import not_built, tick, tick_as_built, untick
from fabrication.workshop.preview.watch import neighbours, records, saved
from fabrication.workshop.preview.worker import Rendering, Request, Worker, at_their_keys

_POLL_SECONDS = 0.08  # also the wait after a save, which an editor may make in several steps


@dataclass(frozen=True)
class View:
    """`rendering` is of the latest save, and `good` the last that passed every check, if any has.

    `changes` are those of the panel that are not saved, and `labels` names their keys and the settings'.
    `notice` answers the last order, or else `refusals` do. `progress` and `built` are of the good plan.
    `to_restore` is the order with which the page hands its changes to the next session, if this one stops.
    """

    rendering: Rendering
    good: Rendering | None
    settings: tuple[Setting, ...]
    changes: Mapping[str, str]
    labels: Mapping[str, str]
    to_restore: Mapping[str, str]
    is_starter: bool
    has_record: bool
    is_recut: bool
    progress: Progress
    built: Built
    notice: str
    refusals: tuple[Problem, ...]


class Session:
    def __init__(self, request: Request) -> None:
        self._request, self._spec = request, request.spec
        self._orders: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._superseded = threading.Event()  # an order is waiting that changes what is to be planned
        self._is_stale = False
        self._changes = Changes()
        self._progress, self._built = Progress(), Built()
        self._labels: dict[str, str] = {}
        self._settings: tuple[Setting, ...] = ()
        self._good: Rendering | None = None
        self._notice = ""
        self._worker = Worker()

    def order(self, name: str, values: Mapping[str, str]) -> bool:
        """Queues one of the page's orders. False if there is none of that name."""
        edits = {"change": self._change, "undo": self._undo, "recut": self._recut, "restore": self._restore}
        actions = edits | {"save": self._save, "build": self._build, "made": self._tick}
        if name in edits:
            self._superseded.set()
        if name in actions:
            self._orders.put(lambda: actions[name](values))
        return name in actions

    def views(self) -> Iterator[View | None]:
        """One now, and another after each save or run of orders. None says that work on the next began."""
        try:
            refusals = self._carry_out(self._follow_a_save)
            self._compare_with_record()
            yield self._view(refusals)
            while True:
                action = self._next_action()
                yield None
                refusals = self._carry_out(action)
                if action != self._follow_a_save:
                    self._compare_with_record()
                    yield self._view(refusals)
                    continue
                # A saved card shows at once, and its tick follows.
                yield (view := self._view(refusals))
                self._compare_with_record()
                if (self._progress, self._built) != (view.progress, view.built):
                    yield self._view(refusals)
        finally:
            self._worker.stop()

    def _carry_out(self, action: Callable[[], None]) -> tuple[Problem, ...]:
        """Also every order that comes meanwhile, so that a value that has been replaced is never shown."""
        self._notice, refusals = "", list[Problem]()
        while True:
            try:
                action()
            except BadInput as bad:
                refusals += at_their_keys(bad.problems, self._changes.values)
            while self._is_stale and self._orders.empty():
                self._render()
            if self._orders.empty():
                return tuple(dict.fromkeys(refusals))
            action = self._orders.get()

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
                return self._follow_a_save
            if records(self._spec.parent) != self._records:
                return lambda: None  # only the ticks change

    def _follow_a_save(self) -> None:
        self._is_stale = True

    def _restart(self) -> None:
        self._worker.stop()
        self._worker = Worker()

    def _render(self, *, build: bool = False) -> None:
        self._beside = neighbours(self._spec.parent)
        self._superseded.clear()
        typed = tuple(self._changes.values)
        request = replace(self._request, overrides=self._overrides(), build=build, typed=typed)

        def is_wanted() -> bool:
            return build or not self._superseded.is_set()

        rendering = self._worker.render(request, is_wanted)
        if rendering is None:
            self._restart()
            if not is_wanted():
                return
            stopped = Problem(
                self._spec.name, "The work stopped part way.", "Run `gamefab check` to see why."
            )
            rendering = Rendering(None, "", (stopped,))
        self._last, self._is_stale = rendering, False
        if not has_errors(rendering.problems):
            self._good = rendering

    def _overrides(self) -> list[str]:
        changes = self._changes.values
        return [*self._request.overrides, *(f"{key}={value}" for key, value in changes.items())]

    def _has_record(self) -> bool:
        with suppress(BadInput):
            return bool(open_logbook(self._spec).record.entries)
        return False

    def _compare_with_record(self) -> None:
        self._records = records(self._spec.parent)
        compared = self._worker.compare() if self._records else (Progress(), Built())
        self._progress, self._built = compared or (self._progress, self._built)

    def _view(self, refusals: tuple[Problem, ...]) -> View:
        changes = self._changes.values
        self._changes.mark_as_shown()
        with suppress(BadInput):
            data, places = read_toml(self._spec)
            apply_overrides(data, places, self._overrides())
            self._settings = tuple(settings_of(data))
            self._labels = {key: label_of(key, data) for key in changes}
        unsaved = {key: [value, repr(self._changes.seen[key])] for key, value in changes.items()}
        recut = "yes" if self._request.changed else ""
        return View(
            rendering=self._last,
            good=self._good,
            settings=self._settings,
            changes=changes,
            labels=self._labels | {setting.key: setting.label for setting in self._settings},
            to_restore={"spec": str(self._spec.resolve()), "changes": json.dumps(unsaved), "recut": recut},
            is_starter=is_starter(self._spec),
            has_record=self._has_record(),
            is_recut=self._request.changed,
            progress=self._progress,
            built=self._built,
            notice=self._notice,
            refusals=refusals,
        )

    def _change(self, values: Mapping[str, str]) -> None:
        data, _ = read_toml(self._spec)
        self._changes.add({key: without_unit(key, value) for key, value in values.items()}, data)
        self._is_stale = True

    def _undo(self, values: Mapping[str, str]) -> None:
        if values.get("latest"):
            self._changes.take_back()
        else:
            self._changes = Changes()
        self._is_stale = True

    def _restore(self, values: Mapping[str, str]) -> None:
        """Takes over a view's `to_restore`, but for keys that have been given another value since."""
        try:
            unsaved = {
                key: (value.strip(), seen) for key, (value, seen) in json.loads(values["changes"]).items()
            }
        except (KeyError, ValueError, TypeError, AttributeError, RecursionError):
            cause = "The page's unsaved changes cannot be read."
            raise BadInput(Problem(self._spec.name, cause, "Type them again.")) from None
        if values.get("spec") != str(self._spec.resolve()):
            self._notice = "This is another kit, so the unsaved changes are dropped." if unsaved else ""
            return
        if values.get("recut") and not self._request.changed:
            self._recut({"on": "yes"})
        if not unsaved:
            return
        data, _ = read_toml(self._spec)
        edited = [key for key, (_, seen) in unsaved.items() if repr(value_at(data, key)) != seen]
        for key, (value, _) in unsaved.items():
            if key not in edited and key not in self._changes.values:
                self._change({key: value})
        if edited:
            names = ", ".join(label_of(key, data) for key in edited)
            self._notice = f"Edited in {self._spec.name} meanwhile, and so taken from there: {names}."

    def _save(self, _: Mapping[str, str]) -> None:
        self._refuse_a_starter()
        load_kit(self._spec, self._overrides())  # a spec that could not be read is never saved
        changes = self._changes.values
        save_keys(self._spec, changes, self._changes.seen)
        kept = [text for text in self._request.overrides if text.partition("=")[0].strip() not in changes]
        self._request, self._changes = replace(self._request, overrides=kept), Changes()
        self._is_stale, self._notice = True, f"Saved to {self._spec.name}."

    def _recut(self, values: Mapping[str, str]) -> None:
        self._request = replace(self._request, changed=bool(values.get("on")))
        self._is_stale = True

    def _build(self, _: Mapping[str, str]) -> None:
        self._render(build=True)
        if self._last.files and not has_errors(self._last.problems):
            self._notice = f"The files are in {self._last.folder}."

    def _tick(self, values: Mapping[str, str]) -> None:
        """Records a job of the build as made, or takes that back."""
        self._refuse_a_starter()
        name, seen = values.get("name", ""), values.get("digest")
        self._compare_with_record()
        if not values.get("on"):
            self._notice = untick(self._spec, name)
        elif values.get("as_built"):
            self._notice = tick_as_built(self._spec, name, seen or "")
        elif seen is None and self._is_stale:
            raise not_built(name, self._built)
        else:
            self._notice = tick(self._spec, name, self._built, seen)
        # The page goes on showing the files that are being made, though a recut would now leave some out.
        if not self._is_stale and self._built.same and name not in self._built.differs:
            self._last.sources.update(
                {path: stamp(path) for path in self._last.sources if path.endswith("made.json")}
            )

    def _refuse_a_starter(self) -> None:
        if is_starter(self._spec):
            remedy = f"Make your own copy with `gamefab new {self._spec.parent.name} my-game`."
            raise BadInput(Problem(self._spec.name, "A starter kit is never written to.", remedy))
