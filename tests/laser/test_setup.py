"""What reaches the machine, and what the maker is told to set there."""

import io
from pathlib import Path

import ezdxf
import pytest

from fabrication.spec.profiles import load_profile, profile_names
from tests.sheets import files_of, kit_with, sampler

BOX = ("box", "--inside", "40x30x20mm", "--only", "laser")


@pytest.mark.parametrize("profile", ["generic", "epilog"])
def test_cuts_and_scores_plot_as_hairlines_and_engraving_does_not(profile):
    document = ezdxf.read(io.StringIO(files_of(sampler(), profile=profile)["dxf"].decode()))
    weights = {
        (entity.dxf.layer, entity.dxf.lineweight, document.layers.get(entity.dxf.layer).dxf.lineweight)
        for entity in document.modelspace()
    }
    by_layer, default = ezdxf.const.LINEWEIGHT_BYLAYER, ezdxf.const.LINEWEIGHT_DEFAULT
    assert weights == {("CUT", 0, 0), ("SCORE", 0, 0), ("ENGRAVE", by_layer, default)}


def test_a_build_and_calibrate_say_what_to_set(gamefab):
    for command in (BOX, ["calibrate"]):
        assert "Turn on Color Mapping" in gamefab(*command, "--profile", "epilog").stdout


def test_a_profile_of_ones_own_has_its_colours_and_steps_shown(gamefab):
    Path("own.toml").write_text('cut = "#FF00FF"\nsetup = ["Ask <b>Sam</b> for the [red]key."]', "utf-8")
    shown = gamefab(*BOX, "--profile", "own.toml").stdout
    assert "Cut the #FF00FF lines." in shown
    assert "Ask <b>Sam</b> for the [red]key." in shown
    assert "Ask &lt;b&gt;Sam&lt;/b&gt; for the [red]key." in Path("output/box/index.html").read_text("utf-8")


def test_the_manual_has_every_profiles_steps():
    manual = (Path(__file__).parents[2] / "docs/laser.md").read_text("utf-8")
    steps = [step for name in profile_names() for step in load_profile(kit_with(profile=name)).setup]
    assert steps
    assert [step for step in steps if step not in manual] == []
