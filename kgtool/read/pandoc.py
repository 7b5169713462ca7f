"""Citations in Pandoc's syntax: https://pandoc.org/MANUAL.html#citation-syntax"""

import re

from kgtool.model.citation import KeyGroup, KeyMention
from kgtool.read.outline import Outline, covers

_KEY = re.compile(r"@(?<![A-Za-z0-9_.\\/@]@)(?:\{([^{}\s]{1,200})\}|(\w+(?:[:.#$%&\-+?<>~/]\w+)*))")
_BRACKET = re.compile(r"\[([^\[\]]{1,2000})\]")


def read_key_groups(outline: Outline) -> tuple[KeyGroup, ...]:
    prose = outline.prose
    keys = list(_KEY.finditer(prose))
    if not keys:
        return ()
    links = sorted((anchor.start, anchor.end) for anchor in outline.anchors if not anchor.is_image)
    groups, reached = [], 0
    for key in keys:
        if key.start() < reached or covers(links, key.start()):
            continue
        opener = prose.rfind("[", max(reached, key.start() - 300), key.start())
        bracket = _BRACKET.match(prose, opener) if opener >= 0 else None
        mentions = bracket and bracket.end() > key.start() and _items(outline, *bracket.span(1))
        if bracket and mentions:
            groups.append(KeyGroup(outline.span(*bracket.span()), mentions, is_bracketed=True))
            reached = bracket.end()
        else:
            groups.append(
                KeyGroup(outline.span(*key.span()), (_mention(outline, key),), is_bracketed=False)
            )
    return tuple(groups)


def _items(outline: Outline, start: int, end: int) -> tuple[KeyMention, ...]:
    mentions = []
    for item in outline.prose[start:end].split(";"):
        key = _KEY.search(outline.prose, start, start + len(item))
        if not key:
            return ()
        prefix, suffix = (
            outline.text[start : key.start()],
            outline.text[key.end() : start + len(item)],
        )
        mentions.append(_mention(outline, key, prefix, suffix))
        start += len(item) + 1
    return tuple(mentions)


def _mention(
    outline: Outline, key: re.Match[str], prefix: str = "", suffix: str = ""
) -> KeyMention:
    group = key.lastindex or 0
    return KeyMention(
        key[group],
        outline.span(*key.span(group)),
        " ".join(prefix.removesuffix("-").split()),
        " ".join(suffix.split()).lstrip(", "),
        year_only=prefix.endswith("-"),
    )
