"""`[bought.NAME]`, `[cups.NAME]` and `[trays]`: what is stored or 3D printed."""

from fabrication.spec.fields import Count, Section, Size3, key


class BoughtSpec(Section):
    count: Count = key(1, doc="How many.")


class CupSpec(Section):
    count: Count = key(1, doc="How many.")


class TraysSpec(Section):
    bed: Size3 = key("220 x 220 x 220 mm", doc="The most that the 3D printer can print.")
