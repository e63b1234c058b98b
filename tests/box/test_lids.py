"""The hinged and the telescope lid, and dividers of their own stock."""

from dataclasses import replace
from itertools import combinations

import pytest
import shapely

from fabrication.box.check import check_box
from fabrication.box.lids import lid_of
from fabrication.box.options import box_options
from fabrication.geometry import Shape, rectangle
from fabrication.laser.files import laser_files
from fabrication.parts.physical import physical_problems
from fabrication.planning.plan import plan
from fabrication.solids.files import solid_files
from fabrication.spec.load import make_kit
from tests.boxes import box_kit, changed, faults, make_box, member, moved, outline, random_keys, without
from tests.kernel import cadquery_or_skip
from tests.readback import read_svg

KEYS = {"inside": [90, 70, 30], "columns": 2, "rows": 2}


@pytest.mark.parametrize("lid", ["hinged", "telescope"])
@pytest.mark.parametrize("seed", range(12))
def test_any_roomy_box_passes_with_no_thin_web(lid, seed):
    keys = random_keys(seed) | {"lid": lid}
    if lid == "hinged":
        height = max(keys["inside"][2], 14, 4.5 * keys["thickness"])
        keys |= {"removable": False, "inside": [*keys["inside"][:2], height]}
    design = plan(box_kit(sheet=(1500, 1500), **keys))
    assert [
        problem.cause for problem in design.problems if "nowhere is there room" not in problem.cause
    ] == []


def solids_of(design, tmp_path):
    cq = cadquery_or_skip()
    (tmp_path / "box.step").write_bytes(dict(solid_files(design))["3d/box.step"])
    return {
        child.name: child.obj.moved(child.loc)
        for child in cq.Assembly.importStep(str(tmp_path / "box.step")).children
    }


def test_cadquery_agrees_that_the_lid_swings_once_the_hook_is_open(tmp_path):
    solids = solids_of(plan(box_kit(inside=[60, 50, 25], lid="hinged", finger=20)), tmp_path)
    lid, hook = solids.pop("lid"), solids.pop("hook")
    pin, y = solids["pin"].Center(), 50 - 3 / 2**0.5 - 0.1

    def shared(degrees, others):
        swung = lid.rotate((0, y, 26.5), (1, y, 26.5), -degrees)
        return sum(swung.intersect(other).Volume() for other in others)

    opened = hook.rotate((pin.x, 0, pin.z), (pin.x, 1, pin.z), -75)
    walls = [solids[name] for name in ("left", "back", "front")]
    assert [shared(degrees, [*walls, opened]) < 1e-6 for degrees in (0, 4, 45, 100, 130)] == [
        *[True] * 4,
        False,
    ]
    assert shared(0, [hook]) < 1e-6 and shared(2, [hook]) > 1


def test_cadquery_agrees_that_a_telescope_lid_has_its_play(tmp_path):
    solids = solids_of(
        plan(box_kit(inside=[60, 50, 25], lid="telescope", finger=20, clearance=0.4)), tmp_path
    )
    lid = [solid for name, solid in solids.items() if name.startswith("lid")]
    assert max(a.intersect(b).Volume() for a, b in combinations(lid, 2)) < 1e-6
    assert solids["lid-left"].distance(solids["left"]) == pytest.approx(0.4)
    assert solids["lid"].BoundingBox().zmin == pytest.approx(25) == solids["back"].BoundingBox().zmax


def test_the_cut_hinge_holes_take_the_pins_corners():
    design = plan(box_kit(inside=[60, 50, 25], lid="hinged", thickness=4, kerf=0.3))
    parts = read_svg(dict(laser_files(design))["laser/plywood-01.svg"]).parts
    holes = [shapely.Polygon(ring) for part in parts for ring in part.interiors if len(ring.coords) > 20]
    finished = sorted(2 * shapely.minimum_bounding_radius(hole) + 0.3 for hole in holes)
    assert finished == pytest.approx([4 * 2**0.5 + 0.2] * 2 + [(8**2 + 4**2) ** 0.5 + 0.2], abs=0.01)


@pytest.fixture(scope="module")
def hinged():
    return make_box(**KEYS, lid="hinged")


def test_a_lid_that_reaches_the_back_wall_jams(hinged):
    lid = outline(hinged, "lid")
    longer = lid | shapely.box(4, 50, 92, lid.bounds[3] + 0.7)
    assert faults(hinged) == "" and "The lid jams after" in faults(changed(hinged, "lid", longer))


