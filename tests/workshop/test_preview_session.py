"""Saving from the panel, and doing again only what a save has touched."""

import re
import sys

import pytest

from fabrication import BadInput, load_kit, plan
from fabrication.components.memory import LastingMemory
from fabrication.problems import Problem
from fabrication.report.web import page_of
from fabrication.spec.starters import starter_kits
from fabrication.workshop.atomic import write_file
from fabrication.workshop.logbook.changes import spoil
from fabrication.workshop.preview.page import live_page, remedies_in
from fabrication.workshop.preview.saving import save_keys
from fabrication.workshop.preview.session import Session
from fabrication.workshop.preview.worker import Rendering, Request

HEAD = '# Mine\nformat = 1\nname = "Zoë"\n'


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('[laser]  # ours\nkerf = "0.2 mm"  # guessed\n', '[laser]  # ours\nkerf = "0.1 mm"  # guessed\n'),
        ('laser.kerf = "0.2 mm"\n[box]\n', 'laser.kerf = "0.1 mm"\n[box]\n'),
        ('laser = { kerf = "0.2 mm", minutes = 5 }\n', 'laser = { kerf = "0.1 mm" }\n'),
        ("[box]\n", '[box]\n\n[laser]\nkerf = "0.1 mm"\n'),
    ],
    ids=["table", "dotted", "inline", "absent"],
)
@pytest.mark.parametrize(("ending", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "utf-16")])
def test_saving_changes_those_keys_and_nothing_else(tmp_path, before, after, ending, encoding):
    spec = tmp_path / "game.toml"
    spec.write_bytes((HEAD + before).replace("\n", ending).encode(encoding))
    spec.chmod(0o640)
    seen = {"laser.kerf": "0.2 mm" if "kerf" in before else None, "laser.minutes": 5}
    save_keys(spec, {"laser.kerf": "0.1 mm", "laser.minutes": ""}, seen)
    assert spec.read_bytes().decode(encoding).replace("  }", " }") == (HEAD + after).replace("\n", ending)
    assert spec.stat().st_mode & 0o777 == 0o640


def test_an_edit_made_meanwhile_is_never_overwritten(tmp_path):
    spec = tmp_path / "game.toml"
    spec.write_text(text := HEAD + 'laser.kerf = "0.3 mm"\n', encoding="utf-8")
    with pytest.raises(BadInput, match="has been edited in the file"):
        save_keys(spec, {"laser.kerf": "0.1 mm"}, {"laser.kerf": "0.2 mm"})
    with pytest.raises(BadInput, match="just been edited"):
        write_file(spec, b"new", replacing=b"what was read a moment ago")
    assert spec.read_text(encoding="utf-8") == text and len(list(tmp_path.iterdir())) == 1


def test_a_starter_kit_is_never_written_to():
    spec = starter_kits()["blank"]
    before, session = (
        sorted((path, path.stat().st_mtime_ns) for path in spec.parent.iterdir()),
        Session(Request(spec)),
    )
    views = filter(None, session.views())
    next(views)
    session.order("change", {"laser.kerf": "0.1 mm"})
    assert next(views).changes == {"laser.kerf": "0.1 mm"}
    for order in ("save", "made"):
        session.order(order, {"name": "plywood-01", "on": "yes"})
        assert "never written to" in next(views).refusals[0].cause
    assert sorted((path, path.stat().st_mtime_ns) for path in spec.parent.iterdir()) == before


def test_the_remedies_of_a_time_budget_become_changes(make_kit):
    spec = HEAD + 'stock.ply = { size = "200 x 200 mm", thickness = "3 mm" }\nlaser.minutes = 6\n'
    kit = make_kit(spec + 'tokens.gems = { count = 12, size = "40 mm", label = "GEM" }')
    (problem,) = plan(load_kit(kit)).problems
    remedies = remedies_in(problem)
    assert {"laser.artwork": "score"} in [remedy.changes for remedy in remedies]
    for remedy in remedies:
        assert "--set" not in remedy.words
        assert plan(load_kit(kit, [f"{key}={value}" for key, value in remedy.changes.items()])).ok
    assert remedies_in(Problem("x", "No.", "These were tried, and are not enough: less (--set a=1).")) == []


