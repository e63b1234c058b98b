"""Lays parts out on a stock, and says whether they fit."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from fabrication.nesting.bounds.bodies import bodies_of
from fabrication.nesting.bounds.proofs import Proof, proofs
from fabrication.nesting.bounds.shortage import too_few_that_suit, within
from fabrication.nesting.layout import Blank, Nest, Progress, Size, Verdict
from fabrication.nesting.packing.boxes import first_layout, searched
from fabrication.nesting.packing.effort import EFFORTS, stage
from fabrication.nesting.packing.job import Job
from fabrication.nesting.packing.kinds import kinds_of
from fabrication.nesting.packing.offcut import gathered
from fabrication.nesting.packing.shapes import by_shapes
from fabrication.nesting.packing.supply import supplies_of
from fabrication.nesting.sheets import sheets_of
from fabrication.nesting.verdict import crosswise, no_place, over_limits
from fabrication.parts.part import CutPart
from fabrication.problems import counted
from fabrication.spec.stock import StockSpec


def nest(
    parts: Sequence[CutPart],
    name: str,
    stock: StockSpec,
    *,
    where: str,
    reach: Size | None = None,
    effort: int = 2,
    sheet_limits: Mapping[str, int] | None = None,
    opened: Sequence[Blank] = (),
    progress: Progress | None = None,
) -> Nest:
    """The cheapest layout that this effort finds. A job that is proved not to fit gets only a first pass.

    The errors, placed at `where`, are about parts that fit no sheet and about `sheet_limits`. Too few
    sheets are told by the verdict and its reason alone, so that the caller can add remedies.
    """
    limits = sheet_limits or {}
    supplies = supplies_of(stock, reach, opened)
    available = sum(supply.count for supply in supplies)
    kinds = kinds_of(parts, stock, limits, [(each.usable.width, each.usable.height) for each in supplies])
    every_body = bodies_of(kinds)
    bodies = [body for body in every_body if any(within(body, supply) for supply in supplies)]
    job = Job([body.kind for body in bodies], supplies, limits, EFFORTS[effort])

    loads = first_layout(job)
    bounds = _rising(proofs(bodies, supplies), len(opened), enough=len(loads))
    shortage = next((proof.reason for proof in bounds if proof.sheets > available), None)
    if not shortage and job.score(loads).overdrawn:
        shortage = next(too_few_that_suit(bodies, supplies), None)
    if not (
        shortage or len(bodies) < len(kinds) or any(h.proved for h in over_limits(job, bodies, loads, where))
    ):
        job = replace(job, fewest=bounds[-1].sheets)
        loads = searched(job, loads, stage(progress, 0, 0.5))
        loads = by_shapes(job, gathered(loads) if effort else loads, stage(progress, 0.5, 1))

    sheets, unplaced = sheets_of([load for load in loads if load.spots], name, kinds, supplies)
    used = len(opened) + sum(bool(load.spots) and not load.supply.opened for load in loads)
    missing = set(unplaced)
    hindrances = [
        *no_place([body for body in every_body if body.kind.cuts[-1] in missing], supplies, where),
        *over_limits(job, bodies, loads, where),
    ]
    verdict: Verdict = "fits"
    reason, lower_bound = bounds[-1].reason, bounds[-1].sheets
    if hindrances or job.score(loads).overdrawn:
        proved = [hindrance.problem.cause for hindrance in hindrances if hindrance.proved]
        verdict = "cannot-fit" if shortage or proved else "not-found"
        reason = (
            shortage or (proved or [h.problem.cause for h in hindrances] or [_unproved(used, available)])[0]
        )
        # Sheets that are not in hand may be roomier than those that the proofs had to count.
        lower_bound = min(lower_bound, used)
    return Nest(
        name,
        verdict,
        None if available == math.inf else int(available),
        used,
        lower_bound,
        reason,
        sheets,
        (
            *dict.fromkeys(hindrance.problem for hindrance in hindrances),
            *(crosswise(stock, reach, where) if parts else ()),
        ),
        unplaced,
        tuple(opened),
    )


def _rising(found: Iterable[Proof], opened: int, enough: int) -> list[Proof]:
    """Each proof that beats the plainer ones, until one shows that a known layout is the best."""
    rising = [
        Proof(opened, f"{counted(opened, 'sheet')} had been cut before." if opened else "There are no parts.")
    ]
    for proof in found:
        if proof.sheets > rising[-1].sheets:
            rising.append(proof)
        if proof.sheets >= enough:
            break
    return rising


def _unproved(used: int, available: float) -> str:
    lack = f"takes {counted(used, 'sheet')}" if used > available else "takes sheets that are not in hand"
    return f"The best layout found {lack}, and it is not proved that none fits."
