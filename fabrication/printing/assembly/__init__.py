"""The instructions for the box: an exploded view, a map of the sheets, and the steps."""

from fabrication.printing.assembly.pages import assembly_pages
from fabrication.printing.assembly.views import exploded_view

__all__ = ["assembly_pages", "exploded_view"]
