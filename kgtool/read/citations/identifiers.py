"""The arXiv ids and DOIs that a page gives, in its text or as the targets of its links."""

import re
from collections.abc import Iterator

from kgtool.model.citation import IdentifierMention
from kgtool.read.citations.places import Places
from kgtool.read.identifiers import find_identifiers, parse_identifier
from kgtool.read.links import find_in_html
from kgtool.read.outline import Outline

_HREF = re.compile(r"""<a\s[^<>]{0,200}?href=["']([^"'\s]{1,500})""", re.IGNORECASE)


def read_identifiers(outline: Outline, places: Places) -> tuple[IdentifierMention, ...]:
    found = [
        IdentifierMention(identifier, outline.span(start, end), places.is_linked(start))
        for identifier, start, end in find_identifiers(outline.prose)
        if not places.is_unseen(start)
    ]
    if outline.definitions:
        found += _through_definitions(outline)
    found += _in_html(outline)
    return tuple(sorted(found, key=lambda each: each.span))


def _through_definitions(outline: Outline) -> Iterator[IdentifierMention]:
    """The citation is where a definition is used, since that is where the names are."""
    for link in outline.anchors:
        if link.label_id and not link.is_image and (named := parse_identifier(link.destination)):
            yield IdentifierMention(named, outline.span(link.start, link.end), is_linked=True)


def _in_html(outline: Outline) -> Iterator[IdentifierMention]:
    for href in find_in_html(outline, _HREF):
        if named := parse_identifier(href[1]):
            yield IdentifierMention(named, outline.span(*href.span(1)), is_linked=True)
