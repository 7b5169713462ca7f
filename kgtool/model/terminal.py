"""Keeps authors' text from acting on a terminal or a CI log."""

import re

# Control codes, line and paragraph separators, and the marks that reorder text.
UNPRINTABLE = re.compile(
    "[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
# GitHub obeys `::name::` at the start of a log line, and `##[name]` anywhere in it.
_WORKFLOW_COMMAND = re.compile(r"^(\s*:)(?=:)|(#)(?=#\[)")


def printable(text: str) -> str:
    """One inert line, with the width that `text` had."""
    text = UNPRINTABLE.sub(lambda found: " " if found[0] in "\r\n" else "\ufffd", text)
    return _WORKFLOW_COMMAND.sub("\\g<0>\u200b", text)


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
