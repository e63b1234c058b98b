import json
import os
import subprocess
import sys
import tomllib

import jsonschema
import pytest

from fabrication.cli.main import COMMANDS
from fabrication.spec.starters import starter_kits

# Runs the command with CadQuery failing as it does on a bare Linux.
WITHOUT_LIBGL = """
import sys
class Missing:
    def find_spec(self, name, path=None, target=None):
        if name.partition(".")[0] in ("cadquery", "OCP"):
            print("asked for CadQuery", file=sys.stderr)
            raise ImportError("libGL.so.1: cannot open shared object file: No such file or directory")
sys.meta_path.insert(0, Missing())
from fabrication.cli.main import main
main(prog_name="gamefab")
"""


def run(*words, cwd=None, **variables):
    command = [sys.executable, "-c", WITHOUT_LIBGL, *words]
    return subprocess.run(
        command, cwd=cwd, env=os.environ | variables, capture_output=True, text=True, check=False
    )


@pytest.mark.parametrize(
    "words", [["--help"], ["check", "potion-poker"], ["build", "blank", "--only", "laser,print"]]
)
def test_these_never_import_cadquery(tmp_path, words):
    result = run(*words, cwd=tmp_path)
    assert result.returncode == 0 and "CadQuery" not in result.stderr


def test_a_cadquery_that_cannot_load_names_the_package(tmp_path):
    result = run("build", "blank", cwd=tmp_path)
    assert result.returncode == 2 and "libgl1" in result.stderr and "--only laser,print" in result.stderr
    assert not list(tmp_path.rglob("*.svg"))


def test_no_color_is_honoured_on_a_terminal():
    green = "32m"
    assert green in run("check", "blank", FORCE_COLOR="1", NO_COLOR="", TERM="xterm").stdout
    assert green not in run("check", "blank", FORCE_COLOR="1", NO_COLOR="1", TERM="xterm").stdout


def test_an_ascii_pipe_takes_the_budget():
    result = run("check", "blank", "--set", "name=Žolík ♠", PYTHONIOENCODING="ascii")
    assert result.returncode == 0 and "plywood-01" in result.stdout


@pytest.mark.parametrize(
    ("typed", "offered"), [("bu", "build"), ("build pot", "potion-poker"), ("build --on", "--only")]
)
def test_shell_completion(typed, offered):
    result = run(
        _GAMEFAB_COMPLETE="bash_complete", COMP_WORDS=f"gamefab {typed}", COMP_CWORD=str(len(typed.split()))
    )
    assert result.stdout.split() == [f"plain,{offered}"]


def test_version(gamefab):
    assert gamefab("--version").stdout.startswith("gamefab 0.")


def test_an_unknown_command_is_answered_with_the_nearest(gamefab):
    result = gamefab("biuld")
    assert result.exit_code == 2 and 'Did you mean "build"?' in result.stderr


@pytest.mark.parametrize("command", [name for name in COMMANDS if name not in ("calibrate", "schema")])
def test_every_command_refuses_what_is_not_there(gamefab, command):
    result = gamefab(command, "nothing-here.csv")
    assert result.exit_code == 2 and result.stderr and not result.stdout


@pytest.mark.parametrize("words", [["nowhere"], ["blank", "--copies", "0"], ["blank", "--set", "name="]])
def test_json_is_one_object_even_for_bad_input(gamefab, words):
    result = gamefab("check", "--json", *words)
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["ok"], answer["problems"][0]["severity"]) == (2, False, "error")


def test_a_spec_with_only_a_name_builds(gamefab, make_kit, tmp_path):
    assert gamefab("build", make_kit('format = 1\nname = "Idea"')).exit_code == 0
    assert json.loads((tmp_path / "output/kit/manifest.json").read_text())["sheets"] == []


def test_new_lists_the_kits_and_overwrites_nothing(gamefab, tmp_path):
    listed = gamefab("new").stdout
    assert all(name in listed for name in starter_kits()) and "Insert, for the box of a game" in listed
    (tmp_path / "cards.csv").write_text("mine")
    assert gamefab("new", "blank", ".").exit_code == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_the_schema_takes_every_starter_kit_and_refuses_an_unknown_key(gamefab):
    schema = json.loads(gamefab("schema").stdout)
    jsonschema.Draft202012Validator.check_schema(schema)
    for spec in starter_kits().values():
        keys = tomllib.loads(spec.read_text(encoding="utf-8"))
        jsonschema.validate(keys, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(keys | {"laser": {"kerfs": "1 mm"}}, schema)
