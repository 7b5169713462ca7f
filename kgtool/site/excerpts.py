"""Short plain-text quotations from pages: the sentence around a link, and a page's opening."""

import re
from bisect import bisect_right
from typing import NamedTuple

from markupsafe import Markup, escape

from kgtool.graph.links import starting_within
from kgtool.graph.wiki import Wiki
from kgtool.model.link import ResolvedLink
from kgtool.model.span import Span
from kgtool.read.outline import Outline, read_outline, uncovered
from kgtool.read.plain import plain_text
from kgtool.site.link_text import link_text

_REACH = 220  # Characters of Markdown quoted on each side of a span, at most.
_DESCRIPTION_LENGTH = 200
_OPEN, _CLOSE = "\ue000", "\ue001"
# It starts with the mark itself, which lets the regex engine skip ahead to one.
_SENTENCE_END = re.compile(
    r"[.!?。！？](?:(?<=[。！？])|(?<!\b(?:al|cf|vs|pp)\.)(?<!\b(?:e\.g|i\.e)\.)(?<!\b[A-Zp]\.)"
    r"[\"”’)*_]{0,3}(?=\s+[^a-z\s]))"
)
_ITEM_MARKER = re.compile(r"[ \t]*(?:[-*+]|\d{1,9}[.)])[ \t]+(?:\[[ xX]\][ \t]+)?")
_QUOTE_MARKER = re.compile(r"\n[ \t>]*")
_OTHER_MARKUP = re.compile(r"[\[<`$\\_~%&*](?:(?<![&*])|(?<=&)[#\w]|(?<=\w\*)\w)")
_STARS = re.compile(r"\*(?:\*++|(?=\S)|(?<=\S\*))")
_LEFTOVERS = re.compile(r"^\[![\w-]+\][+-]?\s*|\s\^[\w-]+$|\*\*")


class _Layout(NamedTuple):
    outline: Outline
    starts: list[int]  # Of the blocks, in order.
    atoms: list[tuple[int, int]]  # Links, code and math, which a quotation may not cut.
    links: list[ResolvedLink]  # The wikilinks.


class Excerpts:
    def __init__(self, wiki: Wiki) -> None:
        self._wiki = wiki
        self._layouts: dict[str, _Layout] = {}
        self._descriptions: dict[str, str] = {}

    def outline(self, path: str) -> Outline:
        return self._layout(path).outline

    def sentence(self, span: Span) -> Markup:
        """The sentence that holds `span`, which is marked; empty if there is no more to it."""
        layout = self._layout(span.path)
        inside = _widen(layout, span.start, span.end)
        block = _block_around(layout, *inside)
        if not block:
            return Markup()
        start, end, is_cut_before, is_cut_after = _sentence_around(layout, inside, block)
        pieces = ((start, inside[0]), inside, (inside[1], end))
        before, marked, after = (self._typed(layout, *piece) for piece in pieces)
        if not any(map(str.isalnum, before + after)):
            return Markup()
        text = _plain(f"{before}{_OPEN}{marked}{_CLOSE}{after}")
        html = str(escape("…" * is_cut_before + text + "…" * is_cut_after))
        if html.count(_OPEN) == html.count(_CLOSE) == 1 and html.find(_OPEN) < html.find(_CLOSE):
            return Markup(html.replace(_OPEN, "<mark>").replace(_CLOSE, "</mark>"))
        return Markup(html.replace(_OPEN, "").replace(_CLOSE, ""))

    def description(self, path: str) -> str:
        """The page's summary, or else its first paragraph, cut to a line or two."""
        if path not in self._descriptions:
            summary = self._wiki.pages[path].summary
            self._descriptions[path] = shorten(_plain(summary) or self._opening(path))
        return self._descriptions[path]

    def _opening(self, path: str) -> str:
        outline = self.outline(path)
        links = self._wiki.pages[path].links
        embeds = {link.span.start for link in links if link.is_embed}
        for block in outline.blocks[:12]:
            if block.kind == "paragraph" and block.start not in embeds:
                end = _widen(self._layout(path), block.start, min(block.end, block.start + 600))[1]
                typed = self._typed(self._layout(path), block.start, end)
                if not typed.startswith("![") and len(text := _plain(typed)) > 20:
                    return text
        return ""

    def _typed(self, layout: _Layout, start: int, end: int) -> str:
        """The Markdown of a range, less its comments, and with wikilinks as the page words them."""
        text = layout.outline.text
        pieces: list[str] = []
        for low, high in uncovered(layout.outline.comments, start, end):
            for resolved in starting_within(layout.links, low, high):
                span = resolved.link.span
                pieces += (text[low : span.start], link_text(self._wiki, resolved))
                low = span.end
            pieces.append(text[low:high])
        return "".join(pieces)

    def _layout(self, path: str) -> _Layout:
        if path not in self._layouts:
            page = self._wiki.pages[path]
            outline = read_outline(path, page.text, page.body_start)
            outline.prose = ""  # As large as the page, and of no use here.
            atoms: list[tuple[int, int]] = []
            for atom in sorted([*((a.start, a.end) for a in outline.anchors), *outline.code]):
                if not atoms or atom[0] >= atoms[-1][1]:
                    atoms.append(atom)
            links = [
                each
                for each in self._wiki.links.outgoing(path)
                if each.link.form == "wiki" and not each.link.field
            ]
            starts = [block.start for block in outline.blocks]
            self._layouts[path] = _Layout(outline, starts, atoms, links)
        return self._layouts[path]


