"""The graph and evidence views: their own pages, and the parts that they add to a wiki's pages."""

from collections.abc import Iterator

from kgtool.model.page import Page
from kgtool.site.context import Context, Site
from kgtool.site.output import Fragment, SiteFile, SitePage
from kgtool.site.views import (
    agenda,
    bibliography,
    board,
    cards,
    evidence,
    explorer,
    timeline,
    works,
)
from kgtool.site.views.local_graph import local_graph
from kgtool.site.views.shell import STYLES


def generate(site: Site) -> Iterator[SitePage | SiteFile]:
    for view in (explorer, board, cards, evidence, agenda, bibliography, works, timeline):
        yield from view.generate(site)


def header(here: Context, page: Page) -> Fragment:
    return _fragment(cards.card_header(here, page.path))


def footer(here: Context, page: Page) -> Fragment:
    return _fragment(cards.cards_about(here, page.path) + local_graph(here, page.path))


def _fragment(html: str) -> Fragment:
    return Fragment(html, (STYLES,)) if html else Fragment()
