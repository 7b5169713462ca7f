"""Resolves the items of a page's `sources:`."""

from itertools import takewhile
from typing import TYPE_CHECKING

from kgtool.graph.works import Works
from kgtool.model.citation import Source
from kgtool.model.link import Link
from kgtool.model.page import Page
from kgtool.model.span import Phrase
from kgtool.read.sources import source_identifier, source_key, source_path, source_url

if TYPE_CHECKING:
    from kgtool.graph.wiki import Wiki


def resolve_source(wiki: "Wiki", works: Works, page: Page, item: Phrase) -> Source:
    if work := works.with_key(source_key(item.text)):
        return Source(item, "work", work.id, work.id)
    link = _link_in(page, item)
    if link:
        found = wiki.resolver.resolve(link)
    else:
        found = wiki.resolver.find(item.text.partition("#")[0].strip() or item.text, page.path)
    identifier = source_identifier(item.text)
    cited = works.with_identifier(identifier).id if identifier else ""
    if found.kind == "page" and found.path != page.path:
        return Source(item, "page", found.path, cited)
    if found.kind == "file":
        return Source(item, "file", found.path, cited)
    if cited:
        return Source(item, "work", cited, cited)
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


def _link_in(page: Page, item: Phrase) -> Link | None:
    """Unquoted, `sources: [[name]]` is a list, and its item lies inside the link."""
    if "[" not in item.text:
        return None
    in_frontmatter = takewhile(lambda link: link.field, page.links)
    overlapping = (
        link
        for link in in_frontmatter
        if link.span.start < item.span.end and item.span.start < link.span.end
    )
    return next(overlapping, None)
