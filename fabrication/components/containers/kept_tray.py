"""Chooses between the tray that was made and a new one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from fabrication.components.containers.sizing import Sizing
from fabrication.problems import Problem
from fabrication.spec.kit import Kit
from fabrication.stowage.check import check_stowage
from fabrication.stowage.contents import Content
from fabrication.stowage.frame import Frame
from fabrication.stowage.layout import Stowage
from fabrication.stowage.one_tray import one_tray
from fabrication.stowage.packed import packed
from fabrication.stowage.refill import Overflow, filled_trays, refill, settings_of


class SizedTray(NamedTuple):
    """`problems` are what the check of the stowage found."""

    stowage: Stowage
    sizing: Sizing
    problems: tuple[Problem, ...] = ()


def tray_for(
    kit: Kit, key: str, contents: Sequence[Content], frame: Frame, made: Sizing | None
) -> SizedTray | None:
    """The tray that was `made` if it holds these contents, or else a new one. None if no tray does."""
    make: Literal["laser", "3d"] = "3d" if frame.printed else "laser"
    settings = tuple(map(float, settings_of(kit.spec.trays))) if frame.printed else (frame.wall,)
    listed = packed((content, content.count) for content in contents)
    if made and made.tray and made.is_made_as(make, settings):
        filled = refill(made.tray, contents, Overflow.SPREADS)
        if not filled.left or made.is_vouched_to_hold(listed):
            kept = Stowage(made.inside, places=filled.places, trays=made.tray.trays, is_container=True)
            kept = replace(kept, unplaced=tuple(filled.left.items()))
            faults = [] if filled.left else check_stowage(kept, contents, kit.where(key))
            sizing = replace(made, contents=listed, is_vouched_for=bool(filled.left))
            return SizedTray(kept, sizing, tuple(faults))
    if (new := one_tray(contents, frame)) is None:
        return None
    sizing = Sizing(key, make, settings, new.inside, listed, filled_trays(new, kit.spec.trays))
    return SizedTray(new, sizing, tuple(check_stowage(new, contents, kit.where(key))))
