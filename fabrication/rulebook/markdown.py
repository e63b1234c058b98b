"""Reads Markdown into blocks. Fields are filled in after parsing, so a value is never taken for Markdown."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from fabrication import limits
from fabrication.faces.deck import Deck
from fabrication.faces.text import Span
from fabrication.faces.text.markup import COLOUR_TAG, ICON, with_colour_tags
from fabrication.problems import BadInput, Problem, quoted, suggest
from fabrication.rulebook.blocks import (
    Block,
    Callout,
    Divider,
    Heading,
    Listing,
    Paragraph,
    Pictures,
    Tabular,
    Text,
    plain,
)
from fabrication.rulebook.look import Look
from fabrication.rulebook.pictures import picture_of
from fabrication.rulebook.quoting import component_list, quoted_faces, quoted_table
from fabrication.spec.kit import Kit
from fabrication.spec.printing import RulebookSpec
from fabrication.spec.text import decode

_DIRECTIVE = re.compile(r"\{(?:(components|page)|(table|show)\s+([^{}]+))\}")
_SPECIAL = re.compile(rf"\{{(?P<field>[^\W\d][\w.-]*)\}}|(?P<break><br ?/?>)|{ICON}")
_ALIGNS: dict[Any, Any] = {
    "text-align:left": "left",
    "text-align:center": "centre",
    "text-align:right": "right",
}
_DEEPEST = 20  # levels of tokens; markdown-it drops what lies deeper than its own limit


class Reader:
    """After `read`, `problems` holds what is wrong with the text."""

    def __init__(
        self, kit: Kit, spec: RulebookSpec, look: Look, drawn: Sequence[Deck], counts: Mapping[str, int]
    ) -> None:
        self._kit, self._source, self._look, self._drawn = kit, spec.source, look, drawn
        self._counts = counts
        self.problems: list[Problem] = []
        self.title: Text = (Span(kit.spec.name),)
        self.lists_components = False
        self._top_level = 1

    def read(self) -> list[Block]:
        data = limits.read_bytes(self._source, limits.SPEC_BYTES, self._kit.where("rulebook.source"))
        decoded = decode(data, self._source.name, "Save it as plain text, in Markdown and UTF-8.")
        self.problems += decoded.problems
        text = _without_comments(decoded.text)
        parser = MarkdownIt("commonmark", {"html": False, "maxNesting": 2 * _DEEPEST}).enable("table")
        # Left apart, an escaped character cannot be part of a field or an icon.
        tokens = parser.disable("text_join").parse(text)
        for token in tokens:
            if max([token.level, *(child.level for child in token.children or ())]) > _DEEPEST:
                where = f"{self._source.name}:{token.map[0] + 1}" if token.map else self._source.name
                raise BadInput(Problem(where, "The text is nested too deeply.", "Use fewer levels."))
        nodes = SyntaxTreeNode(tokens).children
        if nodes and nodes[0].tag == "h1" and sum(node.tag == "h1" for node in nodes) == 1:
            first, *nodes = nodes
            self.title = self._text(first.children[0].children, self._where(first)) or self.title
        self._top_level = min((int(node.tag[1]) for node in nodes if node.type == "heading"), default=1)
        return list(self._blocks(nodes))

    def _where(self, node: SyntaxTreeNode) -> str:
        return f"{self._source.name}:{node.map[0] + 1}" if node.map else self._source.name

    def _blocks(self, nodes: Sequence[SyntaxTreeNode]) -> Iterator[Block]:
        for node in nodes:
            try:
                yield from self._block(node, self._where(node))
            except BadInput as bad:
                self.problems += bad.problems

    def _block(self, node: SyntaxTreeNode, where: str) -> Iterator[Block]:
        match node.type:
            case "heading":
                level = max(1, int(node.tag[1]) - self._top_level + 1)
                yield Heading(self._text(node.children[0].children, where), level, where)
            case "paragraph":
                yield from self._paragraph(node.children[0], where)
            case "bullet_list" | "ordered_list":
                entries = tuple(tuple(self._blocks(entry.children)) for entry in node.children)
                yield Listing(entries, int(node.attrs.get("start", 1)) if node.tag == "ol" else None)
            case "blockquote":
                yield Callout(tuple(self._blocks(node.children)))
            case "table":
                rows = [row for part in node.children for row in part.children]
                header, *body = (
                    tuple(self._text(cell.children[0].children, self._where(row)) for cell in row.children)
                    for row in rows
                )
                aligns = tuple(_ALIGNS.get(cell.attrs.get("style")) for cell in rows[0].children)
                yield Tabular(header if any(header) else (), tuple(body), aligns, where)
            case "hr":
                yield Divider()
            case _:
                code = node.content.rstrip("\n").expandtabs(4)
                yield Paragraph((Span(re.sub(r"(?m)(?<![^\n ]) | (?= )", "\u00a0", code)),), where, True)

    def _paragraph(self, inline: SyntaxTreeNode, where: str) -> Iterator[Block]:
        """A picture, or a line that is a directive, ends the text before it."""
        lines = inline.content.splitlines()
        if found := [match for line in lines if (match := _DIRECTIVE.fullmatch(line.strip()))]:
            if len(found) < len(lines):
                cause = f"{quoted(found[0][0])} is in the middle of a paragraph."
                raise BadInput(Problem(where, cause, "Put an empty line above it and below it."))
            yield from (self._directive(match[1] or match[2], match[3], where) for match in found)
            return
        words: list[SyntaxTreeNode] = []
        for node in [*inline.children, None]:
            if node is not None and node.type != "image":
                words.append(node)
                continue
            text, words = self._text(words, where), []
            if plain(text).strip() or any(span.icon for span in text):
                yield Paragraph(text, where)
            if node is not None:
                yield self._picture(node, where)

    def _directive(self, verb: str, argument: str, where: str) -> Block:
        if verb == "page":
            return Divider(ends_page=True)
        if verb == "components":
            self.lists_components = True
            return component_list(self._kit, self._counts, where)
        if verb == "table":
            return quoted_table(self._kit, argument, self._look, where)
        return quoted_faces(self._kit, argument, self._drawn, where)

    def _picture(self, node: SyntaxTreeNode, where: str) -> Pictures:
        width = re.fullmatch(r"\s*(100|[1-9][0-9]?)\s*%\s*", str(node.attrs.get("title", "")))
        name = unquote(str(node.attrs["src"])).replace("\\", "/")
        if re.match(r"[a-z]{2,}:", name):
            cause = f"The picture {quoted(name)} is an address, and gamefab fetches nothing."
            raise BadInput(Problem(where, cause, "Save it beside the rulebook, and give its file's name."))
        drawing, problems = picture_of(self._kit, self._source.parent / name, where)
        self.problems += problems
        return Pictures(
            (drawing,), self._text(node.children, where), int(width[1]) / 100 if width else 1, where
        )

    def _text(self, nodes: Sequence[SyntaxTreeNode], where: str) -> Text:
        return tuple(span for span in with_colour_tags(self._spans(nodes, Span(""), where)) if span.text)

    def _spans(self, nodes: Sequence[SyntaxTreeNode], style: Span, where: str) -> Iterator[Span]:
        for node in nodes:
            match node.type:
                case "text":
                    yield from self._replaced(node.content, style, where)
                case "strong":
                    yield from self._spans(node.children, style._replace(bold=True), where)
                case "em":
                    yield from self._spans(node.children, style._replace(italic=True), where)
                case "link":
                    words, address = self._text(node.children, where), unquote(str(node.attrs["href"]))
                    yield from self._spans(node.children, style, where)
                    if "://" in address and address != plain(words):
                        yield style._replace(text=f" ({address})")
                case "image":
                    remedy = "Put it in a paragraph of its own, or use an :icon: here."
                    self.problems.append(Problem(where, "A picture cannot stand in this text.", remedy))
                case "softbreak" | "hardbreak":
                    yield style._replace(text=" " if node.type == "softbreak" else "\n")
                case "code_inline":
                    yield style._replace(text=node.content, colour=self._look.deep)
                case _:
                    yield style._replace(text=node.content)

    def _replaced(self, text: str, style: Span, where: str) -> Iterator[Span]:
        replacements, at = self._look.replacements, 0
        for match in replacements.pattern.finditer(text):
            yield from self._filled(text[at : match.start()], style, where)
            at, markup = match.end(), replacements.markup_for(match)
            if COLOUR_TAG.fullmatch(markup):  # its partner is elsewhere in the text
                yield style._replace(text=markup)
                continue
            for span in replacements.spans(markup, self._look.has_icon):
                yield span._replace(bold=span.bold or style.bold, italic=span.italic or style.italic)
        yield from self._filled(text[at:], style, where)

    def _filled(self, text: str, style: Span, where: str, *, fields: bool = True) -> Iterator[Span]:
        at = 0
        for match in _SPECIAL.finditer(text):
            yield style._replace(text=text[at : match.start()])
            at, name = match.end(), match["field"] if fields else None
            if name and name in self._kit.values:
                yield from self._filled(self._kit.values[name], style, where, fields=False)
            elif name:
                remedy = f"{suggest(name, self._kit.values)} To print the braces, write \\{{{name}}}."
                self.problems.append(Problem(where, f"{{{name}}} is no value of this kit.", remedy))
            elif match["icon"] and self._look.has_icon(match["icon"]):
                yield style._replace(text=match["icon"], icon=True)
            else:
                yield style._replace(text="\n" if match["break"] else match[0])
        yield style._replace(text=text[at:])


def _without_comments(text: str) -> str:
    """Comments that begin a line. The lines keep their numbers."""
    *closed, rest = text.split("-->")
    kept = []
    for part in closed:
        start = re.search(r"(?m)^<!--", part)
        kept.append(part[: start.start()] + "\n" * part.count("\n", start.start()) if start else part + "-->")
    return "".join(kept) + rest
