"""What users made with the first release asks for nothing to be made again.

Each archive is a starter kit as that release copied it, after `gamefab build` and `gamefab made`: the spec,
its tables and layouts, `made.json` and `.gamefab/`. They stand for users' folders, so never make them anew.
"""

import json
import tarfile
from pathlib import Path

import pytest

STARTERS = ("blank", "deadwood", "liars-dice", "obstacle-race", "potion-poker")


def unpack(name, folder):
    with tarfile.open(Path(__file__).parent / "released" / f"{name}.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder / name


@pytest.mark.parametrize("name", STARTERS)
def test_a_starter_kit_that_was_made_needs_nothing(gamefab, tmp_path, name):
    kit = unpack(name, tmp_path)
    record = (kit / "made.json").read_bytes()
    result = gamefab("check", kit, "--changed", "--json")
    manifest = json.loads(result.stdout)
    assert "Nothing has changed: all of it is made." in manifest["notes"]
    assert (result.exit_code, manifest["sheets"]) == (0, [])
    assert "on record already" in gamefab("made", kit).stdout
    assert (kit / "made.json").read_bytes() == record


def test_a_rulebook_that_gave_no_count_of_imported_parts_is_still_made(gamefab, tmp_path):
    """The archive is a kit of four drawn squares and a rulebook, recorded by the first release."""
    kit = unpack("own-parts", tmp_path)
    assert "Nothing has changed" in gamefab("check", kit, "--changed").stdout
    (kit / "r.md").write_text("Roll twice.")
    assert "Print the rulebook" in gamefab("check", kit, "--changed").stdout