def test_an_error_from_the_panel_is_placed_at_its_field_and_names_components(make_kit):
    spec = HEAD + 'stock.ply = { size = "99 x 99 mm", thickness = "3 mm" }\n'
    session = Session(Request(make_kit(spec + 'tokens.gems = { count = 2, size = "40 mm" }') / "game.toml"))
    views = filter(None, session.views())
    next(views)
    for value in ("soon", "0.1"):
        session.order("change", {"laser.minutes": value})
        page = live_page(next(views), "1", "token")
        said = re.sub(r"<[^>]*>", "", page)
        assert "<b>Minutes at the laser" in page and "laser.minutes" not in said and "quotes" not in said
    assert """data-values='{"tokens.gems.make": "print"}'>Gems on paper""" in page
    assert "is enough:<br>  - Gems on paper" in page
    session.order("change", {"tokens.gems.make": "print"})
    assert "Not saved: Minutes at the laser, Material of Gems." in live_page(next(views), "1", "token")
    session.order("undo", {"latest": "yes"})
    assert next(views).changes == {"laser.minutes": "0.1"}

    for value in ("soon", "15 min"):
        session.order("change", {"laser.minutes": value})
    view = next(views)
    assert (view.changes, view.rendering.problems) == ({"laser.minutes": "15"}, ())
    session.order("undo", {"latest": "yes"})
    assert next(views).changes == {"laser.minutes": "0.1"}, "a value that was never shown is no step"
    session.order("change", {"laser.kerf": "0.1 mm"})
    session.order("undo", {})
    assert next(views).changes == {}


COINS = HEAD + 'stock.ply = { size = "99 x 99 mm", thickness = "3 mm" }\n'
COINS += 'tokens.coins = { count = 8, size = "40 mm" }\ncards.deck.data = "cards.csv"\n'


def test_ticks_follow_the_record_and_changes_outlast_a_restart(make_kit, monkeypatch):
    spec = make_kit(COINS, **{"cards.csv": "name\nOwl\n"}) / "game.toml"
    monkeypatch.chdir(spec.parent)
    session = Session(Request(spec))
    views = filter(None, session.views())
    next(views)
    session.order("build", {})
    for name in ("ply-01", "ply-02", "deck"):
        session.order("made", {"name": name, "on": "yes"})
    session.order("change", {"laser.kerf": "0.15 mm", "stock.ply.sheets": "5"})
    view = next(views)
    assert view.progress == (("deck", "ply-01", "ply-02"), True, False) and not view.rendering.files

    (spec.parent / "cards.csv").write_text("name\nRaven\n")
    assert next(views).progress == view.progress, "the card does not wait for the record"
    assert next(views).progress == (("ply-01", "ply-02"), False, True)
    spoil(spec, ["ply-02"])
    assert next(views).progress.made == ("ply-01",)

    spec.write_text(COINS.replace('"3 mm"', '"3 mm", sheets = 4'), encoding="utf-8")
    session = Session(Request(spec))
    views = filter(None, session.views())
    assert next(views).progress.made == ("ply-01",)
    session.order("restore", {**view.to_restore, "spec": "another.toml"})
    assert next(views).changes == {}
    session.order("restore", {**view.to_restore, "changes": '{"laser.kerf": 1}'})
    assert "cannot be read" in next(views).refusals[0].cause
    session.order("restore", view.to_restore)
    restored = next(views)
    assert restored.changes == {"laser.kerf": "0.15 mm"} and restored.notice.endswith("Sheets of Ply.")


def test_long_work_on_a_value_that_has_been_replaced_is_stopped(make_kit, monkeypatch):
    planned = []

    class SlowWorker:
        def render(self, request, is_wanted):
            planned.append(request.overrides)
            if request.overrides == ["laser.kerf=15 mm"]:
                session.order("change", {"laser.kerf": "0.1 mm"})
                session.order("change", {"laser.kerf": "0.15 mm"})
            return Rendering("", "", ()) if is_wanted() else None

        def stop(self):
            planned.append("stop")

    monkeypatch.setattr("fabrication.workshop.preview.session.Worker", SlowWorker)
    session = Session(Request(make_kit(HEAD) / "game.toml"))
    views = filter(None, session.views())
    next(views)
    session.order("change", {"laser.kerf": "15 mm"})
    assert next(views).rendering.problems == ()
    assert planned == [[], ["laser.kerf=15 mm"], "stop", ["laser.kerf=0.15 mm"]]


