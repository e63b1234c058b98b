"""The report, in real browsers."""

import io
import json
from unicodedata import normalize
from urllib.parse import unquote

import pytest
from pypdf import PdfReader

from fabrication import load_kit, plan, write
from fabrication.report.jobs import laser_steps
from fabrication.report.web import page_of
from fabrication.spec.profiles.back_steps import back_steps
from tests.report.kit import HOSTILE

DESKTOP, PHONE = (1280, 720), (360, 640)
VIEWS = {
    "desktop": ("chromium", DESKTOP),
    "phone": ("chromium", PHONE),
    "firefox-desktop": ("firefox", DESKTOP),
    "firefox-phone": ("firefox", PHONE),
}
both_widths = pytest.mark.parametrize("page", ["desktop", "phone"], indirect=True)
everywhere = pytest.mark.parametrize("page", VIEWS, indirect=True)
both_browsers = pytest.mark.parametrize("page", ["desktop", "firefox-phone"], indirect=True)

# How many pixels of a picture or a canvas are far from white, of 100 x 100.
INK = """((picture) => {
  const pen = new OffscreenCanvas(100, 100).getContext('2d');
  pen.drawImage(picture, 0, 0, 100, 100);
  const { data } = pen.getImageData(0, 0, 100, 100);
  return data.filter((red, i, all) => i % 4 == 0 && red < 225 && all[i + 3]).length;
})"""
LARGE_TITLE = "document.querySelector('#large[open] h2')?.textContent"


@pytest.fixture
def page(request, built):
    name, size = VIEWS[getattr(request, "param", "desktop")]
    browser = request.getfixturevalue(name)
    browser.resize(*size)
    browser.open((built[1] / "index.html").as_uri())
    return browser


def each(page, selector, script):
    return page.value(f"[...document.querySelectorAll({json.dumps(selector)})].map((it) => {script})")


def words(text):
    return " ".join(text.split())


def test_it_loads_nothing_else_and_users_text_stays_text(page, built):
    page.wait_for("[...document.images].every((image) => image.naturalWidth > 0)")
    requests = [event["request"]["url"] for event in page.reported("Network.requestWillBeSent")]
    assert [url for url in requests if not url.startswith("data:")] == [(built[1] / "index.html").as_uri()]
    assert page.reported("Runtime.exceptionThrown") == page.reported("Page.javascriptDialogOpening") == []
    assert page.value("[document.title, document.querySelector('.kit').textContent]") == [HOSTILE, HOSTILE]


@everywhere
def test_the_first_screen_has_what_matters_and_nothing_scrolls_sideways(page, built):
    manifest = json.loads((built[1] / "manifest.json").read_text("utf-8"))
    summary = words(each(page, "#summary", "it.innerText")[0])
    assert "It fits" in summary and "Built on" in summary
    assert f"Sheets {len(manifest['sheets'])} " in summary
    assert f"Laser time {manifest['laser']['minutes']:g} min" in summary
    assert f"Set up the laser, and cut {len(manifest['sheets'])} sheet" in summary
    assert "pages and the instructions" in summary and "Print 2 PDFs at actual size, and the" in summary
    assert each(page, "#contents", "it.getBoundingClientRect().bottom <= innerHeight") == [True]
    assert each(page, "#contents a", "it.hash.slice(1)") == each(page, "section", "it.id")

    assert page.value("document.documentElement.scrollWidth <= innerWidth && innerWidth") in (1280, 360)
    fits = "it.getBoundingClientRect().right <= it.parentElement.getBoundingClientRect().right + 0.5"
    assert each(page, "table", fits) == [True] * 4


def test_every_link_leads_to_a_file_or_a_section(page, built):
    links = set(map(unquote, each(page, "a", "it.getAttribute('href')")))
    files = {path.relative_to(built[1]).as_posix() for path in built[1].glob("[lp]*/**/*.*")}
    assert links - {f"#{name}" for name in each(page, "[id]", "it.id")} == files | {"manifest.json"}


@both_widths
def test_parts_and_what_trays_hold_are_text_that_can_be_found(page, built):
    for sheet in built[0].sheets:
        (caption,) = each(page, f"[id='sheet-{sheet.name.replace(' ', '%20')}'] figcaption", "it.innerText")
        assert all(on.part.name in caption for on in sheet.placements)
    assert "Bog Frog × 2" in words(page.value("sheets.innerText"))
    assert page.value("find('Dice × 5, in tray') && stowage.contains(getSelection().anchorNode)")
    assert min(each(page, "#stowage li", "parseFloat(getComputedStyle(it).fontSize)")) >= 14
    assert "Dice" in "".join(each(page, ".solids figcaption", "it.innerText"))


