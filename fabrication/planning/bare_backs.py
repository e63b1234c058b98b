"""Says which parts of a recut were made already, but for their backs.

The first release took `back` on a wooden piece and left it out, so its maker may have changed nothing.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from fabrication.geometry import Marks
from fabrication.planning.keeping import keep_command
from fabrication.planning.result import Plan
from fabrication.problems import Problem, counted
from fabrication.record.fingerprints import part_pieces


def made_without_backs(design: Plan) -> Iterator[Problem]:
    assert design.tally
    earlier = {piece.id: made.piece.fingerprint for piece, made in design.tally.earlier.items()}
    backed = [cut.part for cut in design.parts if cut.part.id in earlier and cut.part.has_back]
    by_component: dict[str, list[str]] = defaultdict(list)
    for part, bare in zip(backed, part_pieces(replace(part, back=Marks) for part in backed), strict=True):
        if bare.fingerprint == earlier[part.id]:
            by_component[part.component].append(part.id)
    for component, ids in by_component.items():
        command = keep_command(ids, [piece.id for piece in design.tally.missing], design.copies)
        cause = (
            f"You made {counted(len(ids), 'part')} of {component} with no back, from files that had none. "
            "This build cuts the same again, with the back."
        )
        remedy = f"To keep what you made, run `{command}`."
        yield Problem(design.kit.where(f"{component}.back"), cause, remedy, "warning")
