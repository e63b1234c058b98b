"""The changes to a record. Each gives the record with one more entry, or raises BadInput and gives none."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date

from fabrication.components.containers.sizing import Sizing
from fabrication.planning.holders import is_piece_of
from fabrication.planning.recut import unused_names
from fabrication.planning.result import Plan
from fabrication.problems import BadInput, Problem, millimetres, quoted, suggest
from fabrication.record.listing import as_listed, listed_in, other_stocks, same_size
from fabrication.record.made import KeptAs, OpenedSheet, Packing
from fabrication.record.material import GONE, OTHER, material_of, same_thickness
from fabrication.record.stocktaking import take_stock
from fabrication.record.tally import Tally
from fabrication.spec.kit import Kit
from fabrication.workshop.logbook.names import job_called, pieces_to_keep, pieces_to_spoil
from fabrication.workshop.logbook.replay import made_from, reference_to, stored_sheet
from fabrication.workshop.logbook.stored import Batch, Cut, Entry, Kept, Print, Record


def with_made(
    record: Record, batches: Sequence[Batch], names: Sequence[str], taken: Collection[str]
) -> Record:
    """Adds the named sheets and prints of a build, or all of them. Nothing is recorded twice.

    No fresh sheet gets a name that is `taken`.
    """
    cuts = [cut for batch in batches for cut in batch.cuts]
    prints = [one for batch in batches for one in batch.prints]
    known = [cut.name for cut in cuts] + [one.name for one in prints]
    wanted = {name: job_called(name, known) for name in names}
    cause = "The last build has no sheet, deck or tray called {}."
    if unknown := [name for name, found in wanted.items() if found is None]:
        raise BadInput(
            *(Problem("made", cause.format(quoted(name)), suggest(name, known)) for name in unknown)
        )

    def is_new(job: Cut | Print) -> bool:
        if not names:
            return not is_recorded(record, job)
        return job.name in wanted.values() and not is_recorded(record, job, since_spoiled=True)

    cuts, prints = list(filter(is_new, cuts)), list(filter(is_new, prints))
    cuts = _with_own_names(record, cuts, taken)
    sizings, packings = _holders(batches, [*cuts, *prints])
    if not names:  # a new packing plan counts, though it came with nothing to make
        current = (batch for batch in batches if batch.rests_on == len(record.entries))
        packings |= {each.component: each for batch in current for each in batch.packings}
    if not (cuts or prints or packings):
        return record
    # The id of a wooden tray's part has the tray's name between its slashes.
    made = {one.name for one in prints} | {
        word for cut in cuts for part in cut.pieces for word in part.id.split("/")[1:-1]
    }
    sets = (batch.trays for batch in batches if batch.trays)
    trays = next((filled for filled in sets if any(tray.name in made for tray in filled.trays)), None)
    entry = Entry(
        date=_today(),
        cuts=tuple(cuts),
        prints=tuple(prints),
        trays=trays,
        sizings=tuple(sizings.values()),
        packings=tuple(packings.values()),
    )
    return _with(record, entry)


def _holders(
    batches: Sequence[Batch], jobs: Sequence[Cut | Print]
) -> tuple[dict[str, Sizing], dict[str, Packing]]:
    """Of the box and the containers that these jobs make any of, by their keys. The latest build counts."""
    sizings: dict[str, Sizing] = {}
    packings: dict[str, Packing] = {}
    made = {job.job for job in jobs}
    for batch in batches:
        ids = [piece.id for job in batch.jobs if job.job in made for piece in job.pieces]
        keys = {each.component for each in batch.sizings} | {each.component for each in batch.packings}
        keys = {key for key in keys if any(is_piece_of(identifier, key) for identifier in ids)}
        sizings |= {each.component: each for each in batch.sizings if each.component in keys}
        packings |= {each.component: each for each in batch.packings if each.component in keys}
    return sizings, packings


def with_spoiled(
    record: Record, names: Sequence[str], tally: Callable[[], Tally | None] | None = None
) -> Record:
    """Each name is a piece's id, the end of one, its name, or a whole sheet's or deck's.

    `tally` compares the record with today's design. Without it, the newest piece of a name is meant.
    """
    pieces = pieces_to_spoil(made_from(record).pieces, names, tally or (lambda: None))
    return _with(record, Entry(date=_today(), spoiled=tuple(map(reference_to, pieces))))


def with_kept(
    record: Record, names: Sequence[str], recut_of: Callable[[Record], Plan]
) -> tuple[Record, Plan]:
    """The made pieces will do for the named ones. With the recut in which those were missing.

    Containers that are named whole keep the size that they were made with, and so are stowed at that size.
    """
    recut = recut_of(record)
    if sizings := tuple(_vouched_for(record, names, recut)):
        recut = recut_of(_with(record, Entry(date=_today(), sizings=sizings)))
    assert recut.tally
    stocks = {cut.part.id: cut.part.stock for cut in recut.parts}
    kept = tuple(
        Kept(
            piece=reference_to(recut.tally.earlier[piece]),
            design=KeptAs(piece.id, piece.fingerprint, stocks.get(piece.id)),
        )
        for piece in pieces_to_keep(recut.tally, names)
    )
    return _with(
        record, Entry(date=_today(), kept=kept, sizings=sizings)
    ) if kept or sizings else record, recut


def _vouched_for(record: Record, names: Sequence[str], recut: Plan) -> Iterator[Sizing]:
    """The outgrown containers among the names, with today's contents."""
    today = {each.key: each.sizing for each in recut.components if each.sizing}
    for made in made_from(record).sizings:
        key = made.component
        if {key, key.partition(".")[2]} & set(names) and key in today and today[key].outgrows(made):
            yield replace(made, contents=today[key].contents, is_vouched_for=True)


