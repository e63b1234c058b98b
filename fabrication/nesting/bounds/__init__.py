"""Lower bounds on the number of sheets. Each is a proof, and comes with its reason.

Every part is grown by half a gap, and the usable area too: the grown parts then may not overlap.
A bound holds for every turn that the packer may give a part, and for its true shape.
"""
