"""The manual's examples are true, and it leaves out no setting and no limit."""

import re
import shlex

import pytest

from kgtool.cite.style import reference_text, short_citation
from kgtool.model import limits
from kgtool.model.settings import Settings, SiteSettings
from tests.examples import code_in, files_in, follow, manual
from tests.research import RESEARCH
from tests.wikis import findings, run, wiki_of, write_tree


@pytest.mark.parametrize("name", ["writing", "checking", "settings", "citations", "bibliography"])
def test_a_pages_files_end_clean(name):
    files = files_in(manual(name))
    assert files
    assert findings(files) == []


@pytest.mark.parametrize("name", ["checking", "citations"])
def test_reports_are_shown_in_full(name, tmp_path):
    [step] = follow(manual(name), tmp_path)
    assert (step.output, step.exit_code) == (step.shown, 1)


@pytest.mark.parametrize(
    ("name", "failing"), [("editing", []), ("ci", ["kgtool check --since main"])]
)
def test_walkthroughs_run_as_shown(name, failing, tmp_path):
    steps = follow(manual(name), tmp_path)
    assert steps
    assert [step.command for step in steps if step.exit_code] == failing


@pytest.mark.parametrize(
    ("name", "found"),
    [("bibliography", "roe2024probes"), ("questions", "transfer"), ("queries", "prob")],
)
def test_sample_commands_find_something(name, found, tmp_path):
    write_tree(tmp_path, RESEARCH)
    [commands] = code_in(manual(name), "sh")
    for command in commands.splitlines():
        result = run(tmp_path, *shlex.split(command)[1:])
        assert result.exit_code == 0 and found in result.stdout, command


def test_the_sample_entry_is_cited_and_listed_as_shown():
    page = manual("bibliography")
    [reference] = wiki_of(files_in(page)).library.references
    assert code_in(page, "text") == [f"{reference_text(reference)}\n"]
    assert f"`{short_citation(reference)}`" in page


def test_the_sample_questions_and_cards_are_read_as_described():
    text = manual("questions") + manual("cards")
    files = files_in(text)
    files["refs.bib"] = RESEARCH["refs.bib"]
    assert findings(files) == []
    questions = wiki_of(files).questions.all
    assert [(question.form, question.status) for question in questions] == [
        ("sentence", "open"),
        ("callout", "open"),
        ("item", "evidence"),
        ("item", "answered"),
    ]
    assert f"`{questions[0].id}`" in text


def test_the_index_names_each_page_by_its_title():
    links = re.findall(r"^\| \[(.+?)\]\((.+?)\.md\)", manual("index"), re.MULTILINE)
    assert links
    assert [manual(name).splitlines()[0] for _, name in links] == [f"# {t}" for t, _ in links]


def test_every_setting_is_described():
    page = manual("settings")
    keys = set(Settings.__struct_encode_fields__) - {"text"}
    keys |= {f"site.{key}" for key in SiteSettings.__struct_encode_fields__}
    assert {key for key in keys if f"| `{key}" not in page} == set()


def test_every_limit_is_stated():
    pages = " ".join(map(manual, ("limits", "queries", "verifying")))
    for name, value in vars(limits).items():
        if name.startswith("MAX_"):
            spellings = {
                f"{value:,} ",
                f"{value:,},",
                f"{value // 10**6} MB",
                f"{value // 10**9} GB",
            }
            assert any(f" {spelling}" in pages for spelling in spellings), name
