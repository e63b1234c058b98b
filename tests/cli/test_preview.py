import http.client
import re
import socket
import subprocess
import sys

import pytest
from PIL import Image

SPEC = 'format = 1\nname = "First"\n[cards.deck]\ndata = "../deck.csv"\nlayout = "card.toml"\n'
LAYOUT = 'format = 1\n[[part]]\ninset = 10\npicture = "art.png"\n'
CARD = "document.querySelector('.faces img')?.src"


@pytest.fixture(scope="module")
def preview(tmp_path_factory):
    folder = tmp_path_factory.mktemp("preview") / "kit"
    folder.mkdir()
    (folder / "game.toml").write_text(SPEC)
    (folder / "card.toml").write_text(LAYOUT)
    (folder.parent / "deck.csv").write_text("name\nJump\n")
    Image.new("RGB", (400, 400), "red").save(folder / "art.png")
    command = [sys.executable, "-m", "fabrication", "preview", "--no-open"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield folder, int(re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())[1])
        finally:
            server.terminate()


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


def test_the_page_follows_each_kind_of_save(preview, browser):
    folder, port = preview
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
