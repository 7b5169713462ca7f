"""Adds an alias to a page, in the form that its frontmatter already uses."""

import json
import re

from kgtool.edit.quoting import yaml_value
from kgtool.graph.wiki import Wiki
from kgtool.model.edits import apply_edits
from kgtool.model.finding import Edit
from kgtool.model.frontmatter import SPELLINGS, Field
from kgtool.model.page import Page
from kgtool.model.span import BOM, Span, line_ending, line_start
from kgtool.read.page import read_page

_REST_OF_LINE = re.compile(r"[^\r\n]*")


def alias_edit(wiki: Wiki, page: Page, alias: str) -> Edit | None:
    """None if the frontmatter is in a state where the edit would not do just that."""
    if page.is_damaged:
        return None
    field = next(filter(None, map(page.field, SPELLINGS["aliases"])), None)
    value = json.dumps(alias, ensure_ascii=False) if _is_toml(page) else yaml_value(alias)
    start, end, text = _extension(page, field, value) if field else _new_field(wiki, page, value)
    edit = Edit(Span(page.path, start, end), text)
    edited = read_page(page.path, apply_edits(page.text, [edit]), wiki.settings)
    has_alias = _aliases(edited) == [*_aliases(page), alias]
    return edit if has_alias and _all_else(edited) == _all_else(page) else None


def _new_field(wiki: Wiki, page: Page, value: str) -> tuple[int, int, str]:
    newline = line_ending(page.text)
    line = f"aliases: [{value}]{newline}"
    if not page.body_start:
        top = len(BOM) if page.text.startswith(BOM) else 0
        return top, top, f"---{newline}{line}---{newline}"
    lines = wiki.lines(page.path)
    if _is_toml(page):  # At the top, or it would belong to the last table.
        return lines.start_of(2), lines.start_of(2), f"aliases = [{value}]{newline}"
    closer = lines.start_of(lines.position(page.body_start - 1)[0])
    indent = lines.position(page.fields[0].key_span.start)[1] - 1 if page.fields else 0
    return closer, closer, " " * indent + line


def _extension(page: Page, field: Field, value: str) -> tuple[int, int, str]:
    text, node = page.text, field.value
    start, end = node.span.start, node.span.end
    if node.items is not None and text[start] == "[":
        inside = text[start + 1 : end - 1].rstrip()
        gap = "" if not inside else " " if inside.endswith(",") else ", "
        return start + 1 + len(inside), start + 1 + len(inside), gap + value
    if node.items is not None:
        rest = _REST_OF_LINE.match(text, end)
        assert rest  # The pattern matches the empty string.
        indent = text[line_start(text, start) : start]
        return rest.end(), rest.end(), f"{line_ending(text)}{indent}- {value}"
    if text[start - 1] in "\"'":
        start, end = start - 1, end + 1
    if not node.text:
        return start, end, f"{' ' * (start == end)}[{value}]"
    return start, end, f"[{', '.join([*map(yaml_value, _aliases(page)), value])}]"


def _is_toml(page: Page) -> bool:
    return page.text.removeprefix(BOM).startswith("+++")


def _aliases(page: Page) -> list[str]:
    return [alias.text for alias in page.aliases]


def _all_else(page: Page) -> object:
    fields = {f.key: f.value.plain() for f in page.fields if f.key not in SPELLINGS["aliases"]}
    return fields, page.text[page.body_start :].removeprefix(BOM), len(page.faults)