@both_widths
def test_components_go_by_their_names(page):
    assert "tokens." not in page.value("document.body.innerText")
    assert all(
        "Ingredients" in text for text in each(page, "#sheets, #laser, #budget, #faces", "it.innerText")
    )


def test_every_part_is_named_on_the_picture_of_its_sheet(page, built):
    names = each(page, "figure:not(.back) .names text", "it.textContent")
    assert sorted(names) == sorted(cut.part.name for cut in built[0].parts)


@both_browsers
def test_a_face_opens_large_from_the_keyboard(page):
    page.value("document.querySelector('.faces .open').focus()")
    page.press("Enter")
    page.wait_for(f"{LARGE_TITLE}?.endsWith('(1 of 2)')")
    page.press("ArrowRight")
    page.wait_for(f"{LARGE_TITLE}?.startsWith('Bog Frog') && document.querySelector('.stage img').complete")
    small, *_, large = each(page, ".faces img, .stage img", "it.clientHeight")
    assert large > 2 * small
    assert each(page, ".stage img", f"{INK}(it)")[0] > 50, "its letters are drawn"
    page.press("Escape")
    page.wait_for("!large.open && document.activeElement.closest('figure')?.innerText.includes('Bog Frog')")


@both_widths
def test_a_sheet_opens_large_with_its_files_and_zooms(page):
    page.value("document.querySelector('.sheets .open').click()")
    page.wait_for(f"{LARGE_TITLE}?.startsWith('ply wood-01')")
    assert each(page, "#large a", "it.textContent") == ["SVG", "DXF"]
    page.value("document.querySelector('[data-zoom]').click()")
    drawn = each(page, ".sheets figure:first-child .waste, .stage .waste", "it.getBoundingClientRect().width")
    assert drawn[1] > 2 * drawn[0]


@both_widths
def test_the_rulebook_is_there_beside_its_files(page, built):
    count = len(PdfReader(built[1] / "print/rulebook.pdf").pages)
    page.wait_for("[...documents.querySelectorAll('img')].every((image) => image.naturalWidth)")
    assert len(set(each(page, "#documents img", "it.src"))) == count
    assert each(page, "#documents summary a", "it.getAttribute('href')")[0] == "print/rulebook.pdf"


def test_a_face_far_down_a_long_deck_shows(chromium, make_kit, tmp_path):
    names = "".join(f"Card {number}\n" for number in range(1, 131))
    kit = make_kit(
        'format = 1\nname = "Long"\n[cards.deck]\ndata = "deck.csv"\n', **{"deck.csv": f"name\n{names}"}
    )
    (tmp_path / "page.html").write_text(page_of(plan(load_kit(kit))), encoding="utf-8")
    chromium.resize(*PHONE)
    chromium.open((tmp_path / "page.html").as_uri())
    assert each(chromium, ".faces figcaption", "it.textContent") == names.splitlines()
    chromium.value("window.last = document.images[129]; last.scrollIntoView()")
    chromium.wait_for(f"last.naturalWidth && {INK}(last) > 50")


@both_browsers
def test_the_box_the_trays_and_the_cups_are_drawn_and_turn(page, built):
    assert len(each(page, ".model", "0")) == len(built[0].assemblies) + len(built[0].solids)
    for noun in ("box", "trays", "cups"):
        page.value(f"window.view = document.querySelector('.model[id*={noun}] canvas'); view.focus()")
        page.wait_for(f"{INK}(view) > 1000")
        page.value("window.before = view.toDataURL(); 0")
        page.press("ArrowUp")
        page.wait_for("view.toDataURL() != before")


def test_each_model_is_beside_the_file_that_its_job_names(page, built, tmp_path):
    files = ["3d/box.step", *each(page, "#jobs-3d .where", "it.innerText")]
    (tmp_path / "page.html").write_text(page_of(built[0], files), encoding="utf-8")
    page.open((tmp_path / "page.html").as_uri())
    assert each(page, ".model", "it.querySelector('a')?.getAttribute('href')") == files


def test_the_box_is_dragged_and_exploded(page):
    page.value("[view, explode] = document.querySelectorAll('.assembly :is(canvas, input)'); explode.focus()")
    page.wait_for(f"{INK}(view) > 1000 && (before = view.toDataURL())")
    page.press("ArrowLeft")
    page.wait_for("view.toDataURL() != before && (before = view.toDataURL())")
    x, y = page.value("view.scrollIntoView(); [view.getBoundingClientRect().x + 200, 200]")
    for kind, along in (("mousePressed", 0), ("mouseMoved", 80), ("mouseReleased", 80)):
        page.call("Input.dispatchMouseEvent", type=kind, x=x + along, y=y, button="left", clickCount=1)
    page.wait_for("view.toDataURL() != before")


