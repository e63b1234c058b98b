"""`[rulebook]`: a booklet that lies in the box."""

from fabrication.components.component import Component, Context, Document
from fabrication.components.sheet_sizes import flat_limit
from fabrication.rulebook import lay_out_rulebook
from fabrication.spec.imports import PartsSpec
from fabrication.spec.kit import Kit
from fabrication.stowage.contents import Content

_TITLE = "Rulebook"


def design(kit: Kit, key: str, context: Context) -> Component:
    earlier = context.earlier()
    drawn = [other.deck for other in earlier if other.deck]
    counts = {
        other.key: len(other.parts) for other in earlier if isinstance(kit.components[other.key], PartsSpec)
    }
    book = lay_out_rulebook(kit, flat_limit(kit), drawn, counts=counts, draft=context.draft)
    return Component(
        key,
        _TITLE,
        documents=(Document(key, _TITLE, book.pages, is_booklet=True),),
        contents=(Content(_TITLE, key, "booklet", book.size, book.thickness, 1),),
        problems=book.problems,
    )
