"""Templates with `{{name}}` slots. They can run no code, so a pull request may change them."""

import re
from collections.abc import Mapping
from pathlib import Path

from kgtool.edit.quoting import quoted_for_yaml
from kgtool.graph.wiki import Wiki
from kgtool.model.edits import apply_edits
from kgtool.model.finding import Edit
from kgtool.model.settings import Settings
from kgtool.model.span import Span
from kgtool.read.page import read_page

BUILT_IN = Path(__file__).with_name("templates")
WIKI_TEMPLATES = ".kgtool/templates"  # Hidden, so that they are not read as pages.

_SLOT = re.compile(r"\{\{ ?(\w+) ?\}\}")
_MARKUP = re.compile(r"[\\`*\[\]<$~@#^%{]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)")


def fill(template: str, values: Mapping[str, str]) -> str:
    """Slots with no value stay as typed."""
    return _SLOT.sub(lambda slot: values.get(slot[1], slot[0]), template)


def fill_page(template: str, title: str, date: str) -> str:
    """The title stays plain text, in the frontmatter and in the body."""
    # YAML takes `{{title}}` for a mapping, so the page is read with a word in each slot.
    word = "kgtool0title0slot"
    page = read_page("page.md", fill(template, {"title": word, "date": date}), Settings())
    escaped = _MARKUP.sub(r"\\\g<0>", title)
    edits = [
        Edit(Span(page.path, *slot.span()), title if slot.start() < page.body_start else escaped)
        for slot in re.finditer(word, page.text)
    ]
    return apply_edits(page.text, quoted_for_yaml(Wiki(Settings(), [page]), edits))
