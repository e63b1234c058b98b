"""`manifest.json`. Lengths are in millimetres."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from fabrication.nesting.layout import Nest, Sheet
from fabrication.planning.result import Plan
from fabrication.report.budget import component_uses

if TYPE_CHECKING:
    from fabrication.components.imported.drawing import Account
    from fabrication.planning.clock import Clock

FORMAT = 1
Json = dict[str, Any]


def manifest_of(plan: Plan, files: Sequence[str] | None = None) -> Json:
    """`files` are those that were written, if any were. The laser's figures come with a timed plan."""
    clock = None
    if plan.is_timed:
        from fabrication.planning.clock import clock_of  # a plain check needs no toolpath

        clock = clock_of(plan)
    return {
        "format": FORMAT,
        "ok": plan.ok,
        "name": plan.kit.spec.name,
        "stock": {nest.stock: _stock(nest) for nest in plan.nests},
        "components": _components(plan),
        "sheets": [_sheet(sheet, files or (), clock) for sheet in plan.sheets],
        "laser": clock and _laser(plan, clock),
        "decks": {
            imposition.deck.component: {"cards": imposition.deck.count, "pouches": imposition.pouches}
            for imposition in plan.impositions
        },
        "box": _box(plan),
        "bought": {each.key: each.bought for each in plan.components if each.bought is not None},
        "drawings": {each.key: _drawing(each.account) for each in plan.components if each.account},
        "files": [name for name in files or () if "/" in name],
        "notes": list(plan.notes),
        "problems": [problem.as_json() for problem in plan.problems],
    }


def _components(plan: Plan) -> Json:
    """A component may lie on several stocks. `stock` is then the first of them."""
    components: Json = {}
    for use in component_uses(plan):
        empty = {"stock": use.stock, "stocks": {}, "parts": 0, "sheets": [], "room_for": use.room}
        entry = components.setdefault(use.name, empty)
        entry["stocks"][use.stock] = use.parts
        entry["parts"] += use.parts
        entry["sheets"] += use.sheets
    return components


def _drawing(account: "Account") -> Json:
    return {
        "file": account.source,
        "unit": account.unit,
        "size": _rounded((account.bounds.width, account.bounds.height)),
        "rows": [{**pen._asdict(), "shapes": count} for pen, count in account.rows],
    }


def _stock(nest: Nest) -> Json:
    return {
        "verdict": nest.verdict,
        "available": nest.available,
        "used": nest.used,
        "lower_bound": nest.lower_bound,
        "reason": nest.reason,
        "opened": len(nest.opened),
        "unplaced": [cut.part.id for cut in nest.unplaced],
    }


def _laser(plan: Plan, clock: "Clock") -> Json:
    return {
        "minutes": clock.minutes(),
        "budget": plan.kit.spec.laser.minutes,
        "operations": clock.by_operation(),
        "components": {name: clock.by_operation(name) for name in clock.components},
        "visits": [
            {"sheets": [sheet.name for sheet in visit.sheets], "minutes": visit.minutes}
            for visit in clock.visits
        ],
    }


def _sheet(sheet: Sheet, files: Sequence[str], clock: "Clock | None") -> Json:
    described = {
        "name": sheet.name,
        "stock": sheet.stock,
        "size": _rounded(sheet.size),
        "label": sheet.blank.label,
        "files": sheet_files(sheet, files),
        "share_used": round(sheet.share_used, 4),
        "offcut": sheet.offcut and _rounded(sheet.offcut),
        "parts": [
            {
                "id": on.part.id,
                "component": on.part.component,
                "name": on.part.name,
                "bounds": _rounded(on.bounds),
            }
            for on in sheet.placements
        ],
    }
    if clock:
        work = clock.sheets[sheet.name]
        described["back"] = _back(sheet, files) if sheet.has_backs else None
        figures = ("cut_length", "score_length", "engraved_area", "minutes", "cost")
        described |= {name: (value := getattr(work, name)) and round(value, 2) for name in figures}
    return described


def _back(sheet: Sheet, files: Sequence[str]) -> Json:
    return {
        "parts": [on.part.id for on in sheet.placements if on.part.has_back],
        "files": sheet_files(sheet, files, "laser/backs"),
        "guides": sheet_files(sheet, files, "laser/guides"),
    }


def sheet_files(sheet: Sheet, files: Sequence[str], folder: str = "laser") -> list[str]:
    return [
        name for kind in ("svg", "dxf", "pdf", "lbrn2") if (name := f"{folder}/{sheet.name}.{kind}") in files
    ]


def _box(plan: Plan) -> Json | None:
    storage, stowage = plan.storage, plan.storage.stowage
    if stowage is None or not plan.makes_box:
        return None
    return {
        "inside": _rounded(stowage.inside),
        "outside": storage.box and _rounded(storage.box.outside),
        "dividers": storage.dividers if stowage.trays or stowage.spacers or stowage.partition else "none",
        "trays": [
            {"name": tray.name, "size": _rounded(tray.size), "grams": round(tray.filament.grams, 1)}
            for tray in stowage.trays
        ],
        "spacers": [
            {"name": each.name, "size": _rounded(each.size), "grams": round(each.filament.grams, 1)}
            for each in (*stowage.spacers, *stowage.risers)
        ],
        "stowed": [
            {
                "name": content.name,
                "component": content.component,
                "count": count,
                "block": _rounded(place.block),
            }
            for place in stowage.places
            for content, count in place.shares
        ],
    }


def _rounded(lengths: Iterable[float]) -> list[float]:
    return [round(length, 4) + 0.0 for length in lengths]
