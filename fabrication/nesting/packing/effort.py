"""How much work each effort allows. Work is counted, never timed, so that a layout can be repeated."""

from collections.abc import Callable
from dataclasses import dataclass

from fabrication.nesting.layout import Progress

Report = Callable[[float], None]  # the share of a stage that is done

_TICKS = 100


@dataclass(frozen=True)
class Effort:
    """`work` is for the search among boxes. `tries` are orders of true shapes, for each sheet."""

    work: int
    tries: int
    angles: int  # in a full turn, for parts that turn freely
    exchanges: int  # rounds of the search among true shapes


EFFORTS = (
    Effort(0, 0, 4, 0),
    Effort(150_000, 1, 4, 20),
    Effort(1_500_000, 3, 8, 200),
    Effort(5_000_000, 6, 12, 600),
    Effort(15_000_000, 12, 24, 2000),
    Effort(45_000_000, 36, 24, 6000),
)


def stage(progress: Progress | None, start: float, end: float) -> Report:
    """Reports a stage that runs between two shares of the whole."""

    def report(done: float) -> None:
        if progress:
            progress(round(_TICKS * (start + (end - start) * min(1.0, done))), _TICKS)

    return report
