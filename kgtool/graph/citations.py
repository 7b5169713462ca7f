"""Ties what pages cite to works."""

from typing import TYPE_CHECKING

from kgtool.graph.sources import resolve_source
from kgtool.graph.works import Works
from kgtool.model.citation import Citation, Source, work_id

if TYPE_CHECKING:
    from kgtool.graph.wiki import Wiki


class Citations:
    def __init__(self, wiki: "Wiki") -> None:
        works = Works(wiki.library)
        self._pages = wiki.pages
        self.works = works.by_id
        self.all: list[Citation] = []
        self._sources: dict[str, list[Source]] = {}
        for path, page in wiki.pages.items():
            if not page.mentions and not page.sources:
                continue
            self._sources[path] = [resolve_source(wiki, works, page, s) for s in page.sources]
            self.all += [
                Citation(s.target, s.typed.span, "source")
                for s in self._sources[path]
                if s.kind == "work"
            ]
            self.all += [
                Citation(work_id(m.key), m.span, "key")
                for g in page.mentions.keys
                for m in g.mentions
                if works.with_key(m.key)
            ]
            self.all += [
                Citation(
                    works.with_identifier(m.identifier).id,
                    m.span,
                    "identifier",
                    None if m.is_linked else m.span,
                )
                for m in page.mentions.identifiers
            ]
        self._by_work: dict[str, list[Citation]] = {}
        self._by_page: dict[str, list[Citation]] = {}
        for citation in self.all:
            self._by_work.setdefault(citation.work, []).append(citation)
            self._by_page.setdefault(citation.span.path, []).append(citation)

    def citing(self, work: str) -> list[Citation]:
        return self._by_work.get(work, [])

    def on_page(self, path: str) -> list[Citation]:
        return self._by_page.get(path, [])

    def sources(self, path: str) -> list[Source]:
        """Each of the page's `sources:` items, in the order typed."""
        return self._sources.get(path, [])

    def has_own_list(self, path: str) -> bool:
        """Whether the page types out its own reference list."""
        return any(entry.kind == "list" for entry in self._pages[path].mentions.entries)
