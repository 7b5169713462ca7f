"""What the views' templates can ask for, beyond what every template can."""

from markupsafe import Markup

from kgtool.cite.style import short_citation
from kgtool.model.citation import Work
from kgtool.site.context import Context
from kgtool.site.excerpts import shorten
from kgtool.site.references import reference_html, retraction_badge, work_link


class ViewContext(Context):
    def work_name(self, work_id: str) -> str:
        """`Roe et al. (2024)`, or the nearest to it that is known."""
        work = self.wiki.citations.works[work_id]
        if reference := work.reference:
            return short_citation(reference, self.site.year_suffixes.get(reference.key, ""))
        if work.entry and work.entry.byline and work.entry.byline.names and work.entry.year:
            names = [name.text for name in work.entry.byline.names]
            is_many = len(names) > 2 or work.entry.byline.has_more
            return f"{f'{names[0]} et al.' if is_many else ' & '.join(names)} ({work.entry.year})"
        return str(work.identifier or shorten(work.title, 60))

    def work_link(self, work_id: str) -> Markup:
        return Markup(work_link(self, self.wiki.citations.works[work_id]))

    def retraction_badge(self, work_id: str) -> Markup:
        return Markup(retraction_badge(self, work_id))

    def reference(self, work: Work, has_page: bool) -> Markup:
        return Markup(reference_html(self, work, has_page))
