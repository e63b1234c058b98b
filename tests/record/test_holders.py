"""Containers that stay while they hold their pieces, new packing plans, and builds that ignore the record."""

import json
from pathlib import Path

import pytest
from pypdf import PdfReader

from fabrication import load_kit, plan
from fabrication.components.memory import LastingMemory
from fabrication.report.web import page_of
from fabrication.workshop.logbook.files import open_logbook

KIT = """format = 1
name = "T"
[nesting]
effort = 0
[stock.ply]
size = "600 x 400 mm"
thickness = "3 mm"
[bought.dice]
count = 12
[containers.c]
holds = "bought.dice"
count = 2
label = ""
make = "laser"
"""
BOX = '[box]\nlid = "none"\ndividers = "none"\n'
ALL_MADE = "Nothing has changed: all of it is made."
MAKES = ["laser", "3d", "print"]


def made_in_a_box(bench, make):
    bench.spec.write_text(KIT.replace("laser", make) + BOX)
    return bench.make(f"laser,{make}")["box"]["inside"]


def recut_of(bench, **options):
    design = plan(load_kit(bench.spec), made=open_logbook(bench.spec).made, quick=True, **options)
    assert design.ok
    return [component.key for component in design.to_make], list(design.storage.stowage.inside)


@pytest.mark.parametrize("make", MAKES)
def test_a_container_and_its_box_stay_until_outgrown_and_can_then_be_kept(bench, no_files, make):
    inside = made_in_a_box(bench, make)
    bench.edit("count = 12", "count = 4")
    assert recut_of(bench) == ([], inside)
    bench.edit("count = 4", "count = 24")
    assert "too small for its pieces" in bench.said(bench.follow(" ".join(bench.recut()["notes"])))
    assert recut_of(bench) == ([], inside)
    bench.edit("count = 24", "count = 26")
    assert "containers.c" in recut_of(bench)[0]


def test_a_printed_container_keeps_its_labels_and_its_size_under_a_new_name(bench, no_files):
    inside = made_in_a_box(bench, "3d")
    bench.edit(
        "count = 12",
        "count = 4",
        "bought.dice]",
        'bought.dice]\nname = "Bones"',
        "containers.c",
        "containers.d",
    )
    assert recut_of(bench) == ([], inside)


def test_the_preview_sees_a_container_come_onto_the_record(bench, no_files):
    inside, memory = made_in_a_box(bench, "laser"), LastingMemory()
    bench.edit("count = 12", "count = 4")
    assert list(plan(load_kit(bench.spec), quick=True, memory=memory).storage.stowage.inside) != inside
    assert recut_of(bench, memory=memory) == ([], inside)


def test_a_record_without_sizes_opens_and_a_damaged_size_is_refused(bench, no_files):
    made_in_a_box(bench, "laser")
    record = json.loads(Path("made.json").read_bytes())
    del record["entries"][0]["sizings"][0]["tray"]
    Path("made.json").write_bytes(json.dumps(record).encode())
    assert "a container has one tray" in bench.said(bench.recut(status=2))
    del record["entries"][0]["sizings"], record["entries"][0]["packings"]
    Path("made.json").write_bytes(json.dumps(record).encode())
    assert ALL_MADE in bench.recut()["notes"]


def test_more_to_pack_gives_a_plan_with_nothing_to_make(bench):
    bench.start("thickness", "[box]", '[bought.dice]\ncount = 2\n[box]\ndividers = "none"')
    bench.make()
    bench.edit("count = 2", "count = 3")
    notes = bench.run("build", "--changed", "--only", "laser,print", "-o", "second")["notes"]
    assert "Nothing has to be made." in notes
    assert "Dice × 3" in PdfReader("second/print/assembly.pdf").pages[0].extract_text()
    assert bench.run("made")["changed"]
    assert ALL_MADE in bench.run("build", "--changed", "--only", "laser,print", "-o", "second")["notes"]
    assert not Path("second/print/assembly.pdf").exists()


def test_the_plan_of_a_kept_tray_lists_what_the_maker_found_room_for(bench):
    bench.spec.write_text(KIT)
    bench.make("laser")
    gems = '[bought.gems]\ncount = 10\nsize = "9 x 9 x 9 mm"\n[containers.c]'
    bench.edit("[containers.c]", gems, '"bought.dice"', '["bought.dice", "bought.gems"]')
    bench.run("made", "--keep", "containers.c")
    bench.run("build", "--changed", "--only", "laser,print", "-o", "second")
    printed = " ".join(PdfReader("second/print/assembly.pdf").pages[0].extract_text().split())
    design = plan(load_kit(bench.spec), made=open_logbook(bench.spec).made)
    for text in (printed, page_of(design)):
        assert "Dice × 6" in text and "in the tray that you kept: Gems × 5." in text


def warned(bench):
    return " ".join(bench.gamefab("build", "--only", "laser").stderr.split())


def test_a_whole_build_says_when_it_will_not_fit_what_was_made(bench, no_files):
    made_in_a_box(bench, "laser")
    bench.edit("effort = 0", 'effort = 0\n[laser]\nkerf = "0.1 mm"')
    assert "will not fit" not in warned(bench)
    bench.edit("count = 12", "count = 4")
    said = warned(bench)
    assert (
        "will not fit the parts that you have made: they have another design for the box and containers.c."
        in said
    )
    assert "what goes with them, run `gamefab build --changed`" in said
