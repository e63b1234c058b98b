"""Turns one description of a board game into its physical prototype."""
