"""What the report says of the build that wrote it, and of those before and after."""

import errno
import gc
import html
import re
import shutil
import weakref
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest.mock import Mock

import pytest

from fabrication import BadInput, load_kit, plan, write
from fabrication.report.face_pictures import deck_gallery
from fabrication.report.web import page_of
from fabrication.report.wording import part_names, with_titles

SPEC = """format = 1
name = "Small"
[stock.ply]
size = "200 x 200 mm"
thickness = "3 mm"
[tokens.coins]
data = "things.csv"
size = "30 mm"
back = "back"
[cards.deck]
data = "things.csv"
"""


@pytest.fixture
def small(make_kit):
    return make_kit(SPEC, **{"things.csv": "name,quantity\nSun,2\n"})


def page(folder="output/kit"):
    return Path(folder, "index.html").read_text("utf-8").partition("<body>")[2]


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def files():
    return {path: path.read_bytes() for path in Path("output").rglob("*.*") if ".written" not in path.parts}


def test_the_time_of_the_build_changes_the_report_and_no_other_file(gamefab, small, monkeypatch):
    monkeypatch.delenv("SOURCE_DATE_EPOCH", raising=False)
    gamefab("build", small)
    first, stamp = files(), re.search(r'datetime="([^"]*)"', page())[1]
    assert timedelta(0) <= datetime.now(UTC) - datetime.fromisoformat(stamp) < timedelta(minutes=10)
    with monkeypatch.context() as later:
        later.setattr("fabrication.workshop.results.build_time", lambda: datetime(2099, 1, 1, tzinfo=UTC))
        gamefab("build", small)
    assert {path.name for path, _ in first.items() ^ files().items()} == {"index.html"}
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1800000000")
    gamefab("build", small, "--only", "laser")
    assert "Built on 15 Jan 2027 at 08:00 UTC" in text_of(page())
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "noon")
    assert "is not a time" in gamefab("build", small).stderr


def test_only_keeps_the_links_to_files_that_are_still_there(gamefab, small):
    gamefab("build", small, "--only", "print")
    assert "To get them, build with --only laser" in text_of(page()) and 'href="laser/' not in page()
    gamefab("build", small)
    assert "earlier build" not in page()
    Path("output/kit/laser/ply-01.dxf").unlink()
    gamefab("build", small, "--only", "print")
    assert 'href="laser/ply-01.svg"' in page() and "ply-01.dxf" not in page().replace("s/ply-01.dxf", "")
    assert "may not match this page. To bring them up to date, build with --only laser" in text_of(page())


def test_a_spec_that_cannot_be_read_outdates_the_report_until_it_is_mended(gamefab, small):
    gamefab("build", small, "--only", "laser")
    for slip in ("3", "three mm"):
        (small / "game.toml").write_text(SPEC.replace("3 mm", slip))
        assert gamefab("build", small).exit_code == 2
        assert f'thickness is "{slip}"' in text_of(page()) and "It fits" not in page()
        assert page().count("The last build failed") == page().count("game.toml:5") == 1
    (small / "game.toml").write_text(SPEC)
    assert gamefab("build", small, "--only", "laser").stderr == ""
    assert "It fits" in page() and "failed" not in page()


def test_a_drawing_that_cannot_be_read_outdates_the_report_of_its_nest(gamefab):
    square = '<rect width="20" height="20" fill="none" stroke="red"/>'
    whole = f'<svg xmlns="http://www.w3.org/2000/svg" width="30mm" viewBox="0 0 30 30">{square}</svg>'
    for drawing, verdict in ((whole, "It fits"), (whole[:-20], "The last build failed")):
        Path("part.svg").write_text(drawing, "utf-8")
        gamefab("nest", "part.svg", "--sheet", "100x100mm")
        assert re.search(r"<h1.*?>(.*?)[,<]", page("output/nest"))[1] == verdict


