"""Bold, italic and icons in a text. Whatever is not plainly markup stays as typed."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from fabrication.faces.icons import has_icon


class Span(NamedTuple):
    """A stretch of text in one style. If `icon` is set, the text is the icon's name."""

    text: str
    bold: bool = False
    italic: bool = False
    icon: bool = False
    colour: str | None = None


ICON = r"(?<![^\W\d]):(?P<icon>[^\W\d][\w-]*):"
_TOKEN = re.compile(
    rf"\\(?P<escaped>[*:<])|<(?P<tag>/?(?:b|i|strong|em))>|(?P<break><br ?/?>)|(?P<stars>\*+)|{ICON}",
    re.IGNORECASE,
)
_MAY_HOLD_MARKUP = re.compile(r"[*:<]")
_BOLD_TAGS = ("b", "strong")


@dataclass
class _Token:
    """`bold` and `italic` are +1 where the style begins and -1 where it ends."""

    text: str
    icon: bool = False
    bold: int = 0
    italic: int = 0


def parse_markup(text: str, is_icon: Callable[[str], bool] = has_icon) -> tuple[Span, ...]:
    """Reads `**bold**`, `*italic*`, `<b>`, `<i>`, `<br>` and `:icon:`.

    A tag that is never closed lasts to the end of this text. Stars count only in pairs around words.
    """
    if not _MAY_HOLD_MARKUP.search(text):
        return (Span(text),) if text else ()
    spans: list[Span] = []
    bold = italic = 0
    for token in _tokens(text, is_icon):
        bold, italic = bold + token.bold, italic + token.italic
        span = Span(token.text, bold > 0, italic > 0, token.icon)
        if spans and not span.icon and spans[-1][1:] == span[1:]:
            spans[-1] = span._replace(text=spans[-1].text + span.text)
        elif span.text:
            spans.append(span)
    return tuple(spans)


def _tokens(text: str, is_icon: Callable[[str], bool]) -> list[_Token]:
    tokens: list[_Token] = []
    open_tags = {True: 0, False: 0}
    open_stars: dict[str, _Token] = {}
    at = 0
    while match := _TOKEN.search(text, at):
        tokens.append(_Token(text[at : match.start()]))
        token, at = _Token(match[0]), match.end()
        if match["escaped"]:
            token.text = match["escaped"]
        elif match["break"]:
            token.text = "\n"
        elif match["icon"] and is_icon(match["icon"]):
            token = _Token(match["icon"], icon=True)
        elif match["icon"]:
            # Its second colon may open a real icon.
            token.text, at = match[0][:-1], at - 1
        elif match["tag"]:
            bold, step = match["tag"].lstrip("/").lower() in _BOLD_TAGS, -1 if "/" in match["tag"] else 1
            if open_tags[bold] + step >= 0:
                open_tags[bold] += step
                token = _Token("", bold=step * bold, italic=step * (not bold))
        elif len(match[0]) <= 3:
            _pair_stars(token, text[match.start() - 1 : match.start()], text[at : at + 1], open_stars)
        tokens.append(token)
    return [*tokens, _Token(text[at:])]


def _pair_stars(token: _Token, before: str, after: str, waiting: dict[str, _Token]) -> None:
    stars = token.text
    if stars in waiting and before.strip() and not after.isalnum():
        opener = waiting.pop(stars)
        opener.text = token.text = ""
        opener.bold, opener.italic = int(len(stars) > 1), len(stars) % 2
        token.bold, token.italic = -opener.bold, -opener.italic
    elif after.strip() and not before.isalnum():
        waiting[stars] = token
