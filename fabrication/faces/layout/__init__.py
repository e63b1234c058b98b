"""The layout language: reading a layout file, and drawing it for one row."""
