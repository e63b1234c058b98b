"""The packer. It works in whole steps of a nanometre, so that a part that fits exactly is seen to fit.

A position is that of a part's bounding box, from the lower left of the usable area. Each box, and the
usable area too, is one gap larger than the real thing, so boxes that touch leave exactly one gap.
"""
