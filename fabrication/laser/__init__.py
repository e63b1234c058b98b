"""Writers of the files that a laser cutter takes."""
