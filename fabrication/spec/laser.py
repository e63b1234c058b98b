"""`[laser]`: the machine."""

from fabrication.spec.fields import Distance, Section, key


class LaserSpec(Section):
    profile: str = key("generic", doc="Sets colours, strokes, the DXF version and the reach.")
    kerf: Distance = key("0.2 mm", doc="The full width that the beam removes.")
