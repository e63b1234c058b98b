"""The report: one web page that needs no server, network or other file."""

import re
from collections.abc import Sequence
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from fabrication.planning.clock import clock_of
from fabrication.planning.result import Plan
from fabrication.problems import Problem, counted, in_lines, millimetres
from fabrication.report import budget, costs, drawings, overview
from fabrication.report.build import Build
from fabrication.report.face_pictures import deck_gallery, document_gallery
from fabrication.report.jobs import INSTRUCTIONS, jobs_of, laser_steps
from fabrication.report.machine_settings import settings_digests
from fabrication.report.manifest import sheet_files
from fabrication.report.models import assembly_model, solid_model
from fabrication.report.packing import held_by, packing_of
from fabrication.report.recut import relevant_problems, ways_round
from fabrication.report.sheet_picture import SheetPictures
from fabrication.report.wording import in_plain_words, part_names, with_titles
from fabrication.spec.profiles.back_steps import back_steps
from fabrication.spec.starters import is_starter
from fabrication.toolpath.backs import backs_of
from fabrication.toolpath.estimate import assumptions

if TYPE_CHECKING:
    from jinja2 import Environment

GENERATOR = '<meta name="generator" content="gamefab">'
_PAGE = Path(__file__).parent / "page"


def page_of(plan: Plan, files: Sequence[str] = (), build: Build | None = None) -> str:
    """`files` are those beside the page, to link to. A page that is only looked at has no `build`.

    Pictures and models are remembered for as long as their decks, parts and assemblies last.
    """
    titles = budget.titles(plan)
    problems = in_plain_words((*relevant_problems(plan), *(build.warnings if build else ())), plan)
    earlier = build.earlier if build else ()
    files = [*files, *earlier]
    pictures = SheetPictures()
    fronts = {sheet.name: pictures.of(sheet) for sheet in plan.sheets}
    backs = {sheet.name: pictures.of(turned.sheet) for sheet in plan.sheets if (turned := backs_of(sheet))}
    jobs = jobs_of(plan, files) if plan.ok else []
    directions = ways_round(plan)
    return _render(
        "report.html",
        plan=plan,
        name=plan.kit.spec.name,
        build=build,
        settings=settings_digests(plan) if build and plan.ok else {},
        problems=problems,
        files=files,
        earlier=earlier,
        sheet_files=partial(sheet_files, files=files),
        instructions=INSTRUCTIONS,
        titles=titles,
        notes=[with_titles(note, titles) for note in plan.notes if note not in directions.values()],
        ways_round=directions,
        figures=overview.figures(plan, jobs),
        next_steps=overview.next_steps(plan, jobs, problems),
        jobs=jobs,
        keeps_record=plan.kit.path is not None and not is_starter(plan.kit.path),
        budget=budget,
        costs=costs,
        drawings=drawings,
        fronts=fronts,
        backs=backs,
        definitions="".join(pictures.definitions),
        clock=clock_of(plan),
        assumptions=assumptions(plan.kit),
        setup=laser_steps(plan),
        back_steps=back_steps(plan.kit, list(backs)),
        decks=[
            (each.deck, deck_gallery(each.deck, each.parts))
            for each in plan.to_make
            if each.deck and each.deck.faces
        ],
        documents=[(each, document_gallery(each)) for each in plan.documents if each.pages],
        assemblies=[(each, assembly_model(each)) for each in plan.assemblies if each.members],
        solids=[(each, solid_model(each), held_by(plan, each)) for each in plan.solids],
        packings=[(each, layers) for each in plan.to_pack if (layers := packing_of(each))],
        purchases=costs.shopping_list(plan),
    )


def outdated_page(page: str, time: datetime, problems: Sequence[Problem]) -> str:
    """An earlier report, with the errors of a build that failed in place of its verdict."""
    errors = [problem for problem in problems if problem.severity == "error"]
    header = _render("outdated.html", time=time, problems=errors)
    return re.sub(r"<header .*?</header>", lambda _: header, page, count=1, flags=re.DOTALL)


def empty_page() -> str:
    """For the preview, while no plan can be made."""
    return _render("shell.html", name="gamefab")


def _render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(generator=GENERATOR, **values)


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    templates = Environment(
        loader=FileSystemLoader(_PAGE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals |= {"counted": counted, "millimetres": millimetres, "duration": costs.duration}
    templates.globals |= {"in_lines": in_lines, "part_names": part_names}
    templates.globals["source"] = lambda name: (_PAGE / name).read_text(encoding="utf-8")
    templates.filters["address"] = quote
    templates.filters["id"] = partial(quote, safe="")
    return templates
