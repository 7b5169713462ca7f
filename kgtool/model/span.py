"""Places in files."""

import re
from bisect import bisect_right

from kgtool.model.value import Value

BOM = "\ufeff"
_LINE_END = re.compile(r"\r\n?|\n")


class Span(Value, frozen=True, order=True):
    """`text[start:end]` of a file as it was saved, BOM and CRs included."""

    path: str  # Relative to the wiki root, with `/`.
    start: int
    end: int

    def contains(self, other: "Span") -> bool:
        return self.path == other.path and self.start <= other.start and other.end <= self.end


class Phrase(Value, frozen=True):
    """Something an author typed: its value, and where it stands."""

    text: str
    span: Span


class Lines:
    """Converts a text's offsets to lines and columns, which both count from 1."""

    def __init__(self, text: str) -> None:
        self._text = text
        first = 1 if text.startswith(BOM) else 0
        self._starts = [first, *(end.end() for end in _LINE_END.finditer(text))]

    def position(self, offset: int) -> tuple[int, int]:
        line = max(bisect_right(self._starts, offset), 1)
        return line, max(offset - self._starts[line - 1], 0) + 1

    def start_of(self, line: int) -> int:
        return self._starts[line - 1] if line <= len(self._starts) else len(self._text)

    def text_of(self, line: int) -> str:
        return self._text[self.start_of(line) : self.start_of(line + 1)].rstrip("\r\n")


def line_ending(text: str) -> str:
    """The line ending that text added to this file should use."""
    first = _LINE_END.search(text)
    return first.group() if first else "\n"


def line_start(text: str, offset: int) -> int:
    return max(text.rfind("\n", 0, offset), text.rfind("\r", 0, offset)) + 1
