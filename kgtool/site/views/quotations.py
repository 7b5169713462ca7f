"""The sentences that cite a work, with `[@key]` worded as the page shows it."""

import re
from bisect import bisect_left, bisect_right

from markupsafe import Markup, escape

from kgtool.graph.cards import index_by
from kgtool.model.citation import Citation
from kgtool.site.body.marks import marks_on
from kgtool.site.context import Site

_SENTENCES_PER_PAGE = 5
_OPENING = 80  # A long sentence that cites a work twice is cut in two ways, but opens alike.


class Quotations:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._wordings: dict[str, dict[str, str]] = {}

    def citing(self, work_id: str) -> dict[str, list[Markup]]:
        """Each citing page with its sentences; the pages that say most come first."""
        by_page = index_by(self._site.wiki.citations.citing(work_id), lambda c: [c.span.path])
        found = {}
        for path, citations in by_page.items():
            in_text = [each for each in citations if each.form in ("key", "identifier", "prose")]
            quoted = filter(None, map(self._sentence, in_text[:_SENTENCES_PER_PAGE]))
            found[path] = list({each.striptags()[:_OPENING]: each for each in quoted}.values())
        return dict(sorted(found.items(), key=lambda page: -len(page[1])))

    def _sentence(self, citation: Citation) -> Markup:
        span = citation.span
        if citation.form == "key":
            groups = self._site.wiki.pages[span.path].mentions.keys
            group = groups[bisect_right(groups, span.start, key=lambda g: g.span.start) - 1]
            span = group.span if group.span.contains(span) else span
        html = str(self._site.excerpts.sentence(span))
        for typed, shown in self._wording(span.path).items() if "@" in html else ():
            if typed in html:
                html = re.sub(rf"{re.escape(typed)}(?![a-z0-9])", shown.replace("\\", r"\\"), html)
        return Markup(html)

    def _wording(self, path: str) -> dict[str, str]:
        """Each group of keys as typed and as shown, both escaped, the longest first."""
        if path not in self._wordings:
            page = self._site.wiki.pages[path]
            marks = [mark for mark in marks_on(self._site.at(""), page) if not mark.wraps]
            starts, pairs = [mark.start for mark in marks], {}
            for span in (group.span for group in page.mentions.keys):
                at, shown = span.start, ""
                for mark in marks[bisect_left(starts, span.start) : bisect_left(starts, span.end)]:
                    shown += page.text[at : mark.start] + Markup(mark.html).striptags()
                    shown += " " * mark.html.endswith(" ")
                    at = mark.end
                typed, shown = self._site.wiki.typed(span), shown + page.text[at : span.end]
                pairs[_as_html(typed)] = _as_html(shown)
            self._wordings[path] = dict(sorted(pairs.items(), key=lambda pair: -len(pair[0])))
        return self._wordings[path]


def _as_html(text: str) -> str:
    return str(escape(" ".join(text.split())))
