"""Slips that Markdown and YAML accept without a word, and correct text that looks like them."""

import pytest

from kgtool.check.runner import check
from tests.wikis import findings, wiki_of

CARD = ("type: experiment", "status: completed")


def found(text):
    files = {"a.md": text, "b.md": "> [!question] Why? ^id"}
    return [(rule, typed) for rule, _, _, typed in findings(files)]


def head(*lines):
    return "\n".join(["---", *lines, "---", ""])


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "rule", "marked"),
    [
        ("See [[b and more.", "malformed-link", "[["),
        ("See [[b] and [[b]].", "malformed-link", "[[b]"),
        ("See [[a and [[b]].", "malformed-link", "[["),
        ("模型[[内省]的能力", "malformed-link", "[[内省]"),
        ("[x](my notes.md#top)", "malformed-link", "my notes.md#top"),
        ("![x](img/a (1).png)", "malformed-link", "img/a (1).png"),
        ("[x](https://example.org/a and so on\n", "malformed-link", "https://example.org/a"),
        ("[text] (b.md)", "malformed-link", "] (b.md)"),
        ("(text)[b.md]", "malformed-link", "b.md"),
        ("[x][probign]\n\n[probing]: b.md", "malformed-link", "probign"),
        ("A claim.[^1]", "malformed-link", "1"),
        ("A[^noet]\n\n[^note]: Text.", "malformed-link", "noet"),
        (head('related: "[[b]"'), "malformed-link", "[[b]"),
        ("```python\nx = 1\n\n## Next\n", "unclosed-block", "```"),
        ("````\nx\n```\n\nSee [[b]].\n", "unclosed-block", "````"),
        ("<!-- note\n\n[[b]]\n", "unclosed-block", "<!--"),
        (head("Alaises: [x]"), "mistyped-field", "Alaises"),
        (head('broder: "[[b]]"'), "mistyped-field", "broder"),
        (head("type: concpet"), "mistyped-field", "concpet"),
        (head("type: question", "status: answerd"), "mistyped-field", "answerd"),
        (head("type: question", "status: Resolved"), "mistyped-field", "Resolved"),
        (head("type: question", "stauts: answered"), "mistyped-field", "stauts"),
        (head(*CARD, "alternatives:", "- claim: Prompt #2 leaks"), "mistyped-field", "#2 leaks"),
        (head(*CARD, "alternatives:", "- {claim: A, state: upheld}"), "invalid-card", "state"),
        (
            head(*CARD, "addresses:", "- {question: b#^id, outcome: mixed}"),
            "invalid-card",
            "outcome",
        ),
        (head(*CARD, 'concepts: "[[b]"'), "invalid-card", "[[b]"),
        (head(*CARD, "sorces: [two words]"), "invalid-card", "sorces"),
        (head(*CARD, "concepts: a, b"), "broken-link", "a, b"),
        (head("tyep: experiment", "addresses: [{question: b}]"), "invalid-card", "addresses"),
        (head("title: Issue #12"), "mistyped-field", "#12"),
        (head("tags:", "  -probing"), "mistyped-field", "-probing"),
        (head("broader: {a: b}"), "mistyped-field", "{a: b}"),
        ("--\ntitle: A\n---\n", "invalid-frontmatter", "--"),
        ("—\ntitle: A\n---\n", "invalid-frontmatter", "—"),
        ("title: A\ntags: [x]\n---\n", "invalid-frontmatter", "title"),
        ("+++\ntitle = A\n+++\n", "invalid-frontmatter", "+++"),
    ],
)
def test_a_slip_is_one_finding_at_its_place(text, rule, marked, newline):
    assert found(text.replace("\n", newline)) == [(rule, marked)]


@pytest.mark.parametrize(
    "text",
    [
        "Type `[[` or \\[[ to link, and [[ then a name.",
        "[[1, 2], [3, 4]] and [[x](b.md), [y](b.md)] and [[a], b]",
        "A claim [[1]](https://example.org) [[Code]](https://example.org/code).",
        "[[_TOC_]]",
        "- [ ] (b.md) and [1] (b.md)",
        "[[b]](a remark on b.md) and \\[x](my notes.md)",
        "Use a[row][column] and [^abc] and f(x)[0].\n\n[site]: https://example.org",
        "A[^Note] and [^a-z]+\n\n[^note]: Text.",
        "<!-- [[b and [x](my notes.md) -->",
        "```sh\n# A comment\nif [[ -f x ]]; then :; fi\n",
        "```markdown\n\n## Heading\n[[b]]\n```",
        "title: a setext heading, not a key\n===\n",
        head(
            "source: x", "tabs: 2", "creator: Roe", "update: weekly", "border: 1", "type: concepts"
        ),
        head("title: A", "titel: B  # German", "required: true", "summary: A # a comment"),
        head("type: question", "status: unanswered"),
        head("status: answerd"),
        head("tags: {{tags}}", "created: {{date}}", "related:", '  papers: ["[[b]]"]'),
    ],
)
def test_correct_text_that_looks_like_a_slip_is_left_alone(text):
    assert found(text) == []


@pytest.mark.parametrize(
    ("link", "meant"),
    [
        ("[[b^id]]", "[[b#^id]]"),
        ("[[b｜名]]", "[[b|名]]"),
        (head("related: b, a"), "[b, a]"),
        ("[[A label|b]]", "[[b|A label]]"),
        ("[x](ann@example.org)", "mailto:"),
        ("[x](example.org/a)", "https://"),
    ],
)
def test_a_broken_link_names_the_slip_in_its_syntax(link, meant):
    (diagnostic,) = check(wiki_of({"a.md": link, "b.md": "x ^id"}))
    assert f"`{meant}`" in diagnostic.finding.hint
