"""Works as HTML: in a line of sources, and in a page's list of references."""

from html import escape

from markupsafe import Markup

from kgtool.cite.style import reference_pieces, short_citation, sort_key
from kgtool.model.citation import Work
from kgtool.model.page import Page
from kgtool.site.context import Context
from kgtool.site.excerpts import shorten
from kgtool.site.links import outside_link


def retraction_badge(here: Context, work_id: str) -> str:
    retraction = here.site.retraction(work_id)
    if not retraction:
        return ""
    return f' <span class="kg-badge kg-retracted">{here.t(f"retraction_{retraction.kind}")}</span>'


def work_link(here: Context, work: Work) -> str:
    if reference := work.reference:
        label = short_citation(reference, here.site.year_suffixes.get(reference.key, ""))
    else:
        label = str(work.identifier or shorten(work.label, 60))
    link = f'<a href="{here.work(work.id)}" class="kg-cite">{escape(label)}</a>'
    return link + retraction_badge(here, work.id)


def references_of(here: Context, page: Page) -> list[Markup]:
    """Each work that the page cites, unless all that is known of it is the page's own entry."""
    citations = here.wiki.citations
    cited = citations.on_page(page.path)
    typed_out = {citation.work for citation in cited if citation.form == "entry"}
    works = [citations.works[name] for name in dict.fromkeys(each.work for each in cited)]
    listed = sorted((sort_key(w.reference), i) for i, w in enumerate(works) if w.reference)
    others = [work for work in works if not work.reference and work.id not in typed_out]
    ordered = [*(works[index] for _, index in listed), *others]
    return [Markup(_formatted(here, work) + retraction_badge(here, work.id)) for work in ordered]


def _formatted(here: Context, work: Work) -> str:
    opener = f'<a href="{here.work(work.id)}" class="kg-work">'
    if not work.reference:
        outside = work.identifier and outside_link(work.identifier.url, escape(here.t("read")))
        return f"{opener}{escape(work.label)}</a> {outside or ''}"
    pieces = reference_pieces(work.reference, here.site.year_suffixes.get(work.reference.key, ""))
    linked = "title" if any(piece.role == "title" for piece in pieces) else "authors"
    html = []
    for piece in pieces:
        text = escape(piece.text, quote=False)
        if piece.role == linked:
            text = f"{opener}{text}</a>"
        elif piece.role == "venue":
            text = f"<i>{text}</i>"
        elif piece.role == "link":
            text = outside_link(piece.url, text)
        html.append(text)
    return "".join(html)
