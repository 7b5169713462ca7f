"""Open questions as pages state them."""

from typing import Literal

from kgtool.model.span import Span
from kgtool.model.value import Value

QuestionForm = Literal["item", "callout", "sentence", "page"]


class StatedQuestion(Value, frozen=True):
    form: QuestionForm
    text: str  # Plain text on one line.
    span: Span
    block_id: str = ""  # Without the caret.
    is_answered: bool = False
