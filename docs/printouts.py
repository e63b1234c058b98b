"""Pictures of the files that gamefab's commands write: laser files, cards, charts and pages of PDFs."""

import re
import shlex
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
import resvg_py
from examples import write_files_of
from PIL import Image

GAMEFAB = (sys.executable, "-m", "fabrication")
TABLE = "#2E3B3A"
GAP = 16  # pixels


def _run(command: str, folder: Path) -> None:
    subprocess.run([*GAMEFAB, *shlex.split(command)], cwd=folder, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def after(*commands: str, page: str | None = None) -> Iterator[Path]:
    """A new folder in which these gamefab commands have run, on the files that `page` of the manual shows."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        if page:
            write_files_of(page, Path(name))
        for command in commands:
            _run(command, Path(name))
        yield Path(name)


def side_by_side(images: Sequence[Image.Image]) -> Image.Image:
    width = sum(image.width + GAP for image in images) + GAP
    row = Image.new("RGB", (width, max(image.height for image in images) + 2 * GAP), TABLE)
    left = GAP
    for image in images:
        row.paste(image, (left, (row.height - image.height) // 2))
        left += image.width + GAP
    return row


def _laser_file(file: Path, pixels_per_mm: float) -> Image.Image:
    """Its hairlines are widened, so that they can be seen."""
    svg = file.read_text(encoding="utf-8")
    svg = re.sub(r'stroke-width="[^"]*"', f'stroke-width="{1.3 / pixels_per_mm}"', svg)
    png = resvg_py.svg_to_bytes(svg, dpi=25.4 * pixels_per_mm, background="white")
    return Image.open(BytesIO(png)).convert("RGB")


def _pages(file: Path, *indexes: int, dpi: float = 50) -> list[Image.Image]:
    document = pypdfium2.PdfDocument(file.read_bytes())
    return [document[index % len(document)].render(scale=dpi / 72).to_pil() for index in indexes]


def gauge() -> Image.Image:
    with after("calibrate --thickness 3mm -o .") as folder:
        return side_by_side([_laser_file(folder / "laser/calibration.svg", 6)])


def laser_file() -> Image.Image:
    with after("build two-sided --only laser -o out", page="layers.md") as folder:
        return side_by_side([_laser_file(folder / "out/laser/plywood-01.svg", 5)])


def nested() -> Image.Image:
    with after("nest shelf.csv tag.svg:12 --sheet 12x12in -o out", page="parts.md") as folder:
        return side_by_side([_laser_file(file, 1.5) for file in sorted(folder.glob("out/laser/*.svg"))])


def lantern_sheets() -> Image.Image:
    with after("build --only laser -o out", page="tutorial.md") as folder:
        return side_by_side([_laser_file(file, 1.6) for file in sorted(folder.glob("out/laser/*.svg"))])


def lantern_pages() -> Image.Image:
    with after("build --only print -o out", page="tutorial.md") as folder:
        pdfs = folder / "out/print"
        return side_by_side([*_pages(pdfs / "deck.pdf", 1), *_pages(pdfs / "assembly.pdf", 0, 2)])


def _cards_of_layouts_page(table: str, layout: str) -> Image.Image:
    with after(f"cards {table} --layout {layout} --png out --dpi 100", page="layouts.md") as folder:
        return side_by_side([Image.open(file).convert("RGB") for file in sorted(folder.glob("out/*.png"))])


def cost_curve() -> Image.Image:
    command = "odds deck.csv --spread cost --where '{type} != land' --chart curve.png"
    with after(command, page="playtest.md") as folder:
        return Image.open(folder / "curve.png").convert("RGB")


def _chart_of_lengths(folder: Path) -> Image.Image:
    (chart,) = folder.glob("out/length*.svg")
    png = resvg_py.svg_to_bytes(chart.read_text(encoding="utf-8"), width=700, dpi=96, background="white")
    return Image.open(BytesIO(png)).convert("RGB")


def lengths() -> Image.Image:
    with after("playtest potion-poker --games 100 -o out") as folder:
        return _chart_of_lengths(folder)


def pig() -> Image.Image:
    """Python finds the example's rules in the folder that it runs in, by the files that pip would write."""
    with after(page="rules.md") as folder:
        installed = folder / "pig-1.dist-info"
        installed.mkdir()
        (installed / "METADATA").write_text("Name: pig\nVersion: 1\n", encoding="utf-8")
        (installed / "entry_points.txt").write_text("[gamefab.rules]\npig = pig:RULES\n", encoding="utf-8")
        _run("playtest --compare goal=30,60,100 --jobs 1 -o out", folder)
        return _chart_of_lengths(folder)


def card_pages() -> Image.Image:
    with after("cards blank --deck deck --duplex long-edge -o deck.pdf") as folder:
        return side_by_side(_pages(folder / "deck.pdf", 0, 1))


def sealed() -> Image.Image:
    with after("cards blank --deck deck --laminate sealed -o deck.pdf") as folder:
        return side_by_side(_pages(folder / "deck.pdf", 0, -1))


def instructions() -> Image.Image:
    with after("box --inside 200x150x60mm --columns 3 --rows 2 --only print -o out") as folder:
        return side_by_side(_pages(folder / "out/print/assembly.pdf", 0, 1, 2))


def rulebook() -> Image.Image:
    with after("build blank --only print -o out") as folder:
        return side_by_side(_pages(folder / "out/print/rulebook.pdf", 0, 1, dpi=70))


PICTURES = {
    "gauge": gauge,
    "laser-file": laser_file,
    "nested": nested,
    "lantern-sheets": lantern_sheets,
    "lantern-pages": lantern_pages,
    "first-layout": partial(_cards_of_layouts_page, "spells.csv", "spell.toml"),
    "repeats": partial(_cards_of_layouts_page, "potions.csv", "potion.toml"),
    "cost-curve": cost_curve,
    "lengths": lengths,
    "pig": pig,
    "card-pages": card_pages,
    "sealed": sealed,
    "instructions": instructions,
    "rulebook": rulebook,
}
