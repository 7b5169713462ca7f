"""Every page and file of a wiki's site."""

from collections.abc import Iterator
from html import escape
from pathlib import Path

from kgtool.site import views
from kgtool.site.asset_files import asset_files
from kgtool.site.context import Site
from kgtool.site.output import SiteFile, SitePage


def generate(site: Site, root: Path, shows_findings: bool) -> Iterator[SitePage | SiteFile]:
    yield from asset_files()
    if hasattr(views, "generate"):
        yield from views.generate(site)
    for path, page in site.wiki.pages.items():
        here = site.at(site.urls.page(path))
        html, assets = f"<h1>{escape(page.title)}</h1>", ()
        if hasattr(views, "header"):
            parts = views.header(here, page), views.footer(here, page)
            html += "".join(str(part.html) for part in parts)
            assets = parts[0].assets + parts[1].assets
        yield SitePage(here.url, page.title, html, assets=assets, search_html=html)
