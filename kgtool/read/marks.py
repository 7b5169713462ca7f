"""Small marks in a page's text: `#tags` and `^block` ids."""

import re

from kgtool.model.span import Phrase
from kgtool.read.outline import Outline, covers

# Each pattern starts with its literal, which lets the regex engine skip ahead to it.
_TAG = re.compile(r"#(?<![^\s]#)(?=[\w/-]{0,200}?[^\W\d])(\w[\w/-]*)")
_BLOCK_ID = re.compile(r"\^(?<![\w\[#\\^)}]\^)([^\W_][\w-]*)(?=[ \t\xa0\0]*(?:[\r\n]|\Z))")


def read_inline_tags(outline: Outline) -> list[Phrase]:
    found = list(_TAG.finditer(outline.prose))
    if not found:
        return []
    links = sorted((anchor.start, anchor.end) for anchor in outline.anchors if not anchor.is_image)
    return [
        Phrase(tag[1], outline.span(*tag.span(1)))
        for tag in found
        if not covers(links, tag.start())
    ]


def read_block_ids(outline: Outline) -> tuple[Phrase, ...]:
    return tuple(
        Phrase(found[1], outline.span(*found.span())) for found in _BLOCK_ID.finditer(outline.prose)
    )
