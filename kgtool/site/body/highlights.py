"""Obsidian's `==highlight==`, which the Markdown parser leaves as text."""

import re

from kgtool.read.tree import Element

# Not the `==` of `a == b`, `x==1`, `==>` or the end of a base64 string.
_OPENER = re.compile(r"(?<![=<!A-Za-z0-9])==(?![=>\s])")
_CLOSER = re.compile(r"(?<![=<\s])==(?![=>A-Za-z0-9])")


def with_highlights(siblings: list[Element]) -> list[Element]:
    """What lies between a pair of marks becomes one element, so its tags always nest."""
    done: list[Element] = []
    opened: int | None = None  # Where in `done` the opening mark is.
    for element in siblings:
        if element.name != "Text" or not element.is_literal or "==" not in element.detail:
            done.append(element)
            continue
        base, reached = element.start, 0
        while mark := (_OPENER if opened is None else _CLOSER).search(element.detail, reached):
            done.append(element.part(base + reached, base + mark.start()))
            if opened is None:
                opened = len(done)
                done.append(element.part(base + mark.start(), base + mark.end()))
            else:
                highlight = Element("Highlight", None, done[opened].start, base + mark.end())
                highlight.children = done[opened + 1 :]
                done[opened:], opened = [highlight], None
            reached = mark.end()
        done.append(element.part(base + reached, element.end))
    return done


def without_marks(text: str) -> str:
    return "".join(each.text() for each in with_highlights([Element("Text", text, 0, len(text))]))
