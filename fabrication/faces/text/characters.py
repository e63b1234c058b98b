"""Which characters we can draw rightly, one glyph after another from left to right."""

import re
import unicodedata

from fabrication.faces.fonts import SANS, Typeface
from fabrication.problems import Problem

SOFT_HYPHEN, ZERO_WIDTH_SPACE = "\u00ad", "\u200b"

# Joiners, direction marks and variation selectors have no ink, and come along with pasted text.
_INVISIBLE = re.compile("[\u200c-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufe00-\ufe0f\ufeff]")
_LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")

# Scripts whose letters join, stack or change places: the Indic ones, Thai, Lao, Tibetan, Myanmar,
# Hangul in loose letters, Khmer, Mongolian, and those of the islands.
_SHAPED = ((0x0900, 0x109F), (0x1100, 0x11FF), (0x1700, 0x18AF), (0x1900, 0x1C4F), (0xA800, 0xAAFF))


def tidy(text: str) -> str:
    """The text with accents composed, one kind of line end, and nothing invisible."""
    if text.isascii() and text.isprintable():
        return text
    text = _LINE_END.sub("\n", _INVISIBLE.sub("", text)).replace("\t", " ")
    return unicodedata.normalize("NFC", text)


def is_drawn_wrongly(character: str) -> bool:
    code = ord(character)
    return code >= 0x300 and (
        unicodedata.bidirectional(character) in ("R", "AL", "AN")
        or unicodedata.category(character) in ("Mn", "Mc", "Me")
        or any(first <= code <= last for first, last in _SHAPED)
    )


def text_problems(
    text: str, where: str, typeface: Typeface = SANS, subject: str = "The text"
) -> list[Problem]:
    """An error for the characters that no font has, and one for each script that we would draw wrongly."""
    characters = [c for c in dict.fromkeys(tidy(text)) if c not in f"\n {SOFT_HYPHEN}{ZERO_WIDTH_SPACE}"]
    wrong = [c for c in characters if is_drawn_wrongly(c)]
    missing = [c for c in characters if c not in wrong and not typeface.font_for(c)]
    problems = []
    for script, character in {unicodedata.name(c, "?").split()[0]: c for c in reversed(wrong)}.items():
        if script == "COMBINING":
            cause = f"{subject} has {_named(character)} on a letter that has no form with it built in."
            remedy = "We would draw it in the wrong place. Leave it out, or put this text in as a picture."
        else:
            cause = f"{subject} is in {script.title()} script, such as {_named(character)}."
            remedy = "We would draw its letters unjoined or out of order. Put this text in as a picture."
        problems.append(Problem(where, cause, remedy))
    if missing:
        more = f" and {len(missing) - 5} more" if len(missing) > 5 else ""
        cause = f"{subject} has {', '.join(map(_named, missing[:5]))}{more}, which no font has."
        remedy = "Name a font that has it under [fonts] or with --font, or use an icon or another character."
        problems.append(Problem(where, cause, remedy))
    return problems


def _named(character: str) -> str:
    shown = f'"{character}" ' if character.isprintable() and not unicodedata.combining(character) else ""
    return f"{shown}({f'U+{ord(character):04X} ' + unicodedata.name(character, '')}".rstrip() + ")"
