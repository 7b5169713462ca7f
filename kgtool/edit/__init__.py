"""Fixes, renames and scaffolds, expressed as edits to spans."""
