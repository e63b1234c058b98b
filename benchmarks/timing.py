"""Times whole commands. Needs a POSIX system."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

GAMEFAB = (sys.executable, "-m", "fabrication")
IMPORT_CADQUERY = (sys.executable, "-c", "import cadquery")


class Cost(NamedTuple):
    """`cpu` counts the command's child processes too, and `megabytes` is the peak of the largest."""

    clock: float
    cpu: float
    megabytes: float


def median_costs(commands: Mapping[str, Sequence[str]], runs: int) -> dict[str, Cost]:
    """The commands take turns. A first round is not counted: it compiles the bytecode, as pip does."""
    with tempfile.TemporaryDirectory() as bytecode:
        environment = os.environ | {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
        rounds = [[_cost(command, environment) for command in commands.values()] for _ in range(runs + 1)]
    return {
        label: Cost(*map(statistics.median, zip(*costs, strict=True)))
        for label, costs in zip(commands, zip(*rounds[1:], strict=True), strict=True)
    }


def show_costs(costs: Mapping[str, Cost], floor: str) -> None:
    """With each time as a ratio to that of the command named `floor`."""
    width = max(map(len, costs))
    print(f"{'':{width}}{'clock':>18}{'CPU':>18}{'memory':>10}")
    for label, cost in costs.items():
        pairs = ((cost.clock, costs[floor].clock), (cost.cpu, costs[floor].cpu))
        times = "".join(f"{own:8.2f} s{own / other:6.2f} x" for own, other in pairs)
        print(f"{label:{width}}{times}{cost.megabytes:7.0f} MB")


def _cost(command: Sequence[str], environment: Mapping[str, str]) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This failed: {' '.join(command)}")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes)
