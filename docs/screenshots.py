"""Pictures of the report and the preview. They need Chromium, on a POSIX system."""

import base64
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from pathlib import Path

from PIL import Image
from printouts import GAMEFAB, after, side_by_side

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.browser import Browser

IS_IDLE = "!document.body.classList.contains('busy')"


@contextmanager
def _window(folder: Path, width: int, height: int) -> Iterator[Browser]:
    with closing(Browser("chromium", folder / "profile")) as browser:
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        browser.call("Emulation.setDeviceMetricsOverride", **size)
        browser.call("Emulation.setScrollbarsHidden", hidden=True)
        yield browser


def _screenshot(browser: Browser, **options: object) -> Image.Image:
    png = base64.b64decode(browser.call("Page.captureScreenshot", **options)["data"])
    return Image.open(BytesIO(png)).convert("RGB")


def _part_of(report: Path, selector: str, *, width: int = 1000, scale: float = 1) -> Image.Image:
    """One element of the report in that folder, with a margin."""
    with _window(report, width, 4000) as browser:
        browser.open((report / "index.html").as_uri())
        browser.value(f"document.querySelector({selector!r}).scrollIntoView({{block: 'center'}})")
        clip = browser.value(
            f"""(box => ({{x: box.x + scrollX - 8, y: box.y + scrollY - 8, width: box.width + 16,
            height: box.height + 16}}))(document.querySelector({selector!r}).getBoundingClientRect())"""
        )
        return _screenshot(browser, clip={**clip, "scale": scale})


def report() -> Image.Image:
    with after("build potion-poker --only laser,print -o out") as folder, _window(folder, 1180, 1426) as page:
        page.open((folder / "out/index.html").as_uri())
        return _screenshot(page)


def minutes() -> Image.Image:
    with after("build blank --only laser --set laser.visit_minutes=12 -o out") as folder:
        return _part_of(folder / "out", "section#laser")


def stock() -> Image.Image:
    with after("build market --only laser -o out", page="budget.md") as folder:
        return _part_of(folder / "out", "section#sheets")


def packing() -> Image.Image:
    with after("build potion-poker --only laser -o out") as folder:
        return _part_of(folder / "out", ".stowed figure", scale=1.5)


def recut() -> Image.Image:
    """The last sheet as it was cut, and put back for two pieces that were spoiled."""
    commands = (
        "new blank game",
        "build game --only laser -o first",
        "made game",
        "made game --spoiled five-2 --spoiled box/front",
        "build game --changed --only laser -o again",
    )
    with after(*commands) as folder:
        (sheet,) = folder.glob("again/laser/*.svg")
        figure = f"#sheet-{sheet.stem} button"
        both = [_part_of(folder / build, figure, scale=2) for build in ("first", "again")]
    return side_by_side([image.resize((480, 480), Image.Resampling.LANCZOS) for image in both])


def preview() -> Image.Image:
    """The blank kit, with too few minutes typed into the panel."""
    command = [*GAMEFAB, "preview", "game", "--no-open"]
    with (
        after("new blank game") as folder,
        _window(folder, 1180, 680) as page,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server,
    ):
        try:
            page.open(re.findall(r"http://\S+/", server.stdout.readline())[0])
            page.value(
                """const field = document.querySelector('[name="laser.minutes"]');
                field.value = 13;
                field.dispatchEvent(new Event('change', { bubbles: true }))"""
            )
            page.wait_for(f"{IS_IDLE} && document.getElementById('broken') !== null")
            page.value("document.getElementById('sheets').scrollIntoView(); scrollBy(0, -220)")
            return _screenshot(page)
        finally:
            server.terminate()


PICTURES = {
    "report": report,
    "minutes": minutes,
    "stock": stock,
    "packing": packing,
    "recut": recut,
    "preview": preview,
}
