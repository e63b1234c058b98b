import io
import json
import random
import re
from dataclasses import replace

import numpy as np
import pypdf
import pypdfium2
import pytest
import shapely

from fabrication.planning.plan import plan
from fabrication.printing.assembly import assembly_pages
from fabrication.printing.assembly.alike import alike_assemblies
from fabrication.printing.assembly.projection import project, visible_patches
from fabrication.printing.assembly.sheet_map import sheet_map
from fabrication.printing.pdf import pdf_of
from fabrication.spec.load import load_kit
from fabrication.workshop.logbook.files import open_logbook
from tests.boxes import box_kit, make_box

ROWS = [{"columns": [40, "*"]}, {"columns": [41, "*"]}]


def page_texts(design):
    reader = pypdf.PdfReader(io.BytesIO(pdf_of(assembly_pages(design), "assembly")))
    return [" ".join(page.extract_text().split()) for page in reader.pages]


@pytest.mark.parametrize("keys", [{"lid": "none"}, {"lid": "lift-off"}, {"lid": "slide", "removable": True}])
def test_every_part_is_named_in_the_exploded_view_the_map_and_the_steps(keys):
    design = plan(box_kit(inside=[120, 100, 35], sheet=(400, 400), row=ROWS, **keys))
    overview, sheets, *steps = page_texts(design)
    for part in design.storage.box.parts:
        assert part.name in overview and part.name in sheets and part.name in " ".join(steps)
    assert "plywood-01" in sheets
    told = re.findall(r"Lower (D\d)", " ".join(steps))
    checked = [
        step.members[0].part.name
        for step in design.storage.assembly.steps
        if step.members[0].role == "divider"
    ]
    assert told == checked
    assert ("Use no glue" in " ".join(steps)) == ("removable" in keys)


def test_a_name_too_long_for_its_part_is_numbered_and_listed(make_kit):
    name = "Everlasting gobstopper of the north"
    spec = f"""format = 1
name = "R&D <game>"
print.paper = "a4"
stock.ply = {{ size = "300 x 300 mm", thickness = "3 mm" }}
tokens.sweets = {{ count = 2, size = "20 mm", label = "{name}" }}
"""
    design = plan(load_kit(make_kit(spec)))
    (text,) = page_texts(design)
    assert f"1 {name}" in text and "R&D <game>" in text
    assert [(page.width, page.height) for page in assembly_pages(design)] == [(210, 297)]


def test_a_name_that_two_components_share_is_told_apart(make_kit):
    spec = """format = 1
name = "T"
stock.ply = { size = "400 x 400 mm", thickness = "3 mm" }
box.inside = "200 x 120 x 90 mm"
racks.hand.cards = 1
"""
    maps = page_texts(plan(load_kit(make_kit(spec))))[1]
    assert "Box: front" in maps and "Hand: front" in maps and "Box: lid" not in maps


def test_a_sheet_that_is_put_back_shows_its_holes_and_its_knot(make_kit, gamefab):
    spec = """format = 1
name = "T"
tokens.a = { count = 1, size = "60 mm", shape = "square" }
[stock.ply]
size = "200 x 200 mm"
thickness = "3 mm"
keep_out = [{ at = "150 x 160 mm", size = "40 mm" }]
"""
    kit = make_kit(spec)
    first = json.loads(gamefab("build", kit, "--only", "laser", "--json").stdout)
    gamefab("made", kit)
    design = plan(load_kit(kit, ["tokens.a.count=2"]), made=open_logbook(kit / "game.toml").made)
    drawing, _ = sheet_map(design.sheets[0], design, 200, 200)
    picture = pypdfium2.PdfDocument(pdf_of([drawing], "map"))[0].render(72 / 25.4 / 8).to_pil().convert("L")

    def shade(x, y):
        return picture.getpixel((int(x / 200 * picture.width), int((1 - y / 200) * picture.height)))

    hole = shapely.box(*first["sheets"][0]["parts"][0]["bounds"]).centroid
    assert shade(150, 160) < 150 < shade(190, 190) < shade(hole.x, hole.y) == 255


def first_hit(box, spot):
    """The part that a line of sight meets first, by walking along it."""
    across, up, near = np.linalg.inv(project(np.eye(3)))
    line = spot[0] * across + spot[1] * up + np.arange(80, -70, -0.03)[:, None] * near
    hits = {}
    for index, each in enumerate(box.members):
        x, y, z = ((line - each.pose.origin) @ np.array(each.pose.rotation).T).T
        within = np.flatnonzero((z > 0) & (z < box.thickness))
        within = within[shapely.contains_xy(each.part.shape.polygon, x[within], y[within])]
        if len(within):
            hits[index] = within[0]
    return min(hits, key=hits.get, default=None)


def test_the_picture_shows_what_a_line_of_sight_meets_first():
    box = make_box(inside=[90, 70, 25], lid="none", rows=2, columns=2, notches=True)
    patches = visible_patches([(each, (0, 0, 0)) for each in box.members])
    regions = [patch.region for patch in patches]
    whole, chance = shapely.union_all(regions), random.Random(0)
    assert shapely.area(regions).sum() == pytest.approx(whole.area, rel=0.002)
    left, bottom, right, top = whole.bounds
    seen = set()
    for _ in range(150):
        spot = shapely.Point(chance.uniform(left, right), chance.uniform(bottom, top))
        if shapely.distance(shapely.boundary(regions), spot).min() > 0.05:
            shown = next((patch.part for patch in patches if patch.region.contains(spot)), None)
            assert shown == first_hit(box, (spot.x, spot.y))
            seen.add(shown)
    assert len(seen) == len(box.members) + 1


def test_like_risers_are_explained_once_with_their_number(make_kit):
    spec = """format = 1
name = "T"
stock.ply = { size = "600 x 400 mm", thickness = "3 mm" }
bought.cubes = { count = 20, size = "8 x 8 x 8 mm" }
containers.player = { holds = "bought.cubes", count = 2, lid = true }
box = { dividers = "wood", inside = "130 x 70 x 36 mm" }
"""
    design = plan(load_kit(make_kit(spec)))
    assert len(design.storage.risers) == 2
    text = " ".join(page_texts(design))
    assert text.count("Press the ribs in") == 1 and "Riser 1 and Riser 2" in text
    assert "Make 2 of these. They are alike, and Riser 1 is shown." in text
    assert "riser rib 2" in text and "riser-2" not in text
    riser, other = design.storage.risers
    assert len(alike_assemblies([riser, replace(other, members=other.members[::-1])])) == 2
