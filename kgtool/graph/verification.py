"""How each reference stands against `refs.lock`. Nothing here uses the network."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from kgtool.model.record import Standing, Verdict
from kgtool.model.reference import Reference
from kgtool.model.span import Span
from kgtool.read.lock import read_lock

if TYPE_CHECKING:
    from kgtool.cite.answers import Answers
    from kgtool.graph.wiki import Wiki


class Verification:
    def __init__(self, wiki: "Wiki") -> None:
        lock = read_lock(wiki.lock_text)
        self.faults = lock.faults
        self._wiki = wiki
        self._lock = lock
        self._standings: dict[Span, Standing] = {}

    @cached_property
    def answers(self) -> "Answers":
        # Imported here so that a wiki with no lock never pays for the comparison code.
        from kgtool.cite.answers import Answers

        return Answers(self._lock.answers)

    def standing(self, reference: Reference) -> Standing:
        """Its verdict, differences, date, retraction and published version."""
        if not self._lock.answers:
            return Standing(Verdict.UNVERIFIED)
        if reference.span not in self._standings:
            self._standings[reference.span] = self.answers.standing(reference)
        return self._standings[reference.span]

    def __iter__(self) -> Iterator[tuple[Reference, Standing]]:
        return ((entry, self.standing(entry)) for entry in self._wiki.library.references)
