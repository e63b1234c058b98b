"""Cuts a plan down to the pieces that are not on the record."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import chain

from fabrication.components.component import Component, Document
from fabrication.imposition import Imposition, impose
from fabrication.parts.part import CutPart
from fabrication.planning.keeping import spoil_command
from fabrication.planning.result import Plan
from fabrication.problems import Problem, counted, millimetres
from fabrication.record.fingerprints import face_pieces, part_pieces
from fabrication.record.made import KeptAs, Made, MadePiece, Piece
from fabrication.record.material import similar_thickness, stocks_today
from fabrication.record.outputs import document_piece, solid_pieces
from fabrication.record.tally import Offer, tally

_SAME_OUTLINE = 1e-4  # of its length and its area; the record rounds an outline's corners


def what_is_missing(whole: Plan, made: Made) -> Plan:
    parts = dict(zip(part_pieces(cut.part for cut in whole.parts), whole.parts, strict=True))
    faces = {each: list(face_pieces(each.deck)) for each in whole.impositions}
    documents = {each: _as_made(each, made) for each in whole.documents}
    solids = {each: solid_pieces(each) for each in whole.solids}
    cards = [piece for deck in faces.values() for _, pieces in deck for piece in pieces]
    wanted = [*parts, *cards, *chain.from_iterable(solids.values()), *documents.values()]
    comparison = _Comparison(whole, made, parts)
    counts = tally(wanted, [comparison.offer(each) for each in made.pieces], comparison.same_shape)
    missing = set(counts.missing)
    cuts = tuple(cut for piece, cut in parts.items() if piece in missing)
    to_cut, cut_components = {cut.part for cut in cuts}, {cut.part.component for cut in cuts}

    def reprinted(imposition: Imposition) -> Imposition | None:
        copies = [(face, len(missing.intersection(pieces))) for face, pieces in faces[imposition]]
        new = tuple(replace(face, row=replace(face.row, quantity=n)) for face, n in copies if n)
        return impose(whole.kit, replace(imposition.deck, faces=new)) if new else None

    def reduced(component: Component) -> Component:
        """Its wooden pieces show on the sheets, so only the faces to print stay as its deck."""
        impositions = tuple(filter(None, map(reprinted, component.impositions)))
        copies = {each: tuple(p.id for p in solids[each] if p in missing) for each in component.solids}
        return replace(
            component,
            parts=tuple(part for part in component.parts if part in to_cut),
            impositions=impositions,
            documents=tuple(each for each in component.documents if documents[each] in missing),
            solids=tuple(replace(each, ids=ids) for each, ids in copies.items() if ids),
            bought=None,
            deck=impositions[0].deck if impositions else None,
        )

    to_make = tuple(
        each
        for each in map(reduced, whole.components)
        if each.key in cut_components or each.impositions or each.documents or each.solids
    )
    problems = (*whole.problems, *comparison.thickness_warnings(counts.in_use))
    return replace(whole, to_make=to_make, parts=cuts, tally=counts, problems=problems)


def _as_made(document: Document, made: Made) -> Piece:
    """In its former look, if it was printed so."""
    piece, printed = document_piece(document), {each.piece.fingerprint for each in made.pieces}
    if document.former_pages and piece.fingerprint not in printed:
        former = document_piece(replace(document, pages=document.former_pages()))
        return former if former.fingerprint in printed else piece
    return piece


def with_joints(plan: Plan) -> set[str]:
    """The components whose parts fit together only if they are as thick as the spec says."""
    return {
        component.key
        for component in plan.components
        for assembly in component.assemblies
        if len({member.normal for member in assembly.members}) > 1
    }


class _Comparison:
    """Compares made parts with a plan's, allowing for what a fingerprint does not tell of their wood."""

    def __init__(self, plan: Plan, made: Made, parts: Mapping[Piece, CutPart]) -> None:
        self._kit, self._parts = plan.kit, parts
        self._sheets = {sheet.name: sheet for sheet in made.sheets}
        self._stock_now = stocks_today(made, plan.kit)
        jointed = with_joints(plan)
        self._jointed = {
            piece.fingerprint: cut for piece, cut in parts.items() if cut.part.component in jointed
        }
        self._renamed = cache(self._fingerprints_renamed)

    def offer(self, made: MadePiece) -> Offer:
        kept = [(design.id, self._fingerprint_now(made, design)) for design in made.kept_as]
        own = self._fingerprint_now(made, KeptAs(made.piece.id, made.piece.fingerprint, made.stock))
        if own in self._jointed and not self._has_its_thickness(made, self._jointed[own]):
            own = ""
        return Offer(made, (*kept, (made.piece.id, own)))

    def same_shape(self, wanted: Piece, made: MadePiece) -> bool:
        cut = self._parts.get(wanted)
        if cut and not self._has_its_thickness(made, cut):
            return False
        if made.piece.shape:
            return made.piece.shape == wanted.shape
        # A record of format 1 has only the outer cut path of a part, and nothing of a print.
        if cut is None or made.outline is None or cut.path.holes:
            return False
        new, old = cut.path.outline, made.outline
        measures = ((new.length, old.length), (abs(new.signed_area), abs(old.signed_area)))
        return all(math.isclose(a, b, rel_tol=_SAME_OUTLINE) for a, b in measures)

    def thickness_warnings(self, in_use: Mapping[Piece, MadePiece]) -> Iterator[Problem]:
        """Parts with no joints stay made when their stock becomes thicker or thinner."""
        groups: dict[tuple[str, str], list[MadePiece]] = defaultdict(list)
        for piece, made in in_use.items():
            cut = self._parts.get(piece)
            if cut and not made.kept_as and not self._has_its_thickness(made, cut):
                groups[cut.part.component, cut.part.stock].append(made)
        for (component, stock), pieces in groups.items():
            then = sorted({self._sheets[made.made_in].thickness or 0.0 for made in pieces})
            cause = (
                f"{component} has {counted(len(pieces), 'part')} from wood of "
                f"{' and '.join(map(millimetres, then))}, and {stock} is "
                f"{millimetres(self._kit.spec.stock[stock].thickness)}. With no joints, they count as made."
            )
            command = spoil_command(sorted(made.made_in for made in pieces))
            remedy = f"To have them cut again, run `{command}`."
            yield Problem(self._kit.where(f"stock.{stock}.thickness"), cause, remedy, "warning")

    def _has_its_thickness(self, made: MadePiece, cut: CutPart) -> bool:
        sheet = self._sheets.get(made.made_in) if made.stock else None
        return not sheet or similar_thickness(sheet.thickness, self._kit.spec.stock[cut.part.stock].thickness)

    def _fingerprint_now(self, made: MadePiece, design: KeptAs) -> str:
        """A part's fingerprint holds the name of its stock, which may have changed since."""
        if design.stock is None or made.stock is None or design.stock == self._stock_now[made.made_in]:
            return design.fingerprint
        renamed = self._renamed(design.stock, self._stock_now[made.made_in])
        return renamed.get(design.fingerprint, design.fingerprint)

    def _fingerprints_renamed(self, then: str, now: str) -> dict[str, str]:
        parts = {piece: cut.part for piece, cut in self._parts.items() if cut.part.stock == now}
        before = part_pieces(replace(part, stock=then) for part in parts.values())
        return {old.fingerprint: new.fingerprint for old, new in zip(before, parts, strict=True)}
