"""Ties what pages cite to works."""
