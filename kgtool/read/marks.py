"""Small marks in a page's text: `#tags`, `^block` ids and comments that silence rules."""

import re
from bisect import bisect_left

from kgtool.model.page import Page, Suppression
from kgtool.model.reference import Bibliography
from kgtool.model.span import Lines, Phrase, Span
from kgtool.read.outline import Outline, covers

# Each pattern starts with its literal, which lets the regex engine skip ahead to it.
_TAG = re.compile(r"#(?<![^\s]#)(?=[\w/-]{0,200}?[^\W\d])(\w[\w/-]*)")
_BLOCK_ID = re.compile(r"\^(?<![\w\[#\\^)}]\^)([^\W_][\w-]*)(?=[ \t\xa0\0]*(?:[\r\n]|\Z))")
_DIRECTIVE = re.compile(
    r"(?:<!--|%%?|#)\s{0,20}kgtool:\s{0,20}(ignore-file|ignore)\b([\w\s,-]{0,500})"
)
_BIBTEX_COMMENT = re.compile(r"^\ufeff?[ \t]*%.*", re.MULTILINE)
_RULE_NAME = re.compile(r"\w+(?:-\w+)*")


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


def read_suppressions(outline: Outline) -> tuple[Suppression, ...]:
    """Comments in the body, and `#` comments in the frontmatter."""
    if "kgtool:" not in outline.text:
        return ()
    places = [(0, outline.body_start), *outline.comments]
    return _find_suppressions(outline.path, outline.text, places)


def suppressions_in(document: Page | Bibliography) -> tuple[Suppression, ...]:
    return document.suppressions if isinstance(document, Page) else _in_bibliography(document)


def _in_bibliography(bibliography: Bibliography) -> tuple[Suppression, ...]:
    """A `% kgtool: ignore RULE` line covers the whole entry below it."""
    text = bibliography.text
    if "kgtool:" not in text:
        return ()
    comments = [comment.span() for comment in _BIBTEX_COMMENT.finditer(text)]
    entries = sorted(reference.span for reference in bibliography.references)
    suppressions = []
    for found in _find_suppressions(bibliography.path, text, comments):
        below = bisect_left(entries, found.rule.span)
        end = max([found.scope.end, *(entry.end for entry in entries[below : below + 1])])
        suppressions.append(
            Suppression(found.rule, Span(bibliography.path, found.scope.start, end))
        )
    return tuple(suppressions)


def _find_suppressions(
    path: str, text: str, comments: list[tuple[int, int]]
) -> tuple[Suppression, ...]:
    lines = Lines(text)
    suppressions = []
    for start, end in comments:
        for directive in _DIRECTIVE.finditer(text, start, end):
            line, column = lines.position(directive.start())
            scope = Span(path, 0, len(text) + 1)
            if directive[1] == "ignore":
                scope = _line_scope(path, lines, line, column)
            stop = min(directive.end(), lines.start_of(line + 1))
            # Whatever follows ` -- ` is the author's reason.
            reason = text.find(" --", directive.start(2), stop)
            names = list(
                _RULE_NAME.finditer(text, directive.start(2), stop if reason < 0 else reason)
            )
            rules = [Phrase(name[0], Span(path, *name.span())) for name in names]
            for rule in rules or [Phrase("", Span(path, *directive.span(1)))]:
                suppressions.append(Suppression(rule, scope))
    return tuple(suppressions)


def _line_scope(path: str, lines: Lines, line: int, column: int) -> Span:
    """The comment's own line, and the next line with text if the comment stands alone."""
    typed, last = lines.text_of(line), line
    before, comment = typed[: column - 1], typed[column - 1 :].rstrip()
    if not before.strip(" \t>") and (comment.endswith(("-->", "%%")) or comment.startswith("#")):
        last += 1 if lines.text_of(line + 1).strip() else 2
    return Span(path, lines.start_of(line), lines.start_of(last + 1))
