"""`[rulebook]`: a booklet that lies in the box."""

from functools import partial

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
    laid_out = partial(lay_out_rulebook, kit, flat_limit(kit), drawn, draft=context.draft)
    book, uncounted = laid_out(counts=counts), (lambda: laid_out().pages) if counts else None
    return Component(
        key,
        _TITLE,
        documents=(Document(key, _TITLE, book.pages, is_booklet=True, former_pages=uncounted),),
        contents=(Content(_TITLE, key, "booklet", book.size, book.thickness, 1),),
        problems=book.problems,
    )
