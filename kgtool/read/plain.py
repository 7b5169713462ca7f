"""Markdown as the plain text that a reader sees, for questions and quoted sentences."""

import re

from kgtool.read.links import split_wikilink
from kgtool.read.markdown import Parse, restore

_COMMENT = re.compile(r"%%.*?%%", re.DOTALL)
_TEXT_EVENTS = ("Text", "Code", "InlineMath", "DisplayMath")
_INLINE_TAGS = ("Emphasis", "Strong", "Strikethrough", "Link", "Image")


def plain_text(markdown: str) -> str:
    """One line with no markup. A wikilink gives its label, or else its page's name."""
    words: list[str] = []
    skip_until = 0
    for event, start, end in Parse(markdown).events():
        if start < skip_until:
            continue
        name, detail = (event, None) if type(event) is str else next(iter(event.items()))
        if name in _TEXT_EVENTS:
            words.append(str(detail))
        elif name == "Start" and _is_wikilink(detail):
            target, fragment, label = split_wikilink(markdown[start:end].lstrip("!")[2:-2])
            words.append(label or target.rpartition("/")[2] or fragment)
            skip_until = end
        elif name in ("SoftBreak", "HardBreak") or (
            name in ("Start", "End") and not _is_inline(detail)
        ):
            words.append(" ")
    return " ".join(_COMMENT.sub("", restore("".join(words))).split())


def _is_inline(tag: object) -> bool:
    return (next(iter(tag)) if isinstance(tag, dict) else tag) in _INLINE_TAGS


def _is_wikilink(tag: object) -> bool:
    link = isinstance(tag, dict) and (tag.get("Link") or tag.get("Image"))
    return isinstance(link, dict) and isinstance(link["link_type"], dict)
