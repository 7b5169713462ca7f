"""Conflict markers that git left in a file."""

import re
from collections.abc import Iterator

from kgtool.model.finding import Fault, Finding
from kgtool.model.span import Span

_MARKER = re.compile(r"^\ufeff?(<{7}|>{7})(?: [^\r\n]*)?(?=[\r\n]|\Z)", re.MULTILINE)


def find_conflicts(path: str, text: str) -> Iterator[Fault]:
    if "<<<<<<<" not in text:
        return
    opener = None
    for marker in _MARKER.finditer(text):
        if marker[1].startswith("<"):
            opener = marker
        elif opener:
            span = Span(path, opener.start(1), opener.end())
            hint = "Keep the right side, and delete the three marker lines."
            yield Fault("merge-conflict", Finding(span, "Unresolved merge conflict", hint=hint))
            opener = None
