"""Frozen values that cross package boundaries."""
