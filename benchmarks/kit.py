"""Times `gamefab check` and `gamefab build` of whole kits against importing CadQuery.

python benchmarks/kit.py [--runs 5] [KIT ...]

For Potion Poker, `check` may take half the time of the import, and `build` three times, in under 1 GB.
"""

import argparse
import tempfile

from timing import GAMEFAB, IMPORT_CADQUERY, median_costs, show_costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kits", nargs="*", default=["potion-poker"])
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        commands = {"import cadquery": IMPORT_CADQUERY}
        for kit in options.kits:
            commands[f"check {kit}"] = (*GAMEFAB, "check", kit)
            commands[f"build {kit}"] = (*GAMEFAB, "build", kit, "-o", folder)
        show_costs(median_costs(commands, options.runs), "import cadquery")


if __name__ == "__main__":
    main()
