"""Gathers everything on a page that may cite a work."""

from kgtool.model.citation import IdentifierMention, Mentions
from kgtool.read.identifiers import find_identifiers
from kgtool.read.outline import Outline, covers
from kgtool.read.pandoc import read_key_groups


def read_mentions(outline: Outline) -> Mentions:
    links = sorted((anchor.start, anchor.end) for anchor in outline.anchors)
    identifiers = tuple(
        IdentifierMention(identifier, outline.span(start, end), covers(links, start))
        for identifier, start, end in find_identifiers(outline.prose)
    )
    return Mentions(read_key_groups(outline), identifiers)
