import json
import math
import random
from itertools import combinations
from pathlib import Path

import pytest
import shapely
from shapely import affinity

from tests.readback import read_laser

TIGHT = ("--gap", "0", "--margin", "0", "--kerf", "0")
WASHER = """<circle cx="50" cy="50" r="45"/><circle cx="50" cy="50" r="35"/>"""


def drawing(name, body):
    head = 'xmlns="http://www.w3.org/2000/svg" width="300mm" height="300mm" viewBox="0 0 300 300"'
    Path(name).write_text(
        f'<svg {head} fill="none" stroke="red" stroke-width="0.1">{body}</svg>', encoding="utf-8"
    )
    return name


def cut_list(*rows):
    Path("list.csv").write_text("\n".join(["name,width,height,quantity", *rows]), encoding="utf-8")
    return "list.csv"


@pytest.fixture
def nested(gamefab):
    """The manifest of a run that succeeds, and each sheet read back from its SVG."""

    def run(*args):
        result = gamefab("nest", *args, "--json", "-o", "out")
        assert result.exit_code == 0, result.output
        manifest = json.loads(result.stdout)
        return manifest, [read_laser(Path("out", sheet["files"][0])) for sheet in manifest["sheets"]]

    return run


def sides(polygon):
    left, bottom, right, top = polygon.bounds
    return round(right - left, 2), round(top - bottom, 2)


def test_two_squares_of_ten_fill_twenty_by_ten(nested):
    _, [sheet] = nested(cut_list("a,10,10,2"), "--sheet", "20x10mm", "--units", "mm", *TIGHT)
    assert shapely.union_all(sheet.parts).area == pytest.approx(200)


def test_it_writes_the_folders_of_a_build_and_says_so(gamefab):
    result = gamefab("nest", cut_list("a,1 in,2 in,3"), "--sheet", "12x12in")
    written = {path.relative_to("output/nest").as_posix() for path in Path("output/nest").rglob("*.*")}
    assert {"index.html", "manifest.json", "laser/sheet-01.svg", "laser/sheet-01.dxf"} <= written
    assert "index.html" in result.stdout


def test_counts_and_copies_multiply_and_files_may_share_a_name(nested):
    Path("more").mkdir()
    round_one, square_one = (
        drawing("a b!.svg", '<circle r="5"/>'),
        drawing("more/a b!.svg", '<rect width="7" height="7"/>'),
    )
    _, [sheet] = nested(
        f"{round_one}:3", square_one, "--copies", 2, "--sheet", "100x100mm", "--kerf", "0.3mm"
    )
    assert sorted(map(sides, sheet.parts)) == [(7.3, 7.3)] * 2 + [(10.3, 10.3)] * 6


def test_parts_that_do_not_fit_fail_the_run_and_no_cut_file_is_written(gamefab):
    for rows in (["big,400mm,10mm,1", "small,5mm,5mm,1"], ["many,60mm,60mm,3"]):
        result = gamefab("nest", cut_list(*rows), "--sheet", "100x100mm", "--sheets", 1, "--json")
        assert (result.exit_code, json.loads(result.stdout)["stock"]["sheet"]["verdict"]) == (1, "cannot-fit")
    assert not list(Path().rglob("*.svg"))


def test_grain_a_margin_apart_from_the_gap_and_a_knot(nested):
    options = (
        "--grain",
        "across",
        "--margin",
        "10mm",
        "--gap",
        "1mm",
        "--keep-out",
        "30mm@50x50mm",
        "--kerf",
        "0",
    )
    _, sheets = nested(cut_list("slat,30mm,10mm,12"), "--sheet", "100x100mm", *options)
    parts = [part for sheet in sheets for part in sheet.parts]
    assert list(map(sides, parts)) == [(10, 30)] * 12
    assert shapely.box(9.999, 9.999, 90.001, 90.001).covers(shapely.union_all(parts))
    assert min(part.distance(shapely.Point(50, 50)) for part in parts) > 15.99
    assert min(a.distance(b) for a, b in combinations(sheets[0].parts, 2)) == pytest.approx(1, abs=0.02)


def test_an_offcut_is_filled_first_and_a_profile_limits_the_reach(nested):
    _, sheets = nested(
        cut_list("a,90mm,90mm,7"), "--sheet", "12x12in", "--offcut", "100x100mm", "--profile", "glowforge"
    )
    assert sorted((sheet.size, len(sheet.parts)) for sheet in sheets) == [
        ((100, 100), 1),
        ((304.8, 304.8), 6),
    ]
    assert max(part.bounds[3] for sheet in sheets for part in sheet.parts) <= 279.4


def test_shared_cuts_leave_every_part_its_true_size(nested):
    _, [sheet] = nested(cut_list("a,20mm,30mm,6"), "--sheet", "68x68mm", "--shared-cuts")
    cuts = [cut.line for cut in sheet.of("cut")]
    burnt = shapely.union_all(shapely.buffer(cuts, 0.1, cap_style="square", join_style="mitre"))
    pieces = [
        sorted(sides(piece)) for piece in shapely.get_parts(shapely.box(0, 0, 68, 68).difference(burnt))
    ]
    assert pieces.count([20, 30]) == 6
    assert sum(cut.length for cut in cuts) < 0.8 * 6 * 100


