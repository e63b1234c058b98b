import json
import os
from pathlib import Path

import pytest
import shapely

from tests.readback import read_laser


class Bench:
    """One kit's folder, which is also the current one. Builds give their manifest."""

    def __init__(self, gamefab):
        self.gamefab, self.spec = gamefab, Path("game.toml")

    def start(self, kit, *changes):
        """From a file of `kits/`, with pairs of old and new text."""
        self.spec.write_text((Path(__file__).parent / "kits" / f"{kit}.toml").read_text())
        self.edit(*changes)

    def edit(self, *changes):
        text = self.spec.read_text()
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        self.spec.write_text(text)

    def run(self, command, *more, status=0):
        result = self.gamefab(command, self.spec, *more, "--json")
        assert result.exit_code == status, result.output
        return json.loads(result.stdout)

    def make(self, only="laser", *more):
        manifest = self.run("build", "--only", only, "-o", "first", *more)
        self.run("made")
        return manifest

    def recut(self, *more, status=0):
        return self.run("check", "--changed", *more, status=status)

    def cut_again(self):
        return self.run("build", "--changed", "--only", "laser", "-o", "second")

    def follow(self, text):
        """Runs the first command that a message gives."""
        words = text[text.index("gamefab made ") :].replace(")", "`").partition("`")[0].split()
        return self.run(*words[1:])

    @staticmethod
    def as_format_1():
        """Takes out of the record all that the first release did not know."""
        record = json.loads(Path("made.json").read_bytes())
        for entry in record["entries"]:
            entry["sheets"] = []
            for cut in entry.pop("cuts"):
                sheet = cut.pop("sheet")
                for piece in cut["pieces"]:
                    del piece["shape"]
                known = {key: sheet[key] for key in ("name", "stock", "size", "source")}
                entry["sheets"].append({"box": None, "keep_out": sheet["knots"]} | known | cut)
        Path("made.json").write_bytes(json.dumps({"format": 1, "entries": record["entries"]}).encode())

    @staticmethod
    def cuts(folder, sheet):
        return shapely.union_all(
            [trace.line for trace in read_laser(f"{folder}/laser/{sheet}.svg").of("cut")]
        )

    @staticmethod
    def parts(folder, sheet):
        return shapely.union_all(read_laser(f"{folder}/laser/{sheet}.svg").parts)

    @staticmethod
    def sheets(manifest):
        return [(sheet["name"], sheet["label"], len(sheet["parts"])) for sheet in manifest["sheets"]]

    @staticmethod
    def ids(manifest):
        return sorted(part["id"] for sheet in manifest["sheets"] for part in sheet["parts"])

    @staticmethod
    def said(manifest):
        return " ".join(problem["message"] for problem in manifest["problems"])


@pytest.fixture
def bench(gamefab, monkeypatch):
    """The DXF, the web page and waiting for the disk would take half of the time, and tell nothing here."""
    monkeypatch.setattr("fabrication.laser.files.dxf_of", lambda *_: b"")
    monkeypatch.setattr("fabrication.workshop.results.page_of", lambda *_: "")
    monkeypatch.setattr(os, "fsync", lambda _: None)
    return Bench(gamefab)


@pytest.fixture
def no_files(monkeypatch):
    """No mesh, page or cut file is needed to record a build."""
    monkeypatch.setattr("fabrication.workshop.results._files", lambda plan, kind: [(f"{kind}/none", b"")])
