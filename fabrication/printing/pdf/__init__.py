"""Drawings as PDF pages, with every font embedded, and whatever repeats stored once."""

from fabrication.printing.pdf.document import pdf_of

__all__ = ["pdf_of"]