KIT = {
    "cards.csv": "name,coin\nOwl,One\n",
    "coins.csv": "name,worth\nOne,1\n",
    "card.toml": 'format = 1\n[[part]]\ninset = 9\ntext = "{name} {coins[coin].worth}"\n',
    "rules.md": "## Play\n\n{show cards.deck}\n",
}
SPEC = f"""{HEAD}stock.ply = {{ size = "300 x 300 mm", thickness = "3 mm" }}
box.title = "Box"
cards.deck = {{ data = "cards.csv", layout = "card.toml" }}
tokens.coins = {{ data = "coins.csv", size = "20 mm" }}
rulebook.source = "rules.md"
"""
LISTENERS = []
sys.addaudithook(lambda event, given: LISTENERS and event == "open" and LISTENERS[0](str(given[0])))


def planned(folder, memory):
    LISTENERS.append(lambda path: ".py" in path or memory.note_file(path))
    try:
        return plan(load_kit(folder), memory=memory)
    finally:
        LISTENERS.clear()


def test_a_remembered_plan_is_a_fresh_one_with_only_the_touched_components_new(make_kit):
    folder, memory = make_kit(SPEC, **KIT), LastingMemory()
    last = planned(folder, memory)
    for file, old, new, touched in [
        ("rules.md", "Play", "Playing", {"rulebook"}),
        ("card.toml", "9", "12", {"cards.deck", "rulebook"}),
        ("cards.csv", "Owl", "Raven", {"cards.deck", "rulebook"}),
        ("coins.csv", ",1", ",25", {"cards.deck", "tokens.coins", "rulebook"}),
        ("game.toml", '"20 mm"', '"22.5 mm"', {"cards.deck", "tokens.coins", "rulebook"}),
    ]:
        (folder / file).write_text(
            (folder / file).read_text(encoding="utf-8").replace(old, new), encoding="utf-8"
        )
        design = planned(folder, memory)
        assert {each.key for each in design.components[1:] if each not in last.components} == touched
        assert (design.storage is last.storage) == (file != "game.toml"), file
        assert page_of(design) == page_of(plan(load_kit(folder)))
        last = design


def test_only_the_wooden_face_that_changed_is_engraved_again(make_kit):
    """Each sheet takes two. The long words are quicker to engrave when they are turned."""
    spec = HEAD + 'stock.ply = { size = "150 x 90 mm", thickness = "3 mm" }\ncards.deck.data = "cards.csv"\n'
    spec += 'tokens.tiles = { data = "tiles.csv", size = "66 mm", shape = "square", layout = "tile.toml" }\n'
    layout = 'format = 1\n[[part]]\ninset = 3\ntext = "{name}"\nsize = 30\nrotate = 90\n'
    tiles = "name\nWoodland\nMoorland\nWetland\nHighland\n"
    folder = make_kit(spec, **{"cards.csv": "name\nOwl\n", "tiles.csv": tiles, "tile.toml": layout})
    memory = LastingMemory()
    first = planned(folder, memory)
    (folder / "cards.csv").write_text("name\nRaven\n")
    planned(folder, memory)
    (folder / "tiles.csv").write_text(tiles.replace("Wetland", "Lowland"))
    design, fresh = planned(folder, memory), plan(load_kit(folder))

    is_kept = [
        new.part.marks() is old.part.marks() for new, old in zip(design.parts, first.parts, strict=True)
    ]
    assert is_kept == [True, True, False, True]
    assert all(on.cut in design.parts for sheet in design.sheets for on in sheet.placements)
    assert page_of(design) == page_of(fresh)
    quick = plan(load_kit(folder), quick=True)
    for gathered, nested in zip(design.sheets, quick.sheets, strict=True):
        assert [on.transform for on in gathered.placements] != [on.transform for on in nested.placements]
