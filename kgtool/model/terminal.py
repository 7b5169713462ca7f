"""Keeps authors' text from acting on a terminal or a CI log."""

import re

# Control codes, line and paragraph separators, and the marks that reorder text.
UNPRINTABLE = re.compile(
    "[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
# GitHub obeys `::name::` at the start of a log line, and `##[name]` anywhere in it.
_WORKFLOW_COMMAND = re.compile(r"^(\s*:)(?=:)|(#)(?=#\[)")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """One inert line, with the width that `text` had."""
    text = UNPRINTABLE.sub(lambda found: " " if found[0] in "\r\n" else "\ufffd", text)
    return _WORKFLOW_COMMAND.sub("\\g<0>\u200b", text)


def one_line(text: str) -> str:
    """With one space for each run of white space and control codes."""
    return " ".join(_CONTROL.sub(" ", text).split())
