"""Resolves the items of a page's `sources:`."""

from typing import TYPE_CHECKING

from kgtool.graph.works import Works
from kgtool.model.citation import Source
from kgtool.model.page import Page
from kgtool.model.span import Phrase, Span
from kgtool.read.sources import source_identifier, source_key, source_path, source_url

if TYPE_CHECKING:
    from kgtool.graph.wiki import Wiki


def resolve_source(wiki: "Wiki", works: Works, page: Page, item: Phrase) -> Source:
    if work := works.with_key(source_key(item.text)):
        return Source(item, "work", work.id)
    link = next((link for link in page.links if _overlap(link.span, item.span)), None)
    if link:
        found = wiki.resolver.resolve(link)
    else:
        found = wiki.resolver.find(item.text.partition("#")[0].strip() or item.text, page.path)
    if found.kind == "page" and found.path != page.path:
        return Source(item, "page", found.path)
    if found.kind == "file":
        return Source(item, "file", found.path)
    if identifier := source_identifier(item.text):
        return Source(item, "work", works.with_identifier(identifier).id)
    if url := source_url(item.text):
        return Source(item, "url", url)
    if found.kind == "page":
        return Source(item, "text")
    if link:
        return Source(item, "missing")
    path = source_path(item.text)
    if path and wiki.resolver.find(path, page.path, is_url=True).kind != "folder":
        return Source(item, "missing", path)
    return Source(item, "text")


def _overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end
