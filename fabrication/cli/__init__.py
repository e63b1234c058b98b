"""The command line: one thin module for each command, and the only place that prints."""
