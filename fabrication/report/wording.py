"""The plan's own terms, as a page says them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from fabrication.nesting.layout import Sheet
from fabrication.planning.result import Plan
from fabrication.problems import Problem
from fabrication.report.budget import titles

_VERDICTS = {"cannot-fit": "The parts cannot fit on the {}.", "not-found": "No layout was found on the {}."}


def in_plain_words(problems: Iterable[Problem], plan: Plan) -> tuple[Problem, ...]:
    """With names for the keys of components, and a sentence for the verdict of a stock."""
    names = titles(plan)

    def plain(words: str) -> str:
        for nest in (nest for nest in plan.nests if nest.verdict != "fits"):
            words = words.replace(
                f"{nest.stock}: {nest.verdict}.", _VERDICTS[nest.verdict].format(nest.stock)
            )
        return with_titles(words, names)

    return tuple(replace(each, cause=plain(each.cause), remedy=plain(each.remedy)) for each in problems)


def with_titles(sentence: str, names: Mapping[str, str]) -> str:
    """With each component's name for its key, unless that is part of something to type."""
    bare_key = r"(?<!\S)(--\S+ )?(\w+\.[\w-]+)(?=[,.:;]?(?:\s|$))"
    return re.sub(bare_key, lambda found: found[0] if found[1] else names.get(found[2], found[2]), sentence)


def part_names(sheet: Sheet) -> dict[str, str]:
    """By the key of each component on the sheet: `Bog Frog × 6, Moss`."""
    counts: dict[str, Counter[str]] = {}
    for part in (placement.part for placement in sheet.placements):
        counts.setdefault(part.component, Counter())[" ".join(part.name.split())] += 1
    return {
        key: ", ".join(with_count(name, names[name]) for name in sorted(names, key=_numbers_in_order))
        for key, names in counts.items()
    }


def with_count(name: str, count: int) -> str:
    """A name that is a number gets quotes, or eight coins of 20 would read as a product."""
    if count == 1:
        return name
    return f"“{name}” ×\u00a0{count}" if name.isdigit() else f"{name} ×\u00a0{count}".strip()


def _numbers_in_order(name: str) -> str:
    """A key that sorts D2 before D10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), name)
