import pytest

from kgtool.check.runner import check
from tests.wikis import findings, page_of, wiki_of

CLEAN = "---\ntitle: Probes\ntags:\n  - one\n  - two\ncreated: 2026-04-10\n---\nSee [[x]].\n"


def with_frontmatter(yaml):
    return page_of(f"---\n{yaml}\n---\nBody\n")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN,
        "\n \n" + CLEAN,
        CLEAN.rstrip(),
        CLEAN.replace("  -", "\t-"),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace("---\n", "--- \n"),
        CLEAN.replace("tags", "Tags").replace("title", "TITLE"),
        CLEAN.replace("created", "Date Created"),
    ],
)
def test_a_page_reads_the_same_however_it_was_saved(text):
    page = page_of(text)
    assert (page.title, page.created, page.faults) == ("Probes", "2026-04-10", ())
    assert [tag.text for tag in page.tags] == ["one", "two"]
    assert [link.target for link in page.links] == ["x"]


@pytest.mark.parametrize(
    "typed",
    ["[one, two]", "one, two", "one，two", '"one, two"', "#one #two", "#one, #two", '"#one #two"',
     '["#one", "#two"]', "[#one, #two]", "\n- #one\n- #two", "\n- one\n-\n- two", "one; two"],
)  # fmt: skip
def test_tags_as_people_type_them(typed):
    page = with_frontmatter(f"tags: {typed}\ntitle: T")
    assert [page.text[tag.span.start : tag.span.end] for tag in page.tags] == ["one", "two"]
    assert [tag.text for tag in page.tags] == ["one", "two"]
    assert page.title == "T"


@pytest.mark.parametrize(
    "typed",
    ["2026-04-13", "2026/4/13", "2026-04-13T10:00:00Z", "13/04/2026", "4/13/2026", "13.04.2026",
     "13 April 2026", "April 13th, 2026", "Monday, Apr 13 2026", "2026年4月13日", "20260413"],
)  # fmt: skip
def test_dates_as_people_spell_them(typed):
    page = with_frontmatter(f"created: {typed}")
    assert (page.created, page.faults) == ("2026-04-13", ())


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("01/02/2026", "ambiguous: it may be 2026-01-02 or 2026-02-01"),
        ("2026-13-45", "not a real date"),
        ("31 February 2026", "not a real date"),
    ],
)
def test_an_unclear_date_is_named_as_such(typed, cause):
    (fault,) = with_frontmatter(f"updated: {typed}").faults
    assert cause in fault.finding.message


@pytest.mark.parametrize("typed", ["2026", "April 2026", "'{{date}}'"])
def test_a_partial_date_or_a_placeholder_is_kept_as_typed(typed):
    page = with_frontmatter(f"created: {typed}")
    assert (page.created, page.faults) == (typed.strip("'"), ())


def test_scalars_stay_as_typed():
    page = with_frontmatter("title: No\nsources: [2501.11120, 0704.0001, 1:30]\nmine: 07")
    assert page.title == "No"
    assert [source.text for source in page.sources] == ["2501.11120", "0704.0001", "1:30"]
    assert page.field("mine").value.text == "07"


def test_the_title_falls_back_to_the_first_heading_then_the_file_name():
    assert with_frontmatter('title: "Probes: a survey"').title == "Probes: a survey"
    assert page_of("# A *title*\n").title == "A title"
    assert page_of("Text\n").title == "page"


def test_an_unquoted_colon_is_one_finding_and_costs_nothing_else():
    files = {
        "a.md": "---\ntitle: Probes: a survey\naliases: [survey]\n---\n[[b]]\n",
        "b.md": "[[survey]] [[gone]]",
    }
    assert findings(files) == [
        ("invalid-frontmatter", "a.md", 2, "Probes: a survey"),
        ("broken-link", "b.md", 1, "gone"),
    ]
    wiki = wiki_of(files)
    assert "quotes" in check(wiki)[0].finding.hint
    assert wiki.pages["a.md"].title == "Probes: a survey"
    assert len(wiki.links.incoming("b.md")) == 1


@pytest.mark.parametrize(
    ("yaml", "line", "cause"),
    [
        ("a: 1\nA: 2", 3, "given twice"),
        ("a: 1\ntags: [x, y\nb: 2", 3, "Invalid YAML"),
        ("title:Probes", 2, "key: value"),
        ("a: " + "[" * 5000, 2, "limit of 50 levels"),
        ("a: \x07", 2, "control character"),
    ],
)
def test_bad_yaml_is_reported_at_its_line(yaml, line, cause):
    wiki = wiki_of({"a.md": f"---\n{yaml}\n---\n"})
    (diagnostic,) = check(wiki)
    assert wiki.line_of(diagnostic.finding.span) == line
    assert cause in diagnostic.finding.message


def test_an_alias_bomb_is_refused():
    rows = [f"k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 9)}]" for n in range(1, 12)]
    (fault,) = with_frontmatter("\n".join(["k0: &k0 [x]", *rows])).faults
    assert "limit of 10,000 values" in fault.finding.message


def test_unclosed_frontmatter_is_reported_but_a_leading_rule_is_not():
    assert findings({"a.md": "---\ntitle: x\n\nText"}) == [
        ("invalid-frontmatter", "a.md", 1, "---")
    ]
    assert findings({"a.md": "---\n\nSome *text* here.\n\n---\n"}) == []


def test_frontmatter_links_count_quoted_or_not():
    page = with_frontmatter(
        'related: ["[[a|x]]", b]\nparent: [[c]]\nsee:\n- [[d]]\n'
        "summary: Like [[e]].\ngrid: [[1, 2]]"
    )
    assert [(link.field, link.target, link.is_relation) for link in page.links] == [
        ("related", "a", True),
        ("related", "b", True),
        ("parent", "c", True),
        ("see", "d", True),
        ("summary", "e", False),
    ]
