import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.readback import read_laser

BOX = ("box", "--inside", "100x80x30mm", "--only", "laser")


def cut_parts(folder="output/box"):
    return [part for path in sorted(Path(folder).glob("laser/*.svg")) for part in read_laser(path).parts]


def sides(ring):
    left, bottom, right, top = ring.bounds
    return sorted((right - left, top - bottom))


def test_it_needs_only_a_size_and_states_what_it_assumes(gamefab):
    result = gamefab(*BOX)
    assert result.exit_code == 0
    assert all(
        words in result.stdout for words in ("stock of 3 mm", "kerf of 0.2 mm", "sheets of 12 x 12 in")
    )
    assert len(cut_parts()) == 8


def test_slots_are_compensated_for_the_kerf(gamefab):
    result = gamefab(
        *BOX, "--lid", "none", "--columns", 2, "--thickness", "1/8in", "--kerf", "0.3mm", "--sheet", "1x1ft"
    )
    assert "Assumed" not in result.output
    parts = cut_parts()
    assert sides(max(parts, key=lambda part: part.area)) == pytest.approx([86.65, 106.65], abs=0.002)
    widths = [sides(hole)[0] for part in parts for hole in part.interiors]
    assert widths == pytest.approx([3.175 - 0.3] * 3, abs=0.002)


def test_rows_are_each_divided_in_their_own_way(gamefab):
    result = gamefab(*BOX, "--row", "2", "--row", "30mm:20mm,*")
    assert "2 of 48.5 x 47 mm, 1 of 20 x 30 mm, 1 of 77 x 30 mm" in result.stdout


def test_json_is_all_that_goes_to_standard_output(gamefab):
    result = gamefab(*BOX, "--json", "-o", "here")
    manifest = json.loads(result.stdout)
    assert manifest["ok"] and "box/floor" in [part["id"] for part in manifest["sheets"][0]["parts"]]
    assert "Assumed" in result.stderr and Path("here/laser/plywood-01.dxf").exists()


def test_with_no_sheet_given_a_large_box_takes_a_larger_one(gamefab):
    assert "sheets of 20 x 12 in" in gamefab("box", "--outside", "400x100x50mm", "--only", "laser").stdout


def test_a_box_larger_than_the_sheet_is_refused_with_a_size_that_fits(gamefab):
    options = ("--sheet", "300x200mm", "--margin", "5mm", "--only", "laser")
    result = gamefab("box", "--inside", "400x250x50mm", *options)
    assert result.exit_code == 1 and not cut_parts()
    assert "283.8 x 183.8 x 50 mm inside" in result.stderr
    assert gamefab("box", "--inside", "283.8 x 183.8 x 50 mm", *options).exit_code == 0


@pytest.mark.parametrize(
    ("options", "place"),
    [
        (("box",), "--inside"),
        (("box", "--inside", "100x80x30"), "--inside"),
        (("box", "--outside", "5x5x5mm"), "--outside"),
        ((*BOX, "--lid", "hinge"), "--lid"),
        ((*BOX, "--columns", "40,40mm"), "--columns"),
        ((*BOX, "--row", "tall:2"), "--row"),
        ((*BOX, "--thickness", "0"), "--thickness"),
        ((*BOX, "--removable"), "--removable"),
    ],
)
def test_bad_input_names_its_option(gamefab, options, place):
    result = gamefab(*options)
    assert result.exit_code == 2 and f"error: {place}: " in result.stderr


def test_laser_files_of_a_plain_box_need_neither_cadquery_nor_the_face_engine(tmp_path):
    barred = "import sys; sys.modules['cadquery'] = sys.modules['fabrication.faces.deck'] = None"
    script = f"{barred}; from fabrication.cli.main import main; main()"
    command = [sys.executable, "-c", script, *BOX, "--columns", "2", "-o", tmp_path]
    assert subprocess.run(command, capture_output=True, check=False).returncode == 0
    assert len(cut_parts(tmp_path)) == 9