def test_the_option_that_chooses_what_is_cut_is_shown_as_code(gamefab, make_kit):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="30mm" viewBox="0 0 30 30" fill="none">'
    svg += '<rect width="20" height="20" stroke="red"/><path d="M5 5h9" stroke="blue"/></svg>'
    spec = 'format = 1\nname = "Kit"\nstock.ply = { size = "99 x 99 mm", thickness = "3 mm" }\n'
    kit = make_kit(spec + 'parts.tag.file = "tag.svg"', **{"tag.svg": svg})
    gamefab("build", str(kit), "--only", "laser", "-o", "output/kit")
    gamefab("nest", str(kit / "tag.svg"), "--sheet", "100x100mm")
    for folder in ("output/kit", "output/nest"):
        assert re.search(r"To choose what is cut, edit: <code>[^`<]+</code></p>", page(folder))


BOX = ("box", "--inside", "40x40x20mm", "--only", "laser")


@pytest.mark.parametrize(
    ("command", "slips"),
    [
        (BOX, ["--lid=round", "--notches", "--sheets=two", "--only=wood", "--thicknes=2mm"]),
        (("nest", "cuts.csv", "--sheet", "99x99mm"), ["--keep-out=knot", "--force-units", "--units=feet"]),
        (("build", "kit", "--only", "laser"), ["--copies=0", "--only=wood", "--set=colour=red"]),
    ],
    ids=["box", "nest", "build"],
)
def test_a_bad_option_outdates_the_report_in_its_folder_and_no_other(gamefab, small, command, slips):
    Path("cuts.csv").write_text("name,width,height\nTile,20 mm,20 mm\n", "utf-8")
    gamefab(*command)
    (usual,) = Path("output").iterdir()
    shutil.copytree(usual, "other")
    good = page(usual)
    assert gamefab(*command, "--help").exit_code == 0
    for slip in slips:
        assert gamefab(*command, slip, "-o", "other").exit_code == 2
        assert "The last build failed" in page("other") and "It fits" not in page("other")
        assert re.search(r"\w+", slip)[0] in text_of(page("other").partition("</header>")[0])
    assert page(usual) == good
    gamefab(*command, slips[0])
    assert "The last build failed" in page(usual)


@pytest.mark.parametrize(
    ("error", "words"),
    [(OSError(errno.ENOSPC, "No space left"), "Free some space"), (MemoryError(), "It stopped part way")],
)
def test_a_failure_while_writing_outdates_the_report_and_keeps_the_files(small, monkeypatch, error, words):
    monkeypatch.chdir(small)
    design = plan(load_kit(small))
    write(design, "output/kit", ["laser"])
    before = files()
    monkeypatch.setattr("fabrication.workshop.staging.write_through", Mock(side_effect=error))
    with pytest.raises((BadInput, MemoryError)):
        write(design, "output/kit", ["laser"])
    assert {path.name for path, _ in before.items() ^ files().items()} == {"index.html"}
    assert words in text_of(page()) and "It fits" not in page()


def test_a_failure_leaves_a_page_that_is_not_ours_alone(gamefab, small):
    Path("site/.written").mkdir(parents=True)
    Path("site/index.html").write_text('<header id="mine">Hello</header>', "utf-8")
    assert gamefab("build", small, "-o", "site", "--set", "stock.ply.sheets=0").exit_code == 1
    assert Path("site/index.html").read_text("utf-8") == '<header id="mine">Hello</header>'


def test_it_has_every_instruction_and_warning_that_the_terminal_gives(gamefab, small):
    gamefab("build", small)
    gamefab("made", small)
    result = gamefab(
        "build", small, "--copies", 2, "--set", "laser.passes=2", "--set", "tokens.coins.spares=1"
    )
    steps = re.findall(r"^(?:- |\d\. |Print cards.deck: |(?=The sheets))(.+)", result.stdout, re.MULTILINE)
    text = text_of(page())
    assert len(steps) > 10 and [step for step in steps if step not in text] == []
    for said in (" ".join(result.stderr.split()), text):
        assert "and these files ignore that" in said
    assert "`" in result.stderr and "`" not in text


