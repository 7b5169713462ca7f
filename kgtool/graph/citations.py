"""Ties what pages cite to works."""

from typing import TYPE_CHECKING

from kgtool.model.citation import Citation, Work, work_id

if TYPE_CHECKING:
    from kgtool.graph.wiki import Wiki


class Citations:
    def __init__(self, wiki: "Wiki") -> None:
        by_key = wiki.library.by_key
        self.works = {
            work_id(key): Work(work_id(key), reference) for key, reference in by_key.items()
        }
        self.all = [
            Citation(work_id(mention.key), mention.span, "key")
            for page in wiki.pages.values()
            for group in page.mentions.keys
            for mention in group.mentions
            if mention.key in by_key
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
