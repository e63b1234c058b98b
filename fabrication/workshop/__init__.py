"""Puts results on disk, whole or not at all, and keeps the record of what was made."""
