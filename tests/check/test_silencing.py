import pytest

from kgtool.check.runner import check
from tests.wikis import findings, wiki_of


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("[[a]] <!-- kgtool: ignore broken-link -->\n[[b]]", ["b"]),
        ("[[a]] %% kgtool: ignore broken-anchor, broken-link %%\n[[b]]", ["b"]),
        ("<!-- kgtool: ignore broken-link -- planned -->\n[[a]]\n[[b]]", ["b"]),
        ("<!-- kgtool: ignore broken-link -->\r\n\r\n[[a]]\r\n[[b]]", ["b"]),
        ("---\nrelated: [[a]] # kgtool: ignore broken-link\n---\n[[b]]", ["b"]),
        ("[[a]]\n\n[[b]]\n\n<!-- kgtool: ignore-file broken-link -->", []),
        ("[[a]] <!-- kgtool: ignore broken-anchor -->", ["a"]),
        ("[[a]] `<!-- kgtool: ignore broken-link -->`", ["a"]),
    ],
)
def test_a_comment_silences_its_rule_for_a_line_or_the_file(text, left):
    assert [found[3] for found in findings({"page.md": text})] == left


def test_a_comment_in_a_bibliography_covers_the_entry_below():
    entry = "@misc{roe, author = {Ann Roe}, title = {%s}, year = 2024}\n"
    bib = entry % "One" + "% kgtool: ignore duplicate-key\n" + entry % "Two" + entry % "Three"
    assert findings({"refs.bib": bib}) == [("duplicate-key", "refs.bib", 4, "roe")]


def test_ignored_paths_still_resolve_and_excluded_ones_do_not():
    files = {
        "kgtool.toml": "ignore = ['log/']\nexclude = ['*.draft.md']",
        "log/day.md": "[[gone]]",
        "x.draft.md": "[[gone]]",
        "index.md": "[[day]] [[x.draft]]",
    }
    assert findings(files) == [("broken-link", "index.md", 1, "x.draft")]


def test_settings_change_severities():
    toml = "[rules]\nbroken-link = 'warning'\nbroken-anchor = 'off'\norphan-page = 'error'"
    diagnostics = check(wiki_of({"kgtool.toml": toml, "a.md": "[[b]] [[#c]]"}))
    assert [(d.rule, d.severity) for d in diagnostics] == [
        ("orphan-page", "error"),
        ("broken-link", "warning"),
    ]
