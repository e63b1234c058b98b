import re
import sys
import tomllib
from pathlib import Path

import pytest

GUIDE = Path(__file__).parents[2] / "docs" / "rules.md"


@pytest.fixture
def guide():
    """The code blocks of the guide to one's own rules, by language."""
    text = GUIDE.read_text(encoding="utf-8")
    return lambda language: re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.fixture
def pig(guide, tmp_path, monkeypatch):
    """Installs the guide's example as pip would, and puts its spec in the test's folder."""
    project, spec = guide("toml")
    site = tmp_path / "site"
    (site / "pig-1.dist-info").mkdir(parents=True)
    ((group, points),) = tomllib.loads(project)["project"]["entry-points"].items()
    files = {
        site / "pig.py": guide("python")[0],
        site / "pig-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: pig\nVersion: 1\n",
        site / "pig-1.dist-info/entry_points.txt": f"[{group}]\npig = {points['pig']}\n",
        tmp_path / "game.toml": spec,
    }
    for path, text in files.items():
        path.write_text(text, encoding="utf-8")
    monkeypatch.syspath_prepend(site)
    yield site / "pig.py"
    sys.modules.pop("pig", None)
