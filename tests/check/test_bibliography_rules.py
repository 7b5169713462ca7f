from datetime import date

import pytest

from kgtool.check.runner import check
from tests.wikis import findings, wiki_of

NEXT_YEAR = date.today().year + 1


def test_a_broken_entry_does_not_spoil_the_pages_that_cite_it():
    files = {"refs.bib": "@misc{k,\n title = {A {b},\n year = 2024}", "a.md": "[@k]"}
    assert findings(files) == [("invalid-reference", "refs.bib", 2, "{A {b}")]


def test_a_string_from_another_file_is_defined():
    assert findings({"a.bib": "@misc{k, title = t}", "b.bib": '@string{t = "T"}'}) == []


@pytest.mark.parametrize(
    ("fields", "marked"),
    [
        (f"year = {NEXT_YEAR}", []),
        (f"year = {NEXT_YEAR + 1}", [str(NEXT_YEAR + 1)]),
        ("eprint = {9001.00001}", ["{9001.00001}"]),
        ("eprint = {9013.00001}, year = 2999", ["{9013.00001}"]),
    ],
)
def test_the_future_is_impossible_and_an_entry_has_one_finding(fields, marked):
    assert [found[3] for found in findings({"refs.bib": f"@misc{{k, {fields}}}"})] == marked


def test_repeats_are_reported_at_the_later_entry():
    files = {
        "a.bib": "@misc{k, doi = {10.1234/a}}",
        "b.bib": "@misc{k, year = 2020}\n@misc{other, doi = {10.1234/A}}",
    }
    assert findings(files) == [
        ("duplicate-key", "b.bib", 1, "k"),
        ("duplicate-reference", "b.bib", 2, "other"),
    ]


def test_fixes_add_commas_and_keys_and_remove_exact_copies():
    copy = "@misc{c, year = 2020}\r\n\r\n"
    text = (
        "\ufeff@misc{k, title = {A} year = 2024}\r\n" + copy * 2
        + "@misc{, author = {Ann Roe}, title = {Probes 1}}\r\n"
        + "@misc{author = {Ann Roe}, title = {Probes 2}}"
    )  # fmt: skip
    fixes = [diagnostic.finding.fix for diagnostic in check(wiki_of({"refs.bib": text}))]
    assert all(fix.is_safe for fix in fixes)
    for edit in sorted((edit for fix in fixes for edit in fix.edits), reverse=True):
        text = text[: edit.span.start] + edit.text + text[edit.span.end :]
    assert findings({"refs.bib": text}) == []
    assert text == (
        "\ufeff@misc{k, title = {A}, year = 2024}\r\n" + copy
        + "@misc{roeprobes, author = {Ann Roe}, title = {Probes 1}}\r\n"
        + "@misc{roeprobesb,author = {Ann Roe}, title = {Probes 2}}"
    )  # fmt: skip
