"""What the readers found in a page's running text, as HTML to lay over it by offset."""

from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from kgtool.cite.style import author_label, year_label
from kgtool.model.citation import KeyGroup, KeyMention, work_id
from kgtool.model.page import Page
from kgtool.model.reference import Reference
from kgtool.site.context import Context
from kgtool.site.references import retraction_badge


class Mark(NamedTuple):
    """Text that gives way to `html`; or, with `wraps`, that goes in the link which `html` opens."""

    start: int
    end: int
    html: str
    wraps: bool = False


class Insert(NamedTuple):
    """HTML that goes at an offset, or just after the link that the offset lies in."""

    offset: int
    html: str


def marks_on(here: Context, page: Page) -> list[Mark]:
    """In order, and none overlapping."""
    found = [Mark(each.span.start, each.span.end, "") for each in page.block_ids]
    for group in page.mentions.keys:
        found += _key_marks(here, page.text, group)
    found += [
        Mark(each.link.start, each.link.end, _opener(here, each.work), wraps=True)
        for each in here.wiki.citations.on_page(page.path)
        if each.link
    ]
    found += [
        Mark(
            tag.span.start - 1,
            tag.span.end,
            f'<a href="{here.tag(tag.text)}" class="kg-tag">',
            True,
        )
        for tag in page.tags
        if tag.span.start > page.body_start
    ]
    marks: list[Mark] = []
    for mark in sorted(found):
        if not marks or marks[-1].end <= mark.start:
            marks.append(mark)
    return marks


def retraction_inserts(here: Context, page: Page) -> Iterator[Insert]:
    for citation in here.wiki.citations.on_page(page.path):
        is_in_text = citation.form != "key" and citation.span.start >= page.body_start
        if is_in_text and (badge := retraction_badge(here, citation.work)):
            yield Insert(citation.span.end, badge)


def _opener(here: Context, work: str) -> str:
    return f'<a href="{here.work(work)}" class="kg-cite">'


def _key_marks(here: Context, text: str, group: KeyGroup) -> Iterator[Mark]:
    """Only brackets and keys are replaced, so a prefix or locator keeps its own markup."""
    references = [here.wiki.library.by_key.get(mention.key) for mention in group.mentions]
    if group.is_bracketed and any(references):
        yield Mark(group.span.start, group.span.start + 1, "(")
        yield Mark(group.span.end - 1, group.span.end, ")")
    last_end = None
    for mention, reference in zip(group.mentions, references, strict=True):
        is_braced = text[mention.span.start - 1] == "{"
        start, end = mention.span.start - 1 - is_braced, mention.span.end + is_braced
        if last_end is not None and text[last_end:start].strip() == ",":
            yield Mark(last_end, start, "; ")
        if reference:
            html = _cited(here, mention, reference, group.is_bracketed)
            comma = "," if mention.suffix and text[end].isspace() else ""
            yield Mark(start - (mention.year_only and text[start - 1] == "-"), end, html + comma)
        elif group.is_bracketed:
            title = escape(here.t("unknown_key"))
            key = escape(mention.key)
            yield Mark(start, end, f'<span class="kg-unwritten" title="{title}">@{key}</span>')
        last_end = end


def _cited(here: Context, mention: KeyMention, reference: Reference, is_bracketed: bool) -> str:
    year = year_label(reference, here.site.year_suffixes.get(reference.key, ""))
    if mention.year_only:
        label = year if is_bracketed else f"({year})"
    elif is_bracketed:
        label = f"{author_label(reference)}, {year}"
    else:
        label = f"{author_label(reference, here.t('and'))} ({year})"
    work = work_id(reference.key)
    return f"{_opener(here, work)}{escape(label)}</a>{retraction_badge(here, work)}"