def test_made_takes_the_name_on_each_tick_box_and_then_a_recut_has_none(gamefab, small):
    gamefab("build", small)
    names = re.findall(r'data-job="([^"]*)"', page())
    assert names == ["ply-01", "deck"] and gamefab("made", small, *names).exit_code == 0
    gamefab("made", small, "--spoiled", "ply-01")
    gamefab("build", small, "--changed")
    assert re.findall(r'data-job="([^"]*)"', page("output/kit-recut")) == ["ply-01"]
    assert "Sheets to cut 1 3 mm ply, 1 put back" in text_of(page("output/kit-recut"))
    gamefab("made", small)
    nothing_left = gamefab("build", small, "--changed")
    assert nothing_left.exit_code == 0 and "There is nothing to cut or print" in page("output/kit-recut")


def test_a_recut_shows_only_what_it_cuts_and_says_how_beside_the_sheet(gamefab, small):
    neck = '<path d="M0 0H20V9.7H24V0H44V20H24V10.3H20V20H0Z" fill="none" stroke="red"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="44mm" viewBox="0 0 44 20">{neck}</svg>'
    (small / "pawn.svg").write_text(svg)
    (small / "game.toml").write_text(SPEC.replace("30 mm", "25 mm") + '[parts.pawn]\nfile = "pawn.svg"\n')
    gamefab("build", small, "--only", "laser")
    assert "pawn.svg" in page() and "fragile" in page()
    assert set(re.findall(r"<tspan.*?>(.*?)<", page())) == {"pawn"}, "a name would hide a coin's artwork"
    assert "Engrave the black areas" in page()
    gamefab("made", small)
    said = gamefab("build", small, "--changed", "--only", "laser", "--set", "laser.artwork=score").stdout
    recut = page("output/kit-recut")
    assert "pawn.svg" not in recut and "fragile" not in recut
    assert "<code>gamefab made --keep" in recut and "`" not in recut
    above, _, figure = recut.partition('id="sheet-ply-01"')
    assert "Put ply-01 back" in figure and "Put ply-01 back" not in above
    for words in (said, recut):
        assert "Score the blue lines at low power, and cut" in words and "black areas" not in words


def test_lids_are_not_counted_as_trays(make_kit):
    spec = 'format = 1\nname = "Lids"\n[bought.dice]\ncount = 4\n[containers.kit]\ncount = 4\n'
    design = plan(load_kit(make_kit(spec + 'holds = ["bought.dice"]\nmake = "3d"\nlid = true\n')))
    assert "3D print 4 trays and 4 lids" in text_of(page_of(design))


def test_pictures_are_drawn_once_and_go_with_their_plan(small):
    design = plan(load_kit(small))
    first = page_of(design)
    gallery = weakref.ref(deck_gallery(design.impositions[0].deck))
    assert page_of(design) == first and deck_gallery(design.impositions[0].deck) is gallery()
    design = plan(load_kit(small))
    page_of(design)
    gc.collect()
    assert gallery() is None


def test_parts_are_listed_in_the_order_of_their_numbers(make_kit):
    kit = make_kit(SPEC, **{"things.csv": "name,quantity\nD10,1\nD2,2\n20,3\n5,1\n"})
    (sheet,) = plan(load_kit(kit), quick=True).sheets
    assert part_names(sheet) == {"tokens.coins": "5, “20” ×\u00a03, D2 ×\u00a02, D10"}


@pytest.mark.parametrize(
    "typed",
    ["--set tokens.coins.count=2", "--keep tokens.coins", "[tokens.coins]", "tokens.coins/sun", "a.csv"],
)
def test_a_key_that_is_to_be_typed_stays(typed):
    said = with_titles(f"Fewer of tokens.coins, or {typed} for tokens.coins.", {"tokens.coins": "Coins"})
    assert said == f"Fewer of Coins, or {typed} for Coins."
