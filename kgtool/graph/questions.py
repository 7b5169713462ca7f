"""Every question in the wiki, with the status that the cards give it."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from kgtool.graph.cards import index_by
from kgtool.model.question import Address, Question, QuestionStatus, StatedQuestion
from kgtool.read.slug import wording

if TYPE_CHECKING:
    from kgtool.graph.wiki import Wiki


class Questions:
    def __init__(self, wiki: "Wiki") -> None:
        addresses = index_by(wiki.cards.addresses, lambda address: [address.question])
        self.all = [
            _question(stated, addresses.get(stated.id, ()))
            for page in wiki.pages.values()
            for stated in page.questions
        ]
        self.by_id = {question.id: question for question in self.all}
        self._by_page = index_by(self.all, lambda question: [question.path])

    def on_page(self, path: str) -> list[Question]:
        return self._by_page.get(path, [])

    def grouped(self, questions: Iterable[Question] | None = None) -> list[list[Question]]:
        """The places that ask the same thing and share a status, in order of the first place."""
        chosen = self.all if questions is None else questions
        return list(index_by(chosen, lambda q: [f"{q.status} {wording(q.text)}"]).values())


def _question(stated: StatedQuestion, addresses: Sequence[Address]) -> Question:
    status = "answered" if stated.is_answered else _status(addresses)
    span = stated.span
    return Question(
        stated.id, stated.text, span.path, span, stated.form, stated.anchor, status, (*addresses,)
    )


def _status(addresses: Sequence[Address]) -> QuestionStatus:
    bearings = {address.bearing for address in addresses if address.bearing}
    if bearings:
        return "contested" if {"supports", "challenges"} <= bearings else "evidence"
    return "planned" if any(each.card_status != "abandoned" for each in addresses) else "open"
