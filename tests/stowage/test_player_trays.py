"""The players' trays in a box: where they stand, what shuts them, the refusal and the instructions."""

import json
import random
import re
from dataclasses import replace
from io import BytesIO
from itertools import combinations
from pathlib import Path

import pytest
import shapely
from pypdf import PdfReader

from fabrication import load_kit, plan
from fabrication.printing.assembly.pages import assembly_pages
from fabrication.printing.pdf import pdf_of
from fabrication.printing.stowage import stowage_pages
from fabrication.problems import BadInput, has_errors
from fabrication.stowage.check import check_stowage
from fabrication.stowage.comfort import discomforts
from fabrication.stowage.contents import Content
from tests.readback import read_laser
from tests.stowing import deck, dice, panels, stowed

TRAIN = Content("Trains", "bought.trains", "other", (26.0, 8.0), 8.0, 45)
KIT = """format = 1
name = "Trays"
units = "mm"
[stock.ply]
size = [600, 300]
thickness = 3
[box]
bought = true
inside = [190, 110, 50]
dividers = "wood"
[bought.cubes]
size = [8, 8, 8]
count = 12
[bought.dice]
count = 2
[containers.player]
holds = "bought.cubes"
count = 3
label = ""
"""


def trays(count, size=(93.0, 114.0), height=26.0):
    return Content(
        "Player", "containers.player", "container", size, height, count, is_tray=True, spills=TRAIN
    )


def in_bought(contents, inside, dividers="wood"):
    return stowed(contents, dividers, box={"bought": True, "inside": inside, "dividers": dividers})


def stacks_of(stowage):
    return [place.block for place in stowage.places if place.shares[0][0].name == "Player"]


@pytest.mark.parametrize("dividers", ["wood", "trays"])
def test_they_stand_on_the_floor_and_a_short_stack_is_raised_to_the_board(dividers):
    stowage = in_bought([trays(5), deck(), panels((286.0, 286.0), 1, 12.0)], "288 x 288 x 68 mm", dividers)
    assert not stowage.problems
    # Two trays of 26 end 3 mm under the board, which no train passes. One alone needs 55 - 26.
    assert sorted((stack.z, stack.height) for stack in stacks_of(stowage)) == [(0, 52), (0, 52), (29, 26)]
    assert [riser.size[2] for riser in stowage.risers] == [29]
    assert len(stowage.trays) == 1


def test_they_keep_clear_of_the_strip_that_a_sliding_board_uncovers():
    rules = Content("Rules", "rulebook", "booklet", (210.0, 280.0), 1.0, 1)
    stowage = in_bought([trays(5), deck(), panels((265.0, 265.0), 1, 12.0), rules], "288 x 288 x 68 mm")
    assert not stowage.problems
    assert all(stack.x >= 22 and stack.high[0] <= 266 for stack in stacks_of(stowage))


def test_one_is_turned_where_that_makes_room():
    stowage = in_bought([trays(5, (132.0, 72.0))], "295 x 213 x 30 mm")
    assert not has_errors(stowage.problems)
    assert {stack.width for stack in stacks_of(stowage)} == {72, 132}


def test_in_a_box_with_dividers_they_are_raised_within_their_compartment():
    stowage = stowed([trays(1), dice(4)], box={"inside": "160 x 120 x 45 mm", "lid": "slide"})
    assert not stowage.problems
    assert [(stack.z, stack.high[2]) for stack in stacks_of(stowage)] == [(18, 44)]


def test_an_automatic_box_is_as_high_as_their_stacks():
    stowage = stowed([trays(4, (40.0, 70.0), 21.0), deck(), dice(4)], box={"lid": "slide"})
    assert not stowage.problems and not stowage.risers


def test_a_bare_box_has_no_risers_and_is_warned_of():
    (warning,) = in_bought([trays(1)], "200 x 130 x 50 mm", "none").problems
    assert "a gap of 24 mm" in warning.cause
    assert int(re.search(r"slide (\d+) mm", warning.cause)[1]) in (200 - 93, 200 - 114)


@pytest.mark.parametrize("seed", range(12))
def test_nothing_shares_floor_and_every_stack_is_shut(seed):
    draw = random.Random(seed)
    held = trays(draw.randint(1, 5), (draw.uniform(40, 90), draw.uniform(40, 90)), draw.uniform(16, 30))
    inside = (draw.randint(250, 290), draw.randint(200, 290), draw.randint(45, 75))
    board = panels((inside[0] - 2.0, inside[1] - 2.0), 1, 6.0)
    stowage = in_bought(
        [held, deck(), dice(5), board], "{} x {} x {} mm".format(*inside), ("wood", "trays")[seed % 2]
    )
    assert not stowage.problems
    on_the_floor = [each.block for each in (*stowage.trays, *stowage.spacers) if not each.block.z]
    floors = [shapely.box(*block.bounds) for block in (*on_the_floor, *(p.block for p in stowage.standing))]
    assert all(one.intersection(other).area < 1e-6 for one, other in combinations(floors, 2))
    assert all(0 < inside[2] - 6 - stack.high[2] <= TRAIN.thickness for stack in stacks_of(stowage))


