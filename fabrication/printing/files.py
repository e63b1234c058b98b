"""Everything in a plan that goes on paper."""

from collections.abc import Iterator

from fabrication.planning.result import Plan


def print_files(plan: Plan) -> Iterator[tuple[str, bytes]]:
    """Each file's path in the results, and its bytes."""
    from fabrication.printing.booklet import booklet_sides
    from fabrication.printing.pdf import pdf_of

    name = plan.kit.spec.name
    for imposition in plan.impositions:
        if imposition.pages:
            deck = imposition.deck.name
            yield f"print/{deck}.pdf", pdf_of(imposition.pages, f"{name}: {deck}", duplex=imposition.duplex)
    if plan.rulebook and plan.rulebook.pages:
        yield "print/rulebook.pdf", pdf_of(plan.rulebook.pages, f"{name}: rulebook")
        sides, flip = booklet_sides(plan.rulebook.pages, plan.kit.spec.print)
        yield "print/rulebook-booklet.pdf", pdf_of(sides, f"{name}: rulebook, to fold", duplex=flip)
    if plan.box or plan.stowage:
        from fabrication.printing.assembly import assembly_pages
        from fabrication.printing.stowage import stowage_pages

        pages = [*(assembly_pages(plan) if plan.box else ()), *(stowage_pages(plan) if plan.stowage else ())]
        if pages:
            yield "print/assembly.pdf", pdf_of(pages, f"{name}: assembly")
