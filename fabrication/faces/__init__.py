"""A layout and a table row, to a drawing of text runs, paths and pictures."""
