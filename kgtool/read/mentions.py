"""Gathers everything on a page that may cite a work."""

from kgtool.model.citation import Mentions
from kgtool.read.outline import Outline
from kgtool.read.pandoc import read_key_groups


def read_mentions(outline: Outline) -> Mentions:
    return Mentions(read_key_groups(outline))
