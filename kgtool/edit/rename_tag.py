"""Renames a tag, with the tags nested under it, in pages and in the vocabulary."""

import json
import re
from collections.abc import Iterator

from kgtool.edit.draft import Draft
from kgtool.edit.quoting import quoted_for_yaml
from kgtool.graph.wiki import Wiki
from kgtool.model.edits import apply_edits
from kgtool.model.finding import Edit, KgtoolError
from kgtool.model.settings import SETTINGS_FILE
from kgtool.model.span import Span
from kgtool.read.slug import fold

_VOCABULARY = re.compile(
    r"""^\ufeff?[ \t\xa0]*["']?tags["']?[ \t\xa0]*=[ \t\xa0]*\[""", re.MULTILINE
)
_TOML_TOKEN = re.compile(r"""#[^\n]*|"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'|\]""")


def has_tag(wiki: Wiki, tag: str) -> bool:
    return any(_is_under(known, tag) for known in (*wiki.tags, *wiki.settings.tags))


def rename_tag(draft: Draft, old: str, new: str, settings_text: str) -> None:
    """`settings_text` is `kgtool.toml` exactly as it is on disk."""
    before = draft.wiki
    if fold(new) != fold(old) and fold(new) in before.tags:
        draft.notes.append(f"The tag `{new}` was in use already, so the two are now one.")
    edits = [
        Edit(tag.span, "#" * before.typed(tag.span).startswith("#") + _renamed(tag.text, old, new))
        for page in before.pages.values()
        for tag in page.tags
        if _is_under(tag.text, old)
    ]
    draft.edit(quoted_for_yaml(before, edits))
    for path, page in before.pages.items():
        expected = [_renamed(tag.text, old, new) for tag in page.tags]
        if [tag.text for tag in draft.wiki.pages[path].tags] != expected:
            raise KgtoolError(f"`{new}` would not be read as a tag in {path}.")
    if any(_is_under(tag, old) for tag in before.settings.tags):
        edited = apply_edits(settings_text, _vocabulary_edits(settings_text, old, new))
        draft.rewrite_settings(settings_text, edited)
        if list(draft.wiki.settings.tags) != [_renamed(t, old, new) for t in before.settings.tags]:
            raise KgtoolError(f"The `tags` in {SETTINGS_FILE} cannot be edited as they are typed.")


def _is_under(tag: str, parent: str) -> bool:
    return f"{fold(tag.removeprefix('#'))}/".startswith(f"{fold(parent)}/")


def _renamed(tag: str, old: str, new: str) -> str:
    if not _is_under(tag, old):
        return tag
    return "#" * tag.startswith("#") + "/".join([new, *tag.split("/")[old.count("/") + 1 :]])


def _vocabulary_edits(text: str, old: str, new: str) -> Iterator[Edit]:
    opener = _VOCABULARY.search(text)
    for token in _TOML_TOKEN.finditer(text, opener.end()) if opener else ():
        if token[0] == "]":
            return
        if token.lastindex and _is_under(token[token.lastindex], old):
            tag = json.dumps(_renamed(token[token.lastindex], old, new), ensure_ascii=False)
            yield Edit(Span(SETTINGS_FILE, *token.span(token.lastindex)), tag[1:-1])
