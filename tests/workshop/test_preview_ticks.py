"""A tick records the job that was built and shown, and no other."""

from pathlib import Path

import pytest

from fabrication import BadInput, load_kit, plan
from fabrication.components.memory import LastingMemory
from fabrication.workshop.logbook.files import open_logbook
from fabrication.workshop.logbook.last_build import BuildNote
from fabrication.workshop.preview import worker
from fabrication.workshop.preview.built import Shown
from fabrication.workshop.preview.page import live_page
from fabrication.workshop.preview.session import Session
from fabrication.workshop.preview.ticks import tick_as_built
from fabrication.workshop.preview.worker import Request
from fabrication.workshop.results import write

SPEC = """format = 1
name = "Coins"
stock.ply = { size = "60 x 60 mm", thickness = "3 mm" }
tokens.coins = { count = 2, size = "40 mm", shape = "square" }
cards.deck.data = "cards.csv"
"""
SMALLER = {"tokens.coins.size": "38 mm"}


class QuickWorker:
    """The worker's own steps, without a process to start."""

    def render(self, request, is_wanted):
        design, rendering = worker._render(request, LastingMemory(), {})
        self.shown = Shown(design, request.spec)
        return rendering

    def compare(self):
        return worker._compared(self.shown, {})

    def stop(self):
        pass


class Preview:
    def __init__(self, spec, **options):
        self.session = Session(Request(spec, **options))
        self.views = filter(None, self.session.views())
        self.view = next(self.views)

    def after(self, order, values):
        self.session.order(order, values)
        self.view = next(self.views)
        return self.view

    def tick(self, name):
        return self.after("made", {"name": name, "on": "yes", "digest": self.view.built.same.get(name, "")})


def build(spec, *overrides, only=("laser",)):
    design = plan(load_kit(spec, overrides))
    write(design, Path("out"), only, witness=BuildNote(design, only, None))


def recorded(spec):
    return [job.name for entry in open_logbook(spec).record.entries for job in entry.jobs]


@pytest.fixture
def spec(make_kit, monkeypatch):
    folder = make_kit(SPEC, **{"cards.csv": "name\nOwl\n"})
    monkeypatch.chdir(folder)
    monkeypatch.setattr("fabrication.workshop.preview.session.Worker", QuickWorker)
    build(folder / "game.toml")
    return folder / "game.toml"


def test_a_job_that_is_as_it_was_built_keeps_its_link_and_can_be_ticked(spec):
    (spec.parent / "cards.csv").write_text("name\nRaven\n")
    preview = Preview(spec)
    assert preview.view.built.links["laser/ply-02.svg"] == ["laser/ply-02.svg", "laser/ply-02.dxf"]
    assert preview.view.built.files["laser/ply-02.svg"].samefile("out/laser/ply-02.svg")
    assert preview.tick("ply-02").progress.made == ("ply-02",)
    assert "not been built" in preview.tick("deck").refusals[0].cause
    preview.after("made", {"name": "ply-01", "on": "yes"})
    assert recorded(spec) == ["ply-02", "ply-01"]


def test_a_file_for_another_laser_is_not_linked(spec):
    preview = Preview(spec, overrides=["laser.minutes=90"])
    assert preview.view.built.links
    built = preview.after("change", {"laser.profile": "glowforge"}).built
    assert built.same and not built.links


@pytest.mark.parametrize("change", [SMALLER, {"stock.ply.thickness": "6 mm"}], ids=["parts", "wood"])
def test_a_job_that_has_changed_is_recorded_only_as_it_was_built(spec, change):
    preview = Preview(spec)
    digest = preview.view.built.same["ply-02"]
    assert not preview.after("change", change).built.links
    assert "`gamefab made ply-02`" in preview.tick("ply-02").refusals[0].remedy and not recorded(spec)
    assert live_page(preview.view, "1", "token").count("Record ply-02 as it was built") == 2
    view = preview.after("made", {"name": "ply-02", "on": "yes", "as_built": "yes", "digest": digest})
    assert recorded(spec) == ["ply-02"] and list(view.built.left_behind) == ["ply-01"]


def test_a_tick_never_lands_on_a_later_sheet_of_the_same_name(spec):
    preview = Preview(spec)
    digest = preview.view.built.same["ply-02"]
    build(spec, "tokens.coins.size=38 mm")
    preview.after("change", SMALLER)
    for seen in (digest, ""):
        view = preview.after("made", {"name": "ply-02", "on": "yes", "digest": seen})
        assert "out of date" in view.refusals[0].cause
    with pytest.raises(BadInput, match="Another build"):
        tick_as_built(spec, "ply-02", digest)
    assert not recorded(spec)


def test_a_recut_stays_on_the_page_while_its_jobs_are_ticked(spec):
    preview = Preview(spec, changed=True)
    assert preview.tick("ply-01").progress.made == ("ply-01",)
    assert preview.after("made", {"name": "ply-01", "on": ""}).progress.made == ()