class TestPlantedFaults:
    CONTENTS = (trays(1), dice(4))

    @pytest.fixture
    def sound(self):
        stowage = in_bought(self.CONTENTS, "200 x 116 x 50 mm")
        assert stowage.standing and stowage.risers and not stowage.problems
        return stowage

    def said(self, stowage):
        found = [*check_stowage(stowage, self.CONTENTS, "box"), *discomforts(stowage)]
        return " ".join(each.cause for each in found)

    def moved(self, stowage, **position):
        (stack,) = stowage.standing
        moved = replace(stack, block=stack.block._replace(**position))
        return replace(stowage, places=tuple(moved if each is stack else each for each in stowage.places))

    def test_a_missing_riser(self, sound):
        assert "Player stands on nothing" in self.said(replace(sound, risers=()))

    def test_a_stack_that_is_not_raised(self, sound):
        assert "riser-1 carries nothing" in self.said(self.moved(sound, z=0.0))
        assert "a gap of 24 mm" in self.said(replace(self.moved(sound, z=0.0), risers=()))

    def test_a_stack_in_the_way_of_a_tray(self, sound):
        assert "Player has less than 1 mm of play" in self.said(self.moved(sound, x=5.0))

    def test_nothing_beside_it(self, sound):
        alone = replace(sound, places=tuple(sound.standing), trays=(), spacers=())
        assert "one can slide 107 mm" in self.said(alone)


def test_every_remedy_for_a_bought_box_works():
    # Four fit on the floor, and two high take 52 mm and 1 of play.
    (problem,) = in_bought([trays(5)], "200 x 240 x 51 mm").problems
    assert "no packing of them all was found" in problem.cause and "lacks" not in problem.cause
    assert "2 mm short of shut" in problem.remedy
    (inside,) = re.findall(r'"(.+?)"', problem.remedy)
    assert not has_errors(in_bought([trays(5)], inside).problems)


def test_a_bought_box_is_not_told_to_grow():
    (problem,) = in_bought([trays(1)], "80 x 200 x 40 mm").problems
    assert "lacks 14 mm of width" in problem.cause  # 93 and 1 of play, with no tray around it
    assert problem.remedy.endswith("check your measurements. Otherwise keep some pieces out of the box.")


@pytest.mark.parametrize(("lid", "is_raised"), [("none", True), ("lift-off", True), ("slide", False)])
def test_a_lid_that_can_come_off_is_held_down(make_kit, lid, is_raised):
    design = plan(
        load_kit(make_kit(KIT), ["containers.player.count=1", f"containers.player.lid={lid}"]), quick=True
    )
    assert not design.problems and bool(design.storage.stowage.risers) == is_raised


def test_a_riser_is_cut_and_the_made_insert_is_kept_for_one_more_die(gamefab, make_kit):
    kit = make_kit(KIT)
    assert gamefab("build", kit, "--only", "laser", "-o", "out").exit_code == 0
    box = json.loads(Path("out/manifest.json").read_text(encoding="utf-8"))["box"]
    (riser,) = (each["size"] for each in box["spacers"] if each["name"] == "riser-1")
    parts = [part.bounds for path in Path("out").glob("laser/*.svg") for part in read_laser(path).parts]
    sizes = [sorted((right - left - 0.2, top - bottom - 0.2)) for left, bottom, right, top in parts]
    assert pytest.approx(sorted((max(riser[:2]), riser[2])), abs=0.01) in sizes
    assert gamefab("made", kit).exit_code == 0
    again = gamefab("build", kit, "--changed", "--only", "laser", "-o", "out", "--set", "bought.dice.count=3")
    assert again.exit_code == 0 and "still hold everything" in again.output
    assert not list(Path("out").rglob("laser/*.svg"))


def test_the_instructions_tell_the_players_trays_from_the_insert(make_kit):
    design = plan(load_kit(make_kit(KIT)), quick=True)
    pdf = pdf_of([*assembly_pages(design), *stowage_pages(design)], "test")
    pages = [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages]
    text, (filling, packing) = " ".join(pages), pages[-2:]
    assert "A tray of" in text and "Tray 01: floor" in text and "Box:" not in text
    assert text.count("Make 3 of these.") == 1 and "It lies under a stack of trays" in text
    assert filling.startswith("Fill the containers") and "each of the 3" in filling
    assert "Cubes × 4" in filling and "tray 01" not in filling
    assert packing.startswith("Pack the box") and "Player × 3, in stacks of 2 and 1, with riser" in packing


def test_a_printed_trays_label_does_not_rename_what_it_holds(make_kit):
    overrides = ["containers.player.make=3d", "containers.player.label=Mine"]
    design = plan(load_kit(make_kit(KIT), overrides), quick=True)
    pages = PdfReader(BytesIO(pdf_of(stowage_pages(design), "test"))).pages
    assert "Cubes × 4" in pages[0].extract_text()
    (tray,) = (each.model for each in design.solids if each.title == "Mine")
    assert tray.pockets[0].label.text == "Mine"


def test_a_tray_is_not_stood_on_edge(make_kit):
    with pytest.raises(BadInput, match="cannot stand on edge"):
        load_kit(make_kit(KIT), ["containers.player.stow=row"])


def test_an_automatic_box_leaves_no_empty_corner_for_a_tray_to_slide_into():
    stowage = stowed([trays(5, (66.0, 78.0)), panels((200.0, 160.0), 1), deck(), dice(30)])
    assert stowage.problems == ()
