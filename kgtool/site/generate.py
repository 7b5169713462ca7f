"""Every page and file of a wiki's site."""

from collections.abc import Iterator
from pathlib import Path

from kgtool.check.runner import check
from kgtool.model.finding import Diagnostic
from kgtool.read.slug import fold
from kgtool.site import views
from kgtool.site.article import article
from kgtool.site.asset_files import asset_files
from kgtool.site.attachments import attachment_files
from kgtool.site.context import Site
from kgtool.site.listings import listings
from kgtool.site.metadata import sitemap, source_file
from kgtool.site.output import SiteFile, SitePage
from kgtool.site.redirects import redirects
from kgtool.site.urls import folders_above


def generate(site: Site, root: Path, shows_findings: bool = False) -> Iterator[SitePage | SiteFile]:
    pages: list[SitePage] = []
    files: set[str] = set()
    for item in _pages_and_data(site, _findings(site) if shows_findings else {}):
        if isinstance(item, SitePage):
            pages.append(item)
        yield item
    urls = {fold(page.url) for page in pages}
    folders = {folder for url in urls for folder in folders_above(url)}
    for page in site.wiki.pages.values():
        if fold((source := source_file(site, page)).url) not in folders:
            files.add(fold(source.url))
            yield source
    yield from attachment_files(root, site.urls.linked_files)
    yield from redirects(site, urls, files.union(map(fold, site.urls.linked_files.values())))
    yield from asset_files()
    yield sitemap(site, pages)


def _pages_and_data(
    site: Site, findings: dict[str | None, list[Diagnostic]]
) -> Iterator[SitePage | SiteFile]:
    for path, page in site.wiki.pages.items():
        yield article(site.at(site.urls.page(path)), page, findings.get(path, ()))
    yield from listings(site, findings.get(None, ()))
    yield from views.generate(site)


def _findings(site: Site) -> dict[str | None, list[Diagnostic]]:
    """By page. A bibliography has no page, so its findings go on the home page."""
    by_page: dict[str | None, list[Diagnostic]] = {}
    for diagnostic in check(site.wiki):
        path = diagnostic.finding.span.path
        page = path if path in site.wiki.pages else site.folders.top.page
        by_page.setdefault(page, []).append(diagnostic)
    return by_page
