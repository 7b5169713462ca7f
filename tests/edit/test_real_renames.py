"""Renaming and `--since` on other people's wikis."""

import os
import shutil
from collections import Counter

import pytest

from kgtool.check.runner import check
from kgtool.edit.rename import draft_rename
from kgtool.workspace.load import load_wiki
from tests.repositories import commit
from tests.wikis import run

# The suite renames only the first, for time; KGTOOL_TEST_RENAMES=20 is the full trial.
RENAMES = int(os.environ.get("KGTOOL_TEST_RENAMES", "1"))
SUFFIX = "-renamed"


def most_linked(wiki):
    return sorted(wiki.pages, key=lambda path: -len(wiki.links.incoming(path)))[:RENAMES]


def findings_of(wiki):
    return Counter((d.rule, d.finding.span.path.replace(SUFFIX, "")) for d in check(wiki))


def all_but_targets(page, is_moved):
    """The text around the link targets, less the frontmatter of the page that gains an alias."""
    spans = {link.target_span for link in page.links}
    spans |= {source.span for source in page.sources}
    characters = list(page.text)
    for span in spans:
        characters[span.start : span.end] = [""] * (span.end - span.start)
    return "".join(characters[page.body_start if is_moved else 0 :])


@pytest.mark.parametrize("name", ["ai-safety-kb", "obsidian-hub"])
def test_renaming_a_much_linked_page_adds_no_finding_and_changes_nothing_else(real_wiki, name):
    root = real_wiki(name)
    wiki = load_wiki(root)
    known = findings_of(wiki)
    for old in most_linked(wiki):
        new = old.removesuffix(".md") + f"{SUFFIX}.md"
        _, draft = draft_rename(root, wiki, old, f"./{new}")
        after = draft.wiki
        assert (findings_of(after), draft.notes) == (known, [])
        assert len(after.links.incoming(new)) == len(wiki.links.incoming(old))
        for change in draft.changes():
            was, now = wiki.pages[change.old_path], after.pages[change.path]
            assert all_but_targets(was, change.moved_from) == all_but_targets(
                now, change.moved_from
            )
            if not change.moved_from:  # A target may also take the file's own letter case.
                assert now.text.replace(SUFFIX, "").lower() == was.text.lower()


@pytest.mark.parametrize("name", ["ai-safety-kb", "obsidian-hub"])
def test_since_passes_an_unrelated_edit_and_fails_a_deleted_page(real_wiki, tmp_path, name):
    root = commit(shutil.copytree(real_wiki(name), tmp_path / name))
    wiki = load_wiki(root)
    faulty = next(d.finding.span for d in check(wiki) if d.rule == "broken-link")
    page = wiki.pages[faulty.path]
    edited = f"{page.text[: page.body_start]}A new line.\n\n{page.text[page.body_start :]}"
    (root / page.path).write_bytes(edited.encode())
    assert run(root, "check", "--strict", "--since", "HEAD").exit_code == 0
    (root / most_linked(wiki)[0]).unlink()
    assert run(root, "check", "--since", "HEAD").exit_code == 1
