"""The manual is run: each `sh` block, on the files that its page shows."""

import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import fabrication
from fabrication import limits
from tests.kernel import cadquery_or_skip

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
FOR_LOOKING_UP = {"api", "architecture", "commands", "figures", "glossary", "layout-keys", "limits", "spec"}
BLOCK = re.compile(
    r"^(?:[^\n]*`(?P<file>[\w./-]+\.\w+)`:\n\n)?```(?P<language>\w+)\n(?P<body>.*?)^```", re.M | re.S
)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [page for page in PAGES if "```sh\ngamefab" in text_of(page)], ids=name_of)
def test_the_commands_work(page, gamefab, monkeypatch):
    """A block is a file if the line before it ends with the file's name and a colon."""
    for block in BLOCK.finditer(text_of(page)):
        if block["language"] != "sh":
            if block["file"]:
                Path(block["file"]).parent.mkdir(parents=True, exist_ok=True)
                Path(block["file"]).write_text(block["body"], encoding="utf-8")
            continue
        for line in block["body"].replace("\\\n", " ").splitlines():
            program, *words = shlex.split(line, comments=True) or [""]
            if program == "cd":
                monkeypatch.chdir(*words)
            elif program == "gamefab":
                result = gamefab(*words)
                if "CadQuery" in result.stderr:
                    cadquery_or_skip()
                assert result.exit_code == (1 if "exits with 1" in line else 0), f"{line}\n{result.output}"


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text_of(page), flags=re.S)
    links = re.findall(r"\]\((?!https?:)([^)#\s]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []
    for file, anchor in re.findall(r"\]\(([\w./-]*)#([^)\s]+)\)", prose):
        headings = re.findall(r"^#+ (.*)", text_of(page.parent / file if file else page), re.M)
        assert anchor in [re.sub(r"[^\w -]", "", words).lower().replace(" ", "-") for words in headings], file


def test_the_readme_leads_to_every_page():
    assert [page.name for page in DOCS.glob("*.md") if f"(docs/{page.name})" not in text_of(PAGES[0])] == []


def test_the_code_names_only_pages_that_exist():
    sources = [ROOT / "pyproject.toml", ROOT / "run.py", *ROOT.glob("cards/*.toml")]
    sources += [*ROOT.glob("fabrication/**/*.py"), *ROOT.glob("templates/**/*.toml")]
    named = {name for source in sources for name in re.findall(r"\bdocs/[\w/-]+\.md", text_of(source))}
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_every_picture_is_shown_and_every_guide_has_one():
    shown = {page: re.findall(r"pictures/([\w-]+\.png)\)", text_of(page)) for page in PAGES}
    assert set().union(*shown.values()) == {picture.name for picture in DOCS.glob("pictures/*.png")}
    assert {page.stem for page, pictures in shown.items() if not pictures} == FOR_LOOKING_UP


def test_the_reference_is_that_of_the_code():
    for page, text in runpy.run_path(DOCS / "reference.py")["pages"]().items():
        assert text_of(page) == text, "run: python docs/reference.py"


def test_the_api_page_lists_the_public_names_and_its_example_runs(tmp_path):
    page = text_of(DOCS / "api.md").partition("## JSON")[0]
    assert sorted(re.findall(r"^\| `(\w+)", page, re.M)) == sorted(fabrication.__all__)
    example = re.search(r"```python\n(.*?)```", page, re.S)[1]
    printed = subprocess.check_output([sys.executable, "-c", example], cwd=tmp_path, text=True)
    assert "True ('laser/plywood-01.svg'" in printed


def test_every_limit_is_documented_at_its_value():
    documented = dict(re.findall(r"^\| `(\w+)` \| ([\d,]+)", text_of(DOCS / "limits.md"), re.M))
    actual = {
        name: value
        for name, value in vars(limits).items()
        if name.isupper() and isinstance(value, int | float)
    }
    del actual["MEGABYTE"]
    scale = {name: limits.MEGABYTE if name.endswith("_BYTES") else 1 for name in actual}
    assert documented == {name: f"{int(value) // scale[name]:,}" for name, value in actual.items()}
