"""Gathers everything on a page that may cite a work.

Most pages cite nothing, so the costlier readers are imported, and their patterns compiled, only
for a page that needs them.
"""

from msgspec.structs import replace

from kgtool.model.citation import IdentifierMention, Mentions
from kgtool.read.identifiers import find_identifiers
from kgtool.read.list_items import find_sections
from kgtool.read.outline import Outline
from kgtool.read.pandoc import read_key_groups
from kgtool.read.places import Places
from kgtool.read.prose_citations import find_years, read_prose_citations


def read_mentions(outline: Outline) -> Mentions:
    places = Places(outline)
    years = find_years(outline.prose, outline.body_start, len(outline.prose))
    found = Mentions(
        read_key_groups(outline, places),
        _identifiers(outline, places),
        tuple(read_prose_citations(outline, places, years)),
    )
    if found.identifiers or years:
        sections = find_sections(outline)
        if sections or found.identifiers or "[^" in outline.prose:
            from kgtool.read.reference_list import with_entries

            found = with_entries(outline, sections, found)
    if found.identifiers:
        from kgtool.read.beside import with_credits

        credited = with_credits(outline, places, found.identifiers, found.prose)
        found = replace(found, identifiers=credited)
    return found


def _identifiers(outline: Outline, places: Places) -> tuple[IdentifierMention, ...]:
    return tuple(
        IdentifierMention(identifier, outline.span(start, end), places.is_linked(start))
        for identifier, start, end in find_identifiers(outline.prose)
        if not places.is_unseen(start)
    )
