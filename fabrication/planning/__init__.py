"""Decides and checks everything, and touches no file."""
