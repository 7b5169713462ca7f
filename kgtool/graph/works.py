"""The works of a wiki: its references, and whatever else its pages cite."""

from kgtool.graph.library import Library
from kgtool.model.citation import Work, work_id
from kgtool.model.reference import Identifier


class Works:
    def __init__(self, library: Library) -> None:
        self._library = library
        self.by_id = {
            work_id(key): Work(work_id(key), reference) for key, reference in library.by_key.items()
        }

    def with_key(self, key: str) -> Work | None:
        return self.by_id[work_id(key)] if key in self._library.by_key else None

    def with_identifier(self, identifier: Identifier) -> Work:
        if reference := self._library.by_identifier.get(identifier):
            return self.by_id[work_id(reference.key)]
        name = work_id(identifier)
        return self.by_id.setdefault(name, Work(name, identifier=identifier))