def with_sheets(record: Record, stocks: Mapping[str, str], kit: Kit) -> Record:
    """Each named sheet is of that stock, as the spec has it today. GONE and OTHER set it aside."""
    opened = {sheet.name: sheet for sheet in made_from(record).sheets}
    sheets, told = dict(opened), {}
    for name, stock in stocks.items():
        found = job_called(name, list(opened))
        if found is None:
            raise BadInput(
                Problem("--sheet", f"No sheet {quoted(name)} is on record.", suggest(name, opened))
            )
        if stock in kit.spec.stock:
            thickness = kit.spec.stock[stock].thickness
            sheets[found] = replace(opened[found], stock=stock, thickness=thickness, set_aside=False)
            told[found] = stock
        elif stock == GONE:
            material = material_of(opened[found], kit)
            last_known = material.stocks[0] if material.is_sure else opened[found].stock
            sheets[found] = replace(opened[found], stock=last_known, set_aside=True)
        elif stock == OTHER:
            others = replace(opened[found].others, stocks=other_stocks(kit, opened[found].stock))
            sheets[found] = replace(opened[found], others=others, set_aside=True)
        else:
            remedy = suggest(stock, [*kit.spec.stock, GONE, OTHER])
            raise BadInput(Problem("--sheet", f"The spec has no stock {quoted(stock)}.", remedy))
    sheets |= {name: _as_in_the_spec(kit, sheets[name], list(sheets.values())) for name in told}
    described = (stored_sheet(sheet) for sheet in sheets.values())
    changed = tuple(sheet for sheet in described if sheet != stored_sheet(opened[sheet.name]))
    return _with(record, Entry(date=_today(), sheets=changed)) if changed else record


def without_last(record: Record) -> Record:
    if not record.entries:
        raise BadInput(Problem("--undo", "Nothing is on record, so there is nothing to undo.", ""))
    return record.model_copy(update={"entries": record.entries[:-1]})


def is_recorded(record: Record, job: Cut | Print, *, since_spoiled: bool = False) -> bool:
    """With `since_spoiled`, what came before one of its pieces was spoiled does not count."""
    pieces = {(piece.id, piece.fingerprint) for piece in job.pieces}
    for entry in reversed(record.entries):
        if since_spoiled and any((piece.id, piece.fingerprint) in pieces for piece in entry.spoiled):
            return False
        if any(job.job == other.job and _on_the_same_wood(job, other) for other in entry.jobs):
            return True
    return False


def _on_the_same_wood(one: Cut | Print, other: Cut | Print) -> bool:
    if not isinstance(one, Cut) or not isinstance(other, Cut):
        return True
    new, old = one.sheet, other.sheet
    return (
        same_size(new.size, old.size)
        and (new.thickness is None or same_thickness(old.thickness, new.thickness))
        and (new.label == old.label or None in (new.label, old.label))
    )


def _as_in_the_spec(kit: Kit, sheet: OpenedSheet, sheets: Sequence[OpenedSheet]) -> OpenedSheet:
    in_hand = take_stock(kit, sheet.stock, sheets, has_joints=False)
    found = next((found for found in in_hand.found if found.sheet.name == sheet.name), None)
    if found is None:
        sizes = ", ".join({millimetres(*each.size): None for each in listed_in(kit.spec.stock[sheet.stock])})
        cause = f"{sheet.name} is {millimetres(*sheet.size)}, and stock.{sheet.stock} has only {sizes}."
        remedy = f'List it under offcuts, with label = "{sheet.name}".'
        raise BadInput(Problem("--sheet", cause, remedy))
    listed = as_listed(kit, sheet.name, sheet.stock, found.listed)
    if found.is_ambiguous:
        others = replace(sheet.others, stocks=listed.others.stocks)
        return replace(sheet, size=listed.size, knots=found.listed_knots, others=others)
    return replace(listed, knots=found.listed_knots)


def _with_own_names(record: Record, cuts: Sequence[Cut], elsewhere: Collection[str]) -> list[Cut]:
    """A fresh sheet cannot share the name of one that was cut before."""
    recorded = {cut.name for entry in record.entries for cut in entry.cuts}
    written = recorded.union(elsewhere)
    taken, named = written | {cut.name for cut in cuts}, []
    for cut in cuts:
        if cut.put_back and cut.name not in recorded:
            cause = f"The last build cuts from what is left of {cut.name}, which is no longer on record."
            raise BadInput(Problem("made", cause, "Run `gamefab build --changed` again."))
        if not cut.put_back and cut.name in written:
            name = next(unused_names(cut.sheet.stock, taken))
            taken.add(name)
            cut = cut.model_copy(update={"sheet": cut.sheet.model_copy(update={"name": name})})
        named.append(cut)
    return named


def _with(record: Record, entry: Entry) -> Record:
    return record.model_copy(update={"entries": (*record.entries, entry)})


def _today() -> str:
    return date.today().isoformat()
