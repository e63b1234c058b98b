import subprocess
from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image

from fabrication.faces.deck import draw_deck
from fabrication.faces.preview import svg_of
from fabrication.printing.pdf import pdf_of
from fabrication.spec.load import load_kit

HEIGHT = 100  # mm; every board here is 200 x 100
PIXELS = 4  # to the mm


class Board:
    """One drawn board, read back from its PDF and its SVG. Places are in mm from the top left."""

    def __init__(self, deck, program):
        self.drawing, self.problems, self._program = deck.faces[0].front, deck.problems, program

    def words(self):
        """The centre of each word."""
        command = [self._program("pdftotext"), "-bbox", "-", "-"]
        page = subprocess.run(command, input=pdf_of([self.drawing], "board"), capture_output=True, check=True)
        words = ElementTree.fromstring(page.stdout).iterfind(".//{*}word")
        mm = 25.4 / 72 / 2
        return {
            word.text: tuple(mm * (float(word.get(f"{a}Min")) + float(word.get(f"{a}Max"))) for a in "xy")
            for word in words
        }

    def picture(self):
        command = [self._program("rsvg-convert"), "-b", "white", "-h", str(PIXELS * HEIGHT)]
        png = subprocess.run(command, input=svg_of(self.drawing).encode(), capture_output=True, check=True)
        return Image.open(BytesIO(png.stdout)).convert("RGB")

    def colours(self, *places):
        picture = self.picture()
        return [picture.getpixel((round(x * PIXELS), round(y * PIXELS))) for x, y in places]


@pytest.fixture
def board(make_kit, program):
    """Draws one part over a whole printed board, with a table named `t`."""

    def draw(part, table="name\nnothing\n"):
        spec = """
            format = 1
            name = "Test"
            tables.t.data = "t.csv"
            boards.main = { size = "200 x 100 mm", make = "print", layout = "main.toml" }
        """
        folder = make_kit(spec, **{"t.csv": table, "main.toml": f"format = 1\n[[part]]\n{part}"})
        return Board(draw_deck(load_kit(folder), "boards.main"), program)

    return draw