def test_a_square_hinge_hole_jams(hinged):
    left = outline(hinged, "left")
    hole = max(map(shapely.Polygon, left.interiors), key=lambda ring: ring.bounds[3])
    tight = (left | hole.buffer(0.1)) - hole.centroid.buffer(1.55, cap_style="square")
    assert "The lid jams after" in faults(changed(hinged, "left", tight))


def test_a_hook_that_misses_the_lid(hinged):
    hook = outline(hinged, "hook")
    short = hook - shapely.box(3.4, 13.5, 99, 99)
    assert "The hook does not hold box/lid shut" in faults(changed(hinged, "hook", short))


def test_a_hook_that_does_not_open_far_enough(hinged):
    fixed, hook, lid = hinged.assembly.joints
    joints = (fixed, hook, replace(lid, catch=replace(hook, degrees=-10)))
    assembly = replace(hinged.assembly, joints=joints)
    assert "The lid jams after" in faults(replace(hinged, assembly=assembly))


def test_faults_in_a_telescope_lid():
    box = make_box(**KEYS, lid="telescope")
    assert faults(box) == ""
    assert "nothing to keep it from sliding off" in faults(without(box, "skirt"))
    assert "run into each other" in faults(moved(box, "lid-left", 0.5, 0, 0))
    assert "A slot in box/lid" in faults(moved(box, "lid-front", 0, -1, 0))


@pytest.mark.parametrize(
    ("keys", "words"),
    [({"inside": [90, 70, 9]}, "at least 12 mm high"), ({"removable": True}, 'lid = "telescope"')],
)
def test_what_a_hinged_lid_cannot_do(keys, words):
    (problem,) = make_box(**KEYS | keys, lid="hinged").problems
    assert words in problem.remedy
    assert not check_box(make_box(**KEYS | {"inside": [90, 70, 12]}, lid="hinged"), "box").problems


@pytest.mark.parametrize("removable", [False, True])
def test_dividers_of_thinner_stock_get_slots_of_their_own_thickness(removable):
    stock = {"thick": {"size": [400, 400], "thickness": 6}, "thin": {"size": [400, 400], "thickness": 2}}
    box = {**KEYS, "stock": "thick", "divider_stock": "thin", "removable": removable, "lid": "none"}
    design = plan(make_kit({"units": "mm", "laser": {"kerf": 0}, "stock": stock, "box": box}, {}, "box"))
    assert design.problems == ()
    files = dict(laser_files(design))
    thick, thin = (read_svg(files[f"laser/{name}-01.svg"]).parts for name in stock)
    assert (len(thick), len(thin)) == (5, 2)
    assert [row.widths for row in design.storage.box.partition.rows] == [(44, 44)] * 2
    assert member(design.storage.box, "divider-1").space.low[2] == (0 if removable else -6)
    slots = [shapely.Polygon(ring).bounds for part in thick for ring in part.interiors]
    assert {round(min(c - a, d - b), 3) for a, b, c, d in slots} == (set() if removable else {2})


def test_the_box_command_offers_all_three(gamefab):
    words = "box --inside 90x70x30mm --columns 2 --thickness 5mm --divider-thickness 2mm --only laser"
    for lid in ("hinged", "telescope"):
        result = gamefab(*words.split(), "--lid", lid)
        assert result.exit_code == 0 and "Compartments: 2 of 44 x 70 mm" in result.output
        assert "dividers-01" in result.output


@pytest.mark.parametrize(
    ("clearance", "hollow", "words"),
    [
        (
            0.3,
            99,
            "3.3 mm in from every edge. For a gauge, stand a scrap of the lid's wood and a playing card",
        ),
        (0.6, 99, "wood and 2 playing cards on edge"),
        (0.1, 99, "wood on edge"),
        (0.3, 50, "Glue the third midway"),
        (0.3, 25, "Space the other 2 evenly"),
        (0.3, 5, "Glue the wide one"),
    ],
)
def test_the_strips_of_a_lid_are_placed_without_a_ruler(clearance, hollow, words):
    options = replace(box_options(box_kit(clearance=clearance, **KEYS)), widest_hollow=hollow)
    glued, _ = lid_of(options).shell((90, 100, 30), None).joints
    assert words in glued.instruction.text


def test_a_warning_gives_a_divider_the_name_that_it_has_on_the_map():
    box, kit = make_box(**KEYS), box_kit(**KEYS)
    parts = (
        replace(member(box, key).part, shape=Shape(rectangle(2, 2)), fitted=None)
        for key in ("divider-1", "lid")
    )
    causes = [problem.cause for part in parts for problem in physical_problems(kit, [part])]
    assert [cause.partition(" is ")[0] for cause in causes] == ['box/divider-1 "D1"', "box/lid"]
