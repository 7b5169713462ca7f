"""How each reference stands against `refs.lock`. Nothing here uses the network."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from kgtool.model.record import Answer, Standing, Verdict
from kgtool.model.reference import Reference
from kgtool.read.lock import read_lock

if TYPE_CHECKING:
    from kgtool.graph.wiki import Wiki


class Answers:
    """The answers on record, found again after an entry's key, title or identifier is edited."""

    def __init__(self, by_key: Mapping[str, tuple[Answer, ...]]) -> None:
        self.by_key = dict(by_key)
        everything = (answer for answers in by_key.values() for answer in answers)
        self.by_question = {a.asked: a for a in sorted(everything, key=lambda a: a.checked)}

    def standing(self, reference: Reference) -> Standing:
        # Imported here so that a wiki with no lock never pays for the comparison code.
        from kgtool.cite.standing import judge, questions_about

        questions = questions_about(reference)
        current = [self.by_question[asked] for asked in questions if asked in self.by_question]
        is_complete = len(current) == len(questions)
        kept = [
            answer
            for answer in self.by_key.get(reference.key, ())
            if answer.record
            and answer.asked not in questions
            and (answer.is_from_trusted_file or not is_complete)
        ]
        is_trusted = any(answer.is_from_trusted_file for answer in kept)
        return judge(reference, current + kept, is_complete=is_complete or is_trusted)


class Verification:
    def __init__(self, wiki: "Wiki") -> None:
        lock = read_lock(wiki.lock_text)
        self.faults = lock.faults
        self._wiki = wiki
        self._answers = Answers(lock.answers)
        self._standings: dict[Reference, Standing] = {}

    def standing(self, reference: Reference) -> Standing:
        """Its verdict, differences, date, retraction and published version."""
        if not self._answers.by_key:
            return Standing(Verdict.UNVERIFIED)
        if reference not in self._standings:
            self._standings[reference] = self._answers.standing(reference)
        return self._standings[reference]

    def __iter__(self) -> Iterator[tuple[Reference, Standing]]:
        return ((entry, self.standing(entry)) for entry in self._wiki.library.references)
