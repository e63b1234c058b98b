import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

from fabrication import BadInput
from fabrication.workshop.atomic import write_file
from fabrication.workshop.staging import staged

OLD = {"laser/a.svg": b"old a", "laser/b.svg": b"old b", "index.html": b"old page"}
NEW = {"laser/a.svg": b"new a", "3d/trays/c.stl": b"new c", "index.html": b"new page"}

# Dies, with no chance to tidy up, just before its n-th call of one function.
KILLED_WRITER = f"""
import os, sys
from pathlib import Path
from fabrication.workshop.staging import staged
name, left = sys.argv[2], [int(sys.argv[3])]
real = getattr(os, name)
def dying(*args, **keywords):
    left[0] -= 1
    return real(*args, **keywords) if left[0] else os._exit(9)
setattr(os, name, dying)
with staged(Path(sys.argv[1])) as stage:
    stage.add("build", {NEW!r}.items())
"""


def put(folder, files, owner="build"):
    with staged(folder) as stage:
        stage.add(owner, files.items())
    return stage


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and ".written" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def failing(real, after, number):
    calls = count(1)

    def call(*args, **keywords):
        if next(calls) == after:
            raise OSError(number, os.strerror(number))
        return real(*args, **keywords)

    return call


def test_only_the_owners_stale_files_go(tmp_path):
    put(tmp_path, OLD)
    put(tmp_path, {"print/deck.pdf": b"deck"}, owner="print")
    (tmp_path / "laser/mine.svg").write_bytes(b"mine")
    put(tmp_path, NEW)
    assert contents(tmp_path) == NEW | {"print/deck.pdf": b"deck", "laser/mine.svg": b"mine"}


def test_a_stale_file_that_was_edited_is_kept(tmp_path):
    put(tmp_path, OLD)
    (tmp_path / "laser/b.svg").write_bytes(b"edited")
    assert put(tmp_path, NEW).left == ["laser/b.svg"]
    assert contents(tmp_path) == NEW | {"laser/b.svg": b"edited"}


def test_a_users_file_is_never_overwritten(tmp_path):
    (tmp_path / "index.html").write_bytes(b"my site")
    with pytest.raises(BadInput, match="gamefab did not write it"):
        put(tmp_path, NEW)
    assert contents(tmp_path) == {"index.html": b"my site"}


@pytest.mark.parametrize("name", ["../out.svg", "/out.svg", "a/../../out.svg", "C:out.svg", "..\\out.svg"])
def test_no_name_leaves_the_folder(tmp_path, name):
    with pytest.raises(BadInput, match="outside"):
        put(tmp_path / "results", {name: b"x"})
    assert contents(tmp_path) == {}


def test_a_ledger_cannot_point_outside_the_folder(tmp_path):
    put(tmp_path / "results", OLD)
    ledger = tmp_path / "results/.written/files.json"
    ledger.write_bytes(ledger.read_bytes().replace(b"laser/b.svg", b"../b.svg"))
    (tmp_path / "b.svg").write_bytes(b"old b")
    with pytest.raises(BadInput, match="damaged"):
        put(tmp_path / "results", NEW)
    assert (tmp_path / "b.svg").exists()


@pytest.mark.parametrize("after", [1, 2, 3, 4])
def test_a_full_disk_leaves_the_previous_files(tmp_path, monkeypatch, after):
    put(tmp_path, OLD)
    monkeypatch.setattr(os, "fsync", failing(os.fsync, after, errno.ENOSPC))
    with pytest.raises(BadInput, match="Free some space"):
        put(tmp_path, NEW)
    assert contents(tmp_path) == OLD


@pytest.mark.parametrize("after", [1, 2, 3, 4, 5])
def test_a_file_that_cannot_be_replaced_puts_the_others_back(tmp_path, monkeypatch, after):
    put(tmp_path, OLD)
    monkeypatch.setattr(Path, "replace", failing(Path.replace, after, errno.EACCES))
    with pytest.raises(BadInput, match="close any program"):
        put(tmp_path, NEW)
    assert contents(tmp_path) == OLD


@pytest.mark.parametrize(("call", "after"), [("fsync", 2), ("link", 2), ("replace", 1)])
def test_a_kill_leaves_the_previous_files(tmp_path, call, after):
    put(tmp_path, OLD)
    assert subprocess.call([sys.executable, "-c", KILLED_WRITER, tmp_path, call, str(after)]) == 9
    assert contents(tmp_path) == OLD
    put(tmp_path, NEW)
    assert contents(tmp_path) == NEW


@pytest.mark.parametrize("after", [3, 4, 5])
def test_a_kill_between_two_renames_is_undone_by_the_next_writer(tmp_path, after):
    put(tmp_path, OLD)
    assert subprocess.call([sys.executable, "-c", KILLED_WRITER, tmp_path, "replace", str(after)]) == 9
    put(tmp_path, {}, owner="another")
    assert contents(tmp_path) == OLD


def test_writers_at_the_same_time_never_mix(tmp_path):
    sets = [{f"{n}.svg": str(writer).encode() for n in range(writer, writer + 20)} for writer in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda files: put(tmp_path, files), sets))
    assert contents(tmp_path) in sets


def test_one_file_is_whole_after_a_full_disk(tmp_path, monkeypatch):
    write_file(tmp_path / "made.json", b"before")
    monkeypatch.setattr(os, "fsync", failing(os.fsync, 1, errno.ENOSPC))
    with pytest.raises(BadInput):
        write_file(tmp_path / "made.json", b"after")
    assert contents(tmp_path) == {"made.json": b"before"}
