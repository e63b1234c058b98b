import http.client
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import urlopen

import pytest
from PIL import Image

SPEC = 'format = 1\nname = "First"\n[cards.deck]\ndata = "../deck.csv"\nlayout = "card.toml"\n'
LAYOUT = 'format = 1\n[[part]]\ninset = 10\npicture = "art.png"\n'
CARD = "document.querySelector('.faces img')?.src"


@contextmanager
def running(folder, port=0):
    command = [sys.executable, "-m", "fabrication", "preview", "--no-open", "--port", str(port)]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server, int(re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())[1])
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def preview(tmp_path_factory):
    folder = tmp_path_factory.mktemp("preview") / "kit"
    folder.mkdir()
    (folder / "game.toml").write_text(SPEC)
    (folder / "card.toml").write_text(LAYOUT)
    (folder.parent / "deck.csv").write_text("name\nJump\n")
    Image.new("RGB", (400, 400), "red").save(folder / "art.png")
    with running(folder) as (_, port):
        yield folder, port


def status_of(port, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as answer:
        return answer.status


def test_it_serves_the_report_and_no_file(preview):
    folder, port = preview
    assert status_of(port, "/") == 200
    for path in ("/game.toml", "/../deck.csv", "/%2e%2e/deck.csv", f"/{folder}/game.toml"):
        assert status_of(port, path) == 404
    assert status_of(port, "/", Host="elsewhere.invalid") == 403


def test_it_listens_on_the_loopback_address_only():
    from fabrication.workshop.preview.server import PreviewServer

    with PreviewServer(0) as server:
        assert server.socket.getsockname()[0] == "127.0.0.1"


def test_a_port_that_is_taken_is_explained(gamefab):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = gamefab("preview", "blank", "--port", taken.getsockname()[1])
    assert result.exit_code == 2 and "cannot be used" in result.stderr


def test_the_page_follows_each_kind_of_save(preview, chromium):
    (folder, port), browser = preview, chromium
    browser.open(f"http://127.0.0.1:{port}/")
    (folder.parent / "deck.csv").write_text("name\nLeap\n")
    browser.wait_for("document.body.innerText.includes('Leap')")
    for save in (
        lambda: Image.new("RGB", (400, 400), "blue").save(folder / "art.png"),
        lambda: (folder / "card.toml").write_text(LAYOUT.replace("10", "15")),
    ):
        browser.wait_for(CARD)
        before = browser.value(CARD)
        save()
        browser.wait_for(f"{CARD} && {CARD} != {before!r}")

    (folder / "game.toml").write_text(SPEC + "size = '2 x 3'\n")
    browser.wait_for("document.getElementById('broken')?.innerText.includes('game.toml:6')")
    browser.wait_for("document.body.innerText.includes('Leap')")
    (folder / "game.toml").write_text(SPEC.replace("First", "Second"))
    browser.wait_for("document.title == 'Second' && !document.getElementById('broken')")
    assert sorted(path.name for path in folder.iterdir()) == ["art.png", "card.toml", "game.toml"]


def can_be_pressed(selector):
    """Whether a click on its middle reaches it: it is in view, uncovered, and not inert."""
    return f"""((it) => {{
      const box = it?.getBoundingClientRect();
      return it?.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
    }})(document.querySelector({selector!r}))"""


@pytest.mark.parametrize("size", [(1280, 720), (360, 640)], ids=["desktop", "phone"])
def test_an_error_shows_over_the_open_card_which_stays_open_and_follows_the_save(preview, chromium, size):
    (folder, port), browser = preview, chromium
    browser.resize(*size)
    browser.open(f"http://127.0.0.1:{port}/")
    browser.value("""said = new Set(); const line = document.getElementById('status');
      new MutationObserver(() => said.add(line.innerText)).observe(line, { childList: true });
      document.querySelector('.faces .open').click()""")
    browser.wait_for("large.open")
    for slip in ("flme", "gone.png"):
        (folder / "card.toml").write_text(LAYOUT.replace("art.png", slip))
        browser.wait_for(shows("broken", slip) + " && broken.innerText.startsWith('1 problem to mend')")
        assert browser.value(f"{can_be_pressed('#broken')} && {can_be_pressed('[data-close]')}")
    browser.press("Escape")
    browser.wait_for(f"!large.open && scrollTo(0, 9999) != 0 && {can_be_pressed('#broken')}")
    browser.value("document.querySelector('.faces .open').click()")
    (folder / "card.toml").write_text(LAYOUT)
    (folder.parent / "deck.csv").write_text(f"name\nHop {size[0]}\n")
    browser.wait_for(shows("large-title", f"Hop {size[0]}") + " && !document.getElementById('broken')")
    assert browser.value("large.open && said.has('Working…')")


def test_a_save_keeps_the_angle_of_a_3d_view(preview, chromium):
    (folder, port), browser = preview, chromium
    view = "document.querySelector('canvas')"
    browser.open(f"http://127.0.0.1:{port}/")
    (folder / "game.toml").write_text(SPEC + "[cups.shaker]\ndice = 2\n")
    browser.wait_for(shows("models", "1 cup to print"))
    browser.value(f"{view}.focus()")
    browser.wait_for(f"{view}.hasAttribute('width') && (before = {view}.toDataURL())")
    browser.press("ArrowUp")
    browser.wait_for(f"{view}.toDataURL() != before && (turned = {view}.toDataURL())")
    (folder / "game.toml").write_text(SPEC + "[cups.shaker]\ndice = 2\ncount = 3\n")
    browser.wait_for(shows("models", "3 cups to print") + f" && {view}.toDataURL() == turned")


def test_only_its_own_page_can_give_an_order(preview):
    folder, port = preview
    token = re.search(r'data-token="([^"]+)"', urlopen(f"http://127.0.0.1:{port}/").read().decode())[1]
    right = {"Origin": f"http://127.0.0.1:{port}", "X-Token": token}

    def status(headers, path="/undo", body="{}"):
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
        connection.request("POST", path, body, {name: value for name, value in headers.items() if value})
        with connection.getresponse() as answer:
            return answer.status

    elsewhere = {"Host": "elsewhere.invalid", "Origin": "http://elsewhere.invalid"}
    for wrong in (
        {"X-Token": ""},
        {"X-Token": "guess"},
        {"Origin": ""},
        {"Origin": "http://127.0.0.1:1"},
        elsewhere,
    ):
        assert status(right | wrong, "/build") == 403
    assert [status(right, body=body) for body in ("[", "[]", '{"a": 1}')] == [400] * 3
    assert (status(right, "/erase"), status(right)) == (404, 200)
    assert not (folder / "output").exists()


GAME = """# My game
format = 1
name = "Panel"

[stock.ply]   # from the cupboard
size = "100 x 100 mm"
thickness = "3 mm"   # measured?
sheets = 2

[tokens.coins]
count = 8
size = "40 mm"
label = "One"
"""
IDLE = "!document.body.classList.contains('busy')"
TICKS = "[...document.querySelectorAll('[data-job]')].map((box) => box.checked)"


def type_in(browser, key, value):
    browser.value(f"document.querySelector('[name=\"{key}\"]').select()")
    browser.type(value)
    browser.press("Enter")


def shows(element, words):
    return f"{IDLE} && document.getElementById('{element}')?.innerText.includes({words!r})"


@pytest.mark.parametrize(
    ("name", "width", "height"), [("chromium", 1280, 800), ("chromium", 360, 740), ("firefox", 1280, 800)]
)
def test_a_maker_measures_mends_saves_builds_and_records_on_the_page(request, tmp_path, name, width, height):
    spec, browser = tmp_path / "game.toml", request.getfixturevalue(name)
    spec.write_text(GAME)
    browser.resize(width, height)
    with running(tmp_path) as (server, port):
        browser.open(f"http://127.0.0.1:{port}/")
        browser.value(
            "settings.open = true; document.querySelector('#panel summary').focus(); scrollTo(0, 700)"
        )
        reached = []
        for _ in range(8):
            browser.press("Tab")
            reached.append(browser.value("document.activeElement.name || document.activeElement.id"))
        assert reached == [
            *("stock.ply.thickness", "stock.ply.sheets", "laser.kerf", "laser.profile", "laser.artwork"),
            *("laser.minutes", "print.paper", "build"),
        ]
        assert browser.value("document.documentElement.scrollWidth") <= width

        type_in(browser, "stock.ply.sheets", "1")
        browser.wait_for(shows("broken", "1 more sheet"))
        assert browser.value("[scrollY, broken.getBoundingClientRect().top < 50, build.disabled]") == [
            700,
            True,
            True,
        ]
        assert "It fits" in browser.value("verdict.innerText"), "the last good result stays"
        browser.value("broken.querySelector('button').focus()")
        browser.press("Enter")
        browser.wait_for(f"{IDLE} && !document.getElementById('broken')")
        assert browser.value("document.activeElement.id") == "orders"
        type_in(browser, "stock.ply.thickness", "2.85 mm")
        browser.wait_for(shows("jobs", "2.85 mm"))
        kept = browser.value("[scrollY, document.activeElement.name, document.activeElement.selectionStart]")
        assert kept == [700, "stock.ply.thickness", len("2.85 mm")]
        assert browser.value(shows("notice", "Not saved: Sheets, Thickness."))
        assert [path.name for path in tmp_path.iterdir()] == ["game.toml"] and spec.read_text() == GAME

        spec.write_text(edited := GAME.replace('"One"', '"Two"'))
        browser.wait_for(shows("faces", "Two"))
        browser.value("save.click()")
        browser.wait_for(shows("notice", "Saved"))
        assert spec.read_text() == edited.replace('"3 mm"', '"2.85 mm"')

        browser.value("build.click()")
        browser.wait_for(shows("notice", "The files are in"))
        link = browser.value("document.querySelector('#jobs a[href$=\".svg\"]').href")
        assert urlopen(link).read() == next(tmp_path.glob("output/*/laser/ply-01.svg")).read_bytes()
        browser.value("document.querySelector('[data-job=\"ply-02\"]').click()")
        browser.wait_for(shows("notice", "ply-02 is on record"))
        assert browser.value(TICKS) == [False, True]
        assert browser.value(shows("next", "cut 2 sheets (1 made, 1 to go)"))
        assert "ply-02" in (tmp_path / "made.json").read_text()
        type_in(browser, "laser.kerf", "wide")
        browser.wait_for(shows("broken", "Kerf is"))
        assert urlopen(link).status == 200, "the last good result keeps its files"
        browser.value("undo.click()")
        browser.wait_for(f"{IDLE} && !document.getElementById('broken')")
        assert browser.value(f"[{TICKS}, afresh.innerText]") == [[False, True], ""]
        spec.write_text(spec.read_text().replace('"Two"', '"Six"'))
        type_in(browser, "stock.ply.sheets", "3 sheets")
        browser.wait_for(f"{IDLE} && {can_be_pressed('#go-on')}")
        browser.value("document.getElementById('go-on').click()")
        browser.wait_for(f"{IDLE} && recut.checked && !afresh.innerText")

        server.terminate()
        browser.wait_for(shows("status", f"--port {port}"))
    with running(tmp_path, port):
        browser.wait_for(shows("notice", "Not saved: Sheets.") + " && !document.body.matches('.gone')")
        assert browser.value("recut.checked && fields.querySelector('.changed input').value") == "3"
    if name == "chromium":
        assert browser.reported("Runtime.exceptionThrown") == []
