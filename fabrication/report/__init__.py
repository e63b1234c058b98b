"""Describes a plan: the manifest for programs, and the web page for people."""
