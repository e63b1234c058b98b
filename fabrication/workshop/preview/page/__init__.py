"""The report with the preview's panel and errors laid over it."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PackageLoader, StrictUndefined

from fabrication.problems import Problem, in_lines
from fabrication.report.web import empty_page
from fabrication.workshop.preview.session import View

_FOLDER = Path(__file__).parent
_TRIED = re.compile(r"Each of these was tried, and (?:fits|is enough): (.*?)(?:\. [A-Z]|\.$)")
_SET = re.compile(r'--set (?:"([^"=]+)=([^"]*)"|([^\s=]+)=([^\s)]*))')


class Remedy(NamedTuple):
    words: str
    changes: dict[str, str]


def remedies_in(problem: Problem) -> list[Remedy]:
    """Those that were tried and found to work, and that only change keys of the spec."""
    tried = _TRIED.search(problem.remedy)
    remedies = []
    for clause in tried[1].split("; ") if tried else ():
        changes = {quoted or key: text or value for quoted, text, key, value in _SET.findall(clause)}
        words = re.sub(r" \(--set [^)]*\)", "", clause)
        remedies += [Remedy(words[:1].upper() + words[1:], changes)] if changes else []
    return remedies


def live_page(view: View, version: str, token: str) -> str:
    """The last good page, or failing that the latest, which shows what is wrong with it."""
    errors = [problem for problem in view.rendering.problems if problem.severity == "error"]
    template = _templates().get_template("live.html")
    live = template.render(view=view, errors=errors, labels=view.labels, version=version, token=token)
    return ((view.good or view.rendering).page or empty_page()).replace("<body>", f"<body>{live}", 1)


@cache
def _templates() -> Environment:
    loader = ChoiceLoader([FileSystemLoader(_FOLDER), PackageLoader("fabrication.report", "page")])
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    templates.globals |= {"in_lines": in_lines, "remedies_in": remedies_in}
    templates.globals["source"] = lambda name: (_FOLDER / name).read_text(encoding="utf-8")
    return templates
