"""Pages that were written for MkDocs, Hugo, Jekyll or Dendron."""

import pytest

from tests.wikis import findings, page_of, wiki_of

SITE = {
    "docs/guide/install.md": "## Step\n## Step\n## Café\n## Last {: #end .wide }",
    "docs/img/a.png": "",
    "static/logo.png": "",
}


@pytest.mark.parametrize(
    ("link", "path", "anchor"),
    [
        ("[x](/guide/install/)", "docs/guide/install.md", ""),
        ("[x](../install/)", "docs/guide/install.md", ""),
        ('<img src="../../img/a.png">', "docs/img/a.png", ""),
        ("![x](/logo.png)", "static/logo.png", ""),
        ("[x](install.md#step_1)", "docs/guide/install.md", "step-1"),
        ("[x](install.md#cafe)", "docs/guide/install.md", "café"),
        ("[x](install.md#end)", "docs/guide/install.md", "end"),
    ],
)
def test_a_link_that_holds_on_their_site_resolves(link, path, anchor):
    (resolved,) = wiki_of(SITE | {"docs/guide/use.md": link}).links.all
    assert (resolved.to.path, resolved.anchor) == (path, anchor)


@pytest.mark.parametrize("link", ["[x](../install.md)", "[x](/install/)", "[x](../gone/)"])
def test_a_link_that_holds_nowhere_is_still_broken(link):
    assert [each[0] for each in findings(SITE | {"docs/guide/use.md": link})] == ["broken-link"]


def test_an_address_that_a_template_fills_in_is_not_checked():
    text = '[a]({{site.url}}/x) [b]({{ site.url }}/x.md) <img src="{{ site.baseurl }}/a.png">'
    assert findings({"a.md": text}) == []


def test_toml_frontmatter_is_read():
    text = '+++\ntitle="A: b"\ndate = 2026-01-02T10:00:00Z\ntags = [\n "x", "y z"]\n'
    page = page_of(f'{text}[extra]\ntitle = "No"\n+++\nBody')
    assert (page.title, page.created, page.text[page.body_start :]) == (
        "A: b",
        "2026-01-02",
        "Body",
    )
    assert [page.text[tag.span.start : tag.span.end] for tag in page.tags] == ["x", "y z"]


def test_dendrons_summary_and_timestamps_are_read():
    page = page_of("---\ndesc: Short\ncreated: 1649876543210\nupdated: [2026-01-02]\n---\n")
    assert (page.summary, page.created, page.updated) == ("Short", "2022-04-13", "2026-01-02")
