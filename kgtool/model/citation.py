"""Citations as typed, and the works that they name."""

from typing import Literal

from kgtool.model.reference import Identifier, Reference
from kgtool.model.span import Span
from kgtool.model.value import Value


class KeyMention(Value, frozen=True):
    """One `@key` in Pandoc's syntax."""

    key: str
    span: Span  # The key, without the `@`.
    prefix: str = ""
    suffix: str = ""  # A locator such as "p. 4".
    year_only: bool = False  # Typed as `-@key`.


class KeyGroup(Value, frozen=True):
    """`[see @a, p. 4; -@b]`, or a bare `@a`."""

    span: Span
    mentions: tuple[KeyMention, ...]
    is_bracketed: bool


class Mentions(Value, frozen=True):
    """Everything on one page that may cite a work."""

    keys: tuple[KeyGroup, ...] = ()


class Work(Value, frozen=True):
    """A node of the graph: a reference, or something cited that the bibliography lacks."""

    id: str  # "work:" and the bibliography key, else the identifier.
    reference: Reference | None = None
    identifier: Identifier | None = None


class Citation(Value, frozen=True):
    """An edge from a place on a page to a work."""

    work: str  # The work's id.
    span: Span
    form: Literal["key", "identifier", "prose", "entry", "source"]


def work_id(name: str | Identifier) -> str:
    return f"work:{name}"
