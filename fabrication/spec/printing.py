"""`[print]` and `[rulebook]`: what goes on paper."""

from fabrication.spec.fields import File, Section, key


class PrintSpec(Section):
    paper: str = key("letter", doc="The paper in the printer.")


class RulebookSpec(Section):
    source: File = key(doc="The rules, in Markdown.")


class DeckPrinting(Section):
    """The keys that say how one deck is printed."""