def test_jigsaw_pieces_drawn_in_place_are_cut_apart_so_that_they_fit_tightly(nested):
    seam = "L40 0 V15 H48 V25 H40 V40"
    pieces = f'<path d="M0 0 {seam} H0z"/><path d="M70 0 {seam} H70z"/>'
    _, [sheet] = nested(drawing("jigsaw.svg", pieces), "--sheet", "150x100mm", "--kerf", "0.4mm")
    wood = sorted(part.buffer(-0.2, join_style="mitre").area for part in sheet.parts)
    assert wood == pytest.approx([30 * 40 - 80, 40 * 40 + 80], abs=0.01)
    assert sheet.parts[0].distance(sheet.parts[1]) > 1.499


def test_its_own_files_nest_again_unchanged(nested):
    body = (
        WASHER
        + '<path d="M8 50h4" stroke="blue"/>'
        + '<path d="M88 48h4v4h-4z M89 49v2h2v-2z" fill="black" stroke="none"/>'
    )
    _, [first] = nested(drawing("washer.svg", body), "--sheet", "120x120mm")
    Path("out").rename("first")
    for ending in ("svg", "dxf"):
        manifest, [again] = nested(f"first/laser/sheet-01.{ending}", "--sheet", "120x120mm", "--kerf", "0")
        assert manifest["problems"] == []
        assert again.parts[0].area == pytest.approx(first.parts[0].area, abs=0.1)
        assert (again.engraving.area, again.scores[0].length) == pytest.approx((12, 4), abs=0.02)


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["lost.svg"], "lost.svg does not exist"),
        (["part.pdf"], "not an SVG, a DXF or a cut list"),
        (["list.csv", "--gap", "2"], "--gap: "),
        (["list.csv", "--sheet", "12in"], "--sheet: "),
        (["list.csv", "--effort", "9"], "--effort: "),
        (["list.csv", "--sheets", "-1"], "--sheets: "),
        (["list.csv", "--profile", "glowforce"], '--profile: There is no laser profile "glowforce"'),
        (["list.csv", "--cut-colour", "reddish"], "--cut-colour: "),
        (["list.csv", "--keep-out", "5mm"], "a size and a centre"),
        (["list.csv", "--keep-out", "5mm@900x9mm"], "off the sheet"),
        (["list.csv", "--force-units"], "needs --units"),
        (["list.csv:0"], "no parts"),
    ],
)
def test_bad_input_names_its_option(gamefab, args, words):
    cut_list("a,1 in,1 in,1")
    result = gamefab("nest", "--sheet", "12x12in", *args)
    assert (result.exit_code, words in result.stderr) == (2, True), result.stderr


def random_part(chance):
    """A star with a dot engraved beside the hole in its middle, a disc, or a frame with a large opening."""
    size, count = chance.uniform(15, 40), chance.randint(5, 9)
    spokes = [size * chance.uniform(0.6, 1) * 1j ** (4 * n / count) for n in range(count)]
    star = shapely.Polygon([(z.real, z.imag) for z in spokes]).difference(shapely.box(-2, -1, 2, 1))
    frame = shapely.box(-4, -4, 2 * size, 1.5 * size).difference(
        shapely.box(6, 6, 2 * size - 6, 1.5 * size - 6)
    )
    return chance.choice([star, star, frame, shapely.Point(0, 0).buffer(size / 2, quad_segs=6)])


@pytest.mark.parametrize("seed", range(6))
def test_random_parts_read_back_whole_apart_and_inside_the_margin(nested, seed):
    chance = random.Random(seed)
    kerf, gap, margin = chance.choice([0, 0.15, 0.3]), chance.uniform(0.5, 3), chance.uniform(0, 6)
    wanted, files = [], []
    for number in range(3):
        part, count = random_part(chance), chance.randint(1, 5)
        rings = " ".join(
            "M" + " ".join(f"{x} {-y}" for x, y in ring.coords) + "z" for ring in shapely.get_rings(part)
        )
        dot = '<rect x="3" y="-0.5" width="1" height="1" fill="black" stroke="none"/>'
        files.append(drawing(f"{number}.svg", f'<path d="{rings}"/>{dot}') + f":{count}")
        wanted += [part] * count
    lengths = [
        f"--{name}={value:.4f}mm" for name, value in (("kerf", kerf), ("gap", gap), ("margin", margin))
    ]
    manifest, sheets = nested(*files, "--sheet", "200x150mm", "--effort", 0, *lengths)
    for listed, sheet in zip(manifest["sheets"], sheets, strict=True):
        assert (
            shapely.box(margin, margin, 200 - margin, 150 - margin)
            .buffer(0.002)
            .covers(shapely.union_all(sheet.parts))
        )
        assert all(a.distance(b) > gap - 0.011 for a, b in combinations(sheet.parts, 2))
        twin = read_laser(Path("out", listed["files"][1]))
        assert shapely.union_all(twin.parts).symmetric_difference(shapely.union_all(sheet.parts)).area < 0.5
        for part in sheet.parts:
            assert any(part.bounds == pytest.approx(entry["bounds"], abs=0.01) for entry in listed["parts"])
            finished, dot = part.buffer(-kerf / 2, join_style="mitre"), sheet.engraving.intersection(part)
            match = next(shape for shape in wanted if is_turned_copy(finished, dot, shape))
            wanted.remove(match)
    assert wanted == []


def is_turned_copy(found, dot, original):
    """Whether the one turn that brings the original's dot onto the found one brings the rest along."""
    (x, y), (x0, y0) = found.centroid.coords[0], original.centroid.coords[0]
    turn = math.atan2(dot.centroid.y - y, dot.centroid.x - x) - math.atan2(-y0, 3.5 - x0)
    moved = affinity.translate(affinity.rotate(original, turn, (x0, y0), use_radians=True), x - x0, y - y0)
    return shapely.hausdorff_distance(moved, found) < 0.1 and dot.area == pytest.approx(1, abs=0.01)
