"""Applies edits to a text."""

from collections.abc import Iterable

from kgtool.model.finding import Edit, KgtoolError


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The edits of one file, which may repeat but not overlap."""
    pieces: list[str] = []
    reached = 0
    for edit in sorted(set(edits)):
        if edit.span.start < reached:
            raise KgtoolError(f"Two edits to {edit.span.path} overlap, so nothing was written.")
        pieces += (text[reached : edit.span.start], edit.text)
        reached = edit.span.end
    return "".join(pieces) + text[reached:]
