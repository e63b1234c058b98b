"""A kit's Markdown as the pages of a booklet."""

from fabrication.faces.rulebook.book import Rulebook, lay_out_rulebook

__all__ = ["Rulebook", "lay_out_rulebook"]
