"""The manual's examples are true.

Fences with a `title` are the files of a wiki, and add up down the page. A `console` fence is a
command and its exact output on the files so far.
"""

import re
import shlex
from pathlib import Path

import pytest

from kgtool.model import limits
from kgtool.model.settings import Settings, SiteSettings
from tests.wikis import findings, run, write_tree

MANUAL = Path(__file__).parents[1] / "docs" / "manual"
FENCE = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("name", ["writing", "checking", "settings", "citations"])
def test_examples_give_what_is_shown_and_end_clean(name, tmp_path):
    files = {}
    for language, path, body in FENCE.findall((MANUAL / f"{name}.md").read_text("utf-8")):
        if path:
            files[path] = body
        elif language == "console":
            command, _, shown = body.partition("\n")
            assert run(write_tree(tmp_path, files), *shlex.split(command)[2:]).stdout == shown
    assert files
    assert findings(files) == []


def test_every_setting_is_described():
    page = (MANUAL / "settings.md").read_text("utf-8")
    keys = set(Settings.__struct_encode_fields__) - {"text"}
    keys |= {f"site.{key}" for key in SiteSettings.__struct_encode_fields__}
    assert {key for key in keys if f"| `{key}" not in page} == set()


def test_every_limit_is_stated():
    pages = " ".join(
        (MANUAL / f"{name}.md").read_text("utf-8") for name in ("limits", "queries", "verifying")
    )
    for name, value in vars(limits).items():
        if name.startswith("MAX_"):
            spellings = {
                f"{value:,} ",
                f"{value:,},",
                f"{value // 10**6} MB",
                f"{value // 10**9} GB",
            }
            assert any(f" {spelling}" in pages for spelling in spellings), name
