"""Trays and cups, read back from their files."""

import math
import re
import subprocess
import sys
from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
import trimesh

from fabrication.planning.result import Plan
from fabrication.problems import BadInput
from fabrication.solids.files import solid_files
from fabrication.stowage.cups import design_cup
from fabrication.stowage.labels import letters_of
from fabrication.stowage.place import Block
from fabrication.stowage.tray import Label, Pocket, Tray
from tests.kernel import cadquery_or_skip
from tests.stowing import chips, deck, dice, kit_of, plan_of, random_game, stowed, tokens

cq = cadquery_or_skip()
lib3mf = pytest.importorskip("lib3mf", reason="lib3mf is not made for this platform")
printed_files = pytest.importorskip("fabrication.solids.printed").printed_files

CONTENTS = [deck("Böse"), tokens(), chips(20), dice(6), tokens("Gold", 12, 30.0, round=False)]
STOWAGE = stowed(
    CONTENTS, "trays", box={"bought": True, "inside": "200 x 110 x 96 mm"}, trays={"stacking": True}
)
KIT = kit_of(cups={"cup": {"count": 2, "dice": 2, "die": "10 mm"}})
CUP, _ = design_cup(KIT, "cup")
PLAN = plan_of(KIT, trays=STOWAGE.trays)
THINGS = {f"3d/trays/{tray.name}": tray for tray in STOWAGE.trays} | {"3d/cups/cup": CUP}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("solids")
    for name, data in solid_files(PLAN):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


@pytest.fixture(scope="module")
def solids(folder):
    return {name: cq.importers.importStep(str(folder / f"{name}.step")).val() for name in THINGS}


@pytest.fixture(scope="module")
def in_the_box(solids):
    return [solids[f"3d/trays/{tray.name}"].translate(tray.block.low) for tray in STOWAGE.trays]


def test_the_sample_has_every_feature():
    kinds = {pocket.kind for tray in STOWAGE.trays for pocket in tray.pockets}
    assert not STOWAGE.problems
    assert kinds >= {"card well", "token bin", "trough", "dice pocket"}
    assert any(tray.foot for tray in STOWAGE.trays)


@pytest.mark.parametrize("name", THINGS)
def test_the_step_is_one_valid_solid_in_millimetres(name, folder, solids):
    assert "SI_UNIT(.MILLI.,.METRE.)" in (folder / f"{name}.step").read_text(encoding="ascii")
    assert solids[name].isValid()
    assert len(solids[name].Solids()) == 1
    box = solids[name].BoundingBox()
    assert (box.xmin, box.ymin, box.zmin) == pytest.approx((0, 0, 0), abs=1e-3)
    assert (box.xmax, box.ymax, box.zmax) == pytest.approx(THINGS[name].size, abs=1e-3)


@pytest.mark.parametrize("name", THINGS)
def test_the_stl_is_watertight_with_the_steps_volume_and_needs_no_supports(name, folder, solids):
    mesh = trimesh.load(folder / f"{name}.stl")
    assert mesh.is_watertight
    assert mesh.is_winding_consistent
    assert mesh.volume == pytest.approx(solids[name].Volume(), rel=0.002)
    off_the_bed = mesh.triangles[:, :, 2].max(axis=1) > 1e-3
    assert mesh.face_normals[off_the_bed, 2].min() >= -math.sin(math.radians(45.1))


@pytest.mark.parametrize("name", THINGS)
def test_the_3mf_passes_the_strict_reader(name, folder):
    model = lib3mf.get_wrapper().CreateModel()
    reader = model.QueryReader("3mf")
    reader.SetStrictModeActive(True)
    reader.ReadFromFile(str(folder / f"{name}.3mf"))
    assert reader.GetWarningCount() == 0
    assert model.GetUnit() == lib3mf.ModelUnit.MilliMeter
    meshes = model.GetMeshObjects()
    assert meshes.MoveNext()
    assert meshes.GetCurrentMeshObject().IsManifoldAndOriented()
    assert tuple(model.GetOutbox().MaxCoordinate) == pytest.approx(THINGS[name].size, abs=0.05)


@pytest.mark.parametrize(
    "name", [next(n for n, t in THINGS.items() if getattr(t, "foot", None)), "3d/cups/cup"]
)
def test_prusaslicer_slices_it_with_about_the_estimated_filament(name, folder, program, tmp_path):
    settings = [
        "--perimeters",
        "2",
        "--fill-density",
        "20%",
        "--fill-pattern",
        "grid",
        "--layer-height",
        "0.3",
    ]
    command = [program("prusa-slicer"), "--datadir", tmp_path, "-g", *settings, "-o", tmp_path / "out.gcode"]
    subprocess.run([*command, folder / f"{name}.3mf"], check=True, capture_output=True, timeout=300)
    used = re.search(
        r"filament used \[cm3\] = ([0-9.]+)", (tmp_path / "out.gcode").read_text(encoding="utf-8")
    )
    assert THINGS[name].filament.grams == pytest.approx(1.24 * float(used[1]), rel=0.15)


def stand_in(place):
    block = place.block
    if not all(content.round for content, _ in place.shares):
        return cq.Solid.makeBox(*block.size, block.low)
    direction = np.eye(3)[place.axis]
    base = np.array(block.low) + np.array(block.size) / 2 * (1 - direction)
    return cq.Solid.makeCylinder(
        block.size[place.axis - 1] / 2, block.size[place.axis], tuple(base), tuple(direction)
    )