@pytest.mark.parametrize("page", ["desktop", "phone", "firefox-desktop"], indirect=True)
def test_tab_reaches_every_control(page):
    count = page.value(
        "window.controls = [...document.querySelectorAll('a, button, input, summary, canvas')]"
        ".filter((it) => it.checkVisibility()); window.reached = new Set();"
        "addEventListener('focusin', (event) => reached.add(event.target)); controls.length"
    )
    for _ in range(count):
        page.press("Tab")
    assert count > 60
    assert page.value("controls.filter((it) => !reached.has(it)).map((it) => it.outerHTML)") == []


def test_a_body_that_is_replaced_keeps_the_view_and_the_open_face(page):
    page.value("fresh = document.body.innerHTML; box = () => document.querySelector('canvas'); box().focus()")
    page.wait_for(f"{INK}(box()) > 1000 && (before = box().toDataURL())")
    page.press("ArrowUp")
    page.wait_for("box().toDataURL() != before && (turned = box().toDataURL())")
    page.value("document.querySelectorAll('.faces .open')[1].click()")
    page.wait_for(f"{LARGE_TITLE}?.startsWith('Bog Frog')")
    page.value(
        "document.body.innerHTML = fresh.replaceAll('Bog', 'Fen'); box().scrollIntoView(); gamefab.start()"
    )
    assert page.value(LARGE_TITLE).startswith("Fen Frog")
    page.wait_for("box().toDataURL() == turned")


@both_browsers
def test_printed_it_lists_every_job_with_its_file_and_copies(page, built):
    design = built[0]
    pages = PdfReader(io.BytesIO(page.printed())).pages
    text = normalize("NFKC", "".join("".join(one.extract_text().split()) for one in pages))
    once = [f"laser/{sheet.name}.svg" for sheet in design.sheets]
    once += ["print/deck.pdf", "print/rulebook-booklet.pdf", "print/assembly.pdf"]
    once += [f"3d/trays/{tray.name}.stl" for tray in design.storage.stowage.trays]
    assert [name for name in once if f"{name.replace(' ', '')}1copy" not in text] == []
    assert "3d/cups/shaker.stl2copies" in text and "laser/guides/plywood-0" in text
    steps = [*laser_steps(design), *back_steps(design.kit, ["ply wood-01"])[2:]]
    assert len(steps) > 5 and [step for step in steps if step.replace(" ", "") not in text] == []
    assert len(pages) <= 5 and "Shoppinglist" in text and "manifest.json" not in text


def test_each_job_has_a_box_to_tick_on_paper_too_and_each_sheet_a_large_map(page):
    page.call("Emulation.setEmulatedMedia", media="print")
    ticks = each(page, ".jobs li", "it.querySelector('[type=checkbox]').checkVisibility()")
    maps = each(page, ".sheets .sheet", "Math.round(it.getBoundingClientRect().width * 25.4 / 96)")
    page.call("Emulation.setEmulatedMedia", media="")
    assert set(maps) == {105}
    assert len(ticks) > 6 and all(ticks)


def test_the_shopping_list_is_priced(page, built):
    text = words(page.value("shopping.innerText"))
    assert f"{4.25 * len(built[0].sheets):.2f}" in text and "Laser time" in text and "Dice 5" in text


def test_a_failed_build_shows_what_does_not_fit_and_outdates_the_report(chromium, make_kit, tmp_path):
    kit = make_kit(
        'format = 1\nname = "Coins"\n[stock.ply]\nsize = "100 x 100 mm"\nthickness = "3 mm"\n'
        '[tokens.coins]\nsize = "60 mm"\ncount = 2\n'
    )
    write(plan(load_kit(kit)), tmp_path, only=["laser"])
    write(plan(load_kit(kit)), tmp_path, only=["print"])
    chromium.resize(*PHONE)
    chromium.open((tmp_path / "index.html").as_uri())
    assert each(chromium, "#jobs a[href$='.svg']", "it.innerText") == ["laser/ply-01.svg", "laser/ply-02.svg"]
    write(plan(load_kit(kit, ["stock.ply.sheets=1"])), tmp_path)
    chromium.open((tmp_path / "problems.html").as_uri())
    assert chromium.value("verdict.textContent") == "It cannot fit"
    text = chromium.value("problems.innerText")
    assert "--set stock.ply.sheets=2" in text and "of Coins" in text and "tokens.coins" not in text
    assert "The parts cannot fit on the ply." in text and "cannot-fit" not in text
    assert (len(each(chromium, "figure.over", "0")), each(chromium, "[data-job]", "0")) == (1, [])
    chromium.open((tmp_path / "index.html").as_uri())
    text = chromium.value("document.body.innerText")
    assert "The last build failed" in text and "--set stock.ply.sheets=2" in text and "It fits" not in text
    assert "of Coins" in text and chromium.value("document.documentElement.scrollWidth") == PHONE[0]
