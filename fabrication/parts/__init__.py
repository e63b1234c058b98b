"""Flat parts at their finished size, how they go together, and what the box holds."""