def shorten(text: str, length: int = _DESCRIPTION_LENGTH) -> str:
    if len(text) <= length:
        return text
    space = text.rfind(" ", length * 3 // 4, length)
    return text[: space if space > 0 else length].rstrip(",;:，；： ") + "…"


def _plain(markdown: str) -> str:
    text = _QUOTE_MARKER.sub(" ", markdown).strip()
    # Most sentences hold no markup but stars, and parsing each would double a build's time.
    text = (
        plain_text(text) if _OTHER_MARKUP.search(text) else " ".join(_STARS.sub("", text).split())
    )
    has_leftovers = text.startswith("[!") or "^" in text or "**" in text
    return _LEFTOVERS.sub("", text) if has_leftovers else text


def _widen(layout: _Layout, start: int, end: int) -> tuple[int, int]:
    return _atom_at(layout, start)[0], _atom_at(layout, end)[1]


def _atom_at(layout: _Layout, offset: int) -> tuple[int, int]:
    index = bisect_right(layout.atoms, (offset,)) - 1
    is_inside = index >= 0 and offset < layout.atoms[index][1]
    return layout.atoms[index] if is_inside else (offset, offset)


def _block_around(layout: _Layout, start: int, end: int) -> tuple[int, int] | None:
    """The text of the paragraph, item or cell that holds the range, less any sub-items."""
    index = bisect_right(layout.starts, start)
    block = layout.outline.blocks[index - 1] if index else None
    if not block or block.end < end:
        return None
    marker = block.kind == "item" and _ITEM_MARKER.match(layout.outline.text, block.start, start)
    following = layout.starts[index] if index < len(layout.starts) else block.end
    return marker.end() if marker else block.start, max(min(block.end, following), end)


def _sentence_around(
    layout: _Layout, inside: tuple[int, int], block: tuple[int, int]
) -> tuple[int, int, bool, bool]:
    text = layout.outline.text
    start, end = max(block[0], inside[0] - _REACH), min(block[1], inside[1] + _REACH)
    is_cut_before, is_cut_after = start > block[0], end < block[1]
    for stop in _SENTENCE_END.finditer(text, start, end):
        if _atom_at(layout, stop.start()) != (stop.start(), stop.start()):
            continue
        if stop.end() <= inside[0]:
            start, is_cut_before = stop.end(), False
        elif stop.start() >= inside[1]:
            end, is_cut_after = stop.end(), False
            break
    if is_cut_before:
        start = _atom_at(layout, max(text.find(" ", start, inside[0]), start))[1]
    if is_cut_after:
        end = _atom_at(layout, space if (space := text.rfind(" ", inside[1], end)) > 0 else end)[0]
    return min(start, inside[0]), max(end, inside[1]), is_cut_before, is_cut_after
