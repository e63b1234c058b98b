"""What the maker must set at the machine."""

from fabrication.spec.kit import Kit
from fabrication.spec.profiles import Profile, load_profile

_COLOUR_NAMES = {"#FF0000": "red", "#0000FF": "blue", "#000000": "black", "#00FF00": "green"}
_SLACK = 0.01  # mm; inches do not convert exactly


def colour_name(colour: str) -> str:
    return _COLOUR_NAMES.get(colour, colour)


def machine_setup(kit: Kit, *, engraves: bool = True, scores: bool = True) -> list[str]:
    """Sentences: what holds on every machine for files with such work, and then the profile's own."""
    profile = load_profile(kit)
    corner = "the corner of the bed that the laser measures from, on most the upper left"
    if profile.reach and any(stock.size[1] > profile.reach[1] + _SLACK for stock in kit.spec.stock.values()):
        corner = "the lower left corner of the bed, since its top is out of reach"
    steps = [
        f"Set each sheet square against {corner}. Put the same corner of the file there.",
        "For a recut, a sheet must lie the same way again. So before you lift it out, mark its lower left "
        "corner on the margin, and write its name on the waste or on tape.",
        _order_of_work(profile, engraves=engraves, scores=scores),
        "Do not scale the file, and turn off the program's kerf offset.",
        *profile.setup,
    ]
    if profile.passes > 1:
        steps.append(f"Run each cut {profile.passes} times.")
    if kit.spec.laser.shared_cuts:
        steps.append(
            "The cuts are shared, so turn off the program's own sorting: it must keep the file's order."
        )
    return steps


def _order_of_work(profile: Profile, *, engraves: bool, scores: bool) -> str:
    cut, score, engrave = map(colour_name, (profile.cut, profile.score, profile.engrave))
    first = [f"engrave the {engrave} areas"] if engraves else []
    if scores:
        first.append(f"score the {score} lines at low power")
    words = f"{', '.join(first)}, and cut the {cut} lines last." if first else f"cut the {cut} lines."
    return words[0].upper() + words[1:]