def test_stand_ins_of_the_contents_touch_no_wall_and_rest_on_the_floor(in_the_box):
    # Lifted a hair off the floor that they rest on, and shaken sideways.
    for shift in [(0.09, 0.09, 0.02), (-0.09, -0.09, 0.02)]:
        pieces = cq.Compound.makeCompound([stand_in(place).translate(shift) for place in STOWAGE.places])
        assert [tray.intersect(pieces).Volume() for tray in in_the_box] == [0] * len(in_the_box)
    under = [
        (p.block.x + p.block.width / 2, p.block.y + p.block.depth / 2, p.block.z - 0.6)
        for p in STOWAGE.places
    ]
    assert all(any(tray.isInside(point) for tray in in_the_box) for point in under)


def test_stacked_trays_share_no_volume_and_cannot_slide_off(in_the_box):
    pairs = [
        (low, high)
        for (a, low), (b, high) in combinations(zip(STOWAGE.trays, in_the_box, strict=True), 2)
        if a.block.bounds == b.block.bounds
    ]
    assert pairs
    for low, high in pairs:
        assert low.intersect(high).Volume() == pytest.approx(0, abs=1e-3)
    assert low.intersect(high.translate((1, 0, 0.5))).Volume() > 1


def test_labels_are_sunk_by_two_layers(folder):
    tray = STOWAGE.trays[0]
    pocket = tray.pockets[0]
    mesh = trimesh.load(folder / f"3d/trays/{tray.name}.stl")
    sunk = np.abs(mesh.triangles[:, :, 2] - (pocket.space.z - 0.4)).max(axis=1) < 1e-3
    level = [each for each in tray.pockets if each.label and each.space.z == pocket.space.z]
    letters = [letter for each in level for letter in letters_of(each.label)]
    assert mesh.area_faces[sunk].sum() == pytest.approx(sum(letter.area for letter in letters), rel=1e-3)
    assert len(letters) >= len(pocket.label.text)


def test_cups_nest_on_their_ledges_without_jamming(solids):
    cup = solids["3d/cups/cup"]
    assert cup.intersect(cup.translate((0.2, 0, CUP.pitch + 0.01))).Volume() == 0
    assert cup.intersect(cup.translate((0, 0, CUP.pitch - 0.2))).Volume() > 1


def test_two_runs_give_the_same_bytes(folder):
    assert all((folder / name).read_bytes() == data for name, data in solid_files(PLAN))


@pytest.mark.parametrize("seed", range(200, 206))
def test_any_mix_of_options_gives_watertight_trays(seed):
    contents, _, _, tables = random_game(seed)
    trays = stowed([dice(), *contents[:2]], "trays", trays=tables["trays"]).trays[:2]
    meshes = [data for name, data in solid_files(plan_of(kit_of(), trays=trays)) if name.endswith(".stl")]
    assert meshes
    assert all(trimesh.load(BytesIO(data), "stl").is_volume for data in meshes)


def test_a_solid_with_a_face_missing_is_not_written():
    broken = cq.Solid.makeSolid(cq.Shell.makeShell(cq.Solid.makeBox(9, 9, 9).Faces()[1:]))
    with pytest.raises(BadInput, match="not one closed solid"):
        list(printed_files("3d/trays", "broken", broken))


@pytest.mark.parametrize(
    ("error", "remedy"),
    [
        ("libGL.so.1: cannot open shared object file", "apt install libgl1"),
        ("libX11.so.6: cannot open shared object file", "apt install libx11-6"),
        ("libexpat.so.1: cannot open shared object file", "apt install libexpat1"),
        ("No module named 'OCP'", "pip install --force-reinstall cadquery"),
    ],
)
def test_the_missing_package_is_named_if_cadquery_cannot_load(error, remedy, tmp_path, monkeypatch):
    (tmp_path / "cadquery.py").write_text(f"raise ImportError({error!r})", encoding="utf-8")
    monkeypatch.delitem(sys.modules, "cadquery")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(BadInput, match=f"cannot load.*{remedy}.*--only laser,print"):
        list(solid_files(PLAN))
    assert list(solid_files(Plan(KIT))) == []


def test_a_lid_has_its_label_on_the_bed_and_reads_rightly_when_turned_over():
    from fabrication.solids.trays import tray_solid

    hollow, label = Block(2, 2, 1.2, 56, 36, 8), Label("L", (30, 20), 50, 8, turned=False)
    pockets = (Pocket("spare", hollow, label=label),)
    lid = tray_solid(Tray("lid", Block(0, 0, 0, 60, 40, 9.2), 2, pockets, STOWAGE.trays[0].filament))
    mesh = trimesh.load(BytesIO(dict(printed_files("3d", "lid", lid, with_3mf=False))["3d/lid.stl"]), "stl")
    (letter,) = letters_of(label)
    roof = np.isclose(mesh.triangles[:, :, 2], 0.4).all(axis=1)
    assert lid.isValid() and mesh.is_volume and mesh.bounds[0] == pytest.approx([0, 0, 0], abs=1e-6)
    assert mesh.area_faces[roof].sum() == pytest.approx(letter.polygon.area, rel=1e-3)
    x, y, _ = np.average(mesh.triangles_center[roof], axis=0, weights=mesh.area_faces[roof])
    assert (60 - x, y) == pytest.approx(letter.polygon.centroid.coords[0], abs=0.01) and x > 30.1
