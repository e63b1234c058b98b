"""Safe readers of users' SVG and DXF files, and the outlines that they hold."""
