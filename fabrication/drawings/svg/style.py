"""How an SVG element is painted: by its attributes, the style sheets and its own `style`, in that order."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from fabrication.drawings.svg.tree import Element
from fabrication.problems import BadInput, Problem, quoted

Style = Mapping[str, str]

_INHERITED = {
    "color": "black",
    "fill": "black",
    "fill-opacity": "1",
    "fill-rule": "nonzero",
    "stroke": "none",
    "stroke-opacity": "1",
    "stroke-width": "1",
    "stroke-dasharray": "none",
    "marker-start": "none",
    "marker-mid": "none",
    "marker-end": "none",
    "visibility": "visible",
}
_OWN = {
    "display": "inline",
    "opacity": "1",
    "transform": "none",
    "transform-origin": "",
    "clip-path": "none",
    "mask": "none",
    "filter": "none",
    "stop-color": "black",
    "vector-effect": "none",
    "-inkscape-stroke": "",
}
_PROPERTIES = _INHERITED | _OWN
_SIMPLE = re.compile(r"[.#]?[\w-]+")
_COMPOUND = re.compile(r"\*?(?:[.#]?[\w-]++)*+")
_MOST_RULES_A_NAME = 200  # each is tried on every element of that name


class StyleSheet:
    """Selectors may hold tags, classes and ids, alone or inside one another."""

    def __init__(self, sheets: Iterable[Element]) -> None:
        self.unread: list[Problem] = []
        self._rules: dict[str, list[tuple[tuple[int, ...], list[set[str]], Style]]] = defaultdict(list)
        self._own: dict[Element, Style] = {}
        order = 0
        for sheet in sheets:
            for rule in _without_comments("".join(sheet.words)).split("}"):
                selectors, _, body = rule.partition("{")
                selectors = selectors.rpartition(";")[2].strip()
                declared = _declarations(body)
                if declared and not selectors.startswith("@"):
                    for selector in selectors.split(","):
                        order += 1
                        self._add(selector.strip(), declared, order, sheet.where)

    def style_of(self, element: Element, around: Style = _PROPERTIES) -> Style:
        """`around` is the style that it inherits from."""
        if element not in self._own:
            self._own[element] = self._declared(element)
        return {**around, **_OWN, **self._own[element]}

    def _add(self, selector: str, declared: Style, order: int, where: str) -> None:
        steps = selector.split()
        if not steps or not all(map(_COMPOUND.fullmatch, steps)):
            cause = f"The style for {quoted(selector)} is not applied."
            self.unread.append(Problem(where, cause, "Save it with inline styles.", "warning"))
            return
        wanted = [set(_SIMPLE.findall(step)) for step in steps]
        rank = (selector.count("#"), selector.count("."), sum(map(len, wanted)), order)
        rules = self._rules[min(wanted[-1], default="*")]
        rules.append((rank, wanted, declared))
        if len(rules) > _MOST_RULES_A_NAME:
            cause = f"More than the limit of {_MOST_RULES_A_NAME} rules style {quoted(steps[-1])}."
            raise BadInput(Problem(where, cause, "Save it with inline styles."))

    def _declared(self, element: Element) -> Style:
        style = {name: value.strip() for name, value in element.attributes.items() if name in _PROPERTIES}
        rules = [rule for name in (*_names(element), "*") for rule in self._rules.get(name, ())]
        for _, wanted, declared in sorted(rules, key=lambda rule: rule[0]):
            if _matches(wanted, element):
                style |= declared
        style |= _declarations(_without_comments(element.get("style")))
        return {name: value for name, value in style.items() if value not in ("", "inherit")}


def _names(element: Element) -> set[str]:
    return {element.tag, f"#{element.get('id')}", *(f".{name}" for name in element.get("class").split())}


def _matches(wanted: list[set[str]], element: Element) -> bool:
    *outer, last = wanted
    ancestor = element.parent
    while outer and ancestor:
        if outer[-1] <= _names(ancestor):
            outer.pop()
        ancestor = ancestor.parent
    return not outer and last <= _names(element)


def _without_comments(text: str) -> str:
    first, *rest = text.split("/*")
    return first + "".join(piece.partition("*/")[2] for piece in rest)


def _declarations(text: str) -> dict[str, str]:
    pairs = (declaration.partition(":") for declaration in text.split(";"))
    found = {name.strip().lower(): value.replace("!important", "").strip() for name, _, value in pairs}
    return {name: value for name, value in found.items() if name in _PROPERTIES}
