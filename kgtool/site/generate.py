"""Every page and file of a wiki's site."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, starmap
from pathlib import Path

from kgtool.check.runner import check
from kgtool.graph.exports import turtle
from kgtool.model.finding import Diagnostic
from kgtool.read.slug import fold
from kgtool.site import views
from kgtool.site.article import article, search_entry
from kgtool.site.asset_files import asset_files
from kgtool.site.attachments import attachment_files
from kgtool.site.body.render import render_body
from kgtool.site.context import Site
from kgtool.site.listings import listings
from kgtool.site.metadata import sitemap, source_file
from kgtool.site.output import SiteFile, SitePage
from kgtool.site.redirects import redirects
from kgtool.site.urls import RDF


def generate(
    site: Site, root: Path, shows_findings: bool, start_index: Callable[[Iterable[SitePage]], None]
) -> Iterator[SitePage | SiteFile]:
    """Indexing is the longest step and has its own process, so what it needs is made first."""
    places = [(site.at(site.urls.page(path)), page) for path, page in site.wiki.pages.items()]
    texts = [(here, page, render_body(here, page)) for here, page in places]
    from_views = list(views.generate(site))
    pages = [item for item in from_views if isinstance(item, SitePage)]
    start_index(chain(starmap(search_entry, texts), pages))
    findings = _findings(site) if shows_findings else {}
    pages += (article(here, page, body, findings.get(page.path, ())) for here, page, body in texts)
    pages += listings(site, findings.get(None, ()))
    yield from pages
    yield from (item for item in from_views if isinstance(item, SiteFile))
    yield from _files(site, root, pages)


def _files(site: Site, root: Path, pages: list[SitePage]) -> Iterator[SiteFile]:
    """These come last, since they depend on the URLs that pages took and the files they link."""
    yield from (source_file(site, page) for page in site.wiki.pages.values())
    yield from attachment_files(root, site.urls.linked_files)
    files = chain(map(site.urls.source, site.wiki.pages), site.urls.linked_files.values())
    yield from redirects(site, {fold(page.url) for page in pages}, set(map(fold, files)))
    yield from asset_files()
    yield SiteFile(RDF, turtle(site.wiki, site.url).encode(errors="replace"))
    yield sitemap(site, pages)


def _findings(site: Site) -> dict[str | None, list[Diagnostic]]:
    """By page. A bibliography has no page, so its findings go on the home page."""
    by_page: dict[str | None, list[Diagnostic]] = {}
    for diagnostic in check(site.wiki):
        path = diagnostic.finding.span.path
        page = path if path in site.wiki.pages else site.folders.top.page
        by_page.setdefault(page, []).append(diagnostic)
    return by_page
