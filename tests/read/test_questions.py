import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.wikis import page_of, wiki_of


def asked(text):
    return [question.text for question in page_of(text).questions]


@pytest.mark.parametrize(
    "heading",
    [
        "## Open Questions",
        "## OPEN PROBLEMS",
        "### 5. Challenges and Open Questions",
        "## **Open\xa0research questions**:",
        "## Unresolved questions",
        "## Open question",
        "## 开放问题",
        "## 对本轨道的开放性问题",
        "# Open questions",
    ],
)
def test_top_level_items_under_a_heading_are_questions(heading):
    text = f"{heading}\n\n- One?\n  - a note\n- Two\n  lines?\n\n# Next\n- Not this\n"
    assert asked(text) == ["One?", "Two lines?"]


@pytest.mark.parametrize(
    "heading",
    [
        "# Shutdown Problem",
        "# Open Problems in Placeholder Theory",
        "## Frequently asked questions",
        "## Mechanism — Open Question",
        "## Resolved open questions",
        "## 问题设定",
        "<!--\n## Open questions\n-->",
    ],
)
def test_other_headings_announce_nothing(heading):
    assert asked(f"{heading}\n\n- One?\n") == []


def test_subsections_count_but_for_appendices():
    text = "## Open questions\n### Theory\n- A?\n### See also\n- b\n### Practice\n- C?\n- None\n-\n"
    assert asked(text) == ["A?", "C?"]


def test_settings_add_headings():
    files = {"kgtool.toml": 'question-headings = ["Puzzles"]', "a.md": "## More puzzles\n- A?\n"}
    assert [question.text for question in wiki_of(files).questions.all] == ["A?"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "First. Whether *X* holds is an open question. Last.",
            "Whether X holds is an open question.",
        ),
        ("Why it works remains\nan open\nquestion.", "Why it works remains an open question."),
        ("> Why is still an\n> open question.", "Why is still an open question."),
        (
            "As Roe et al. (2024) say, X is an open problem.",
            "As Roe et al. (2024) say, X is an open problem.",
        ),
        (
            "No. Does it scale? This is an open question.",
            "Does it scale? This is an open question.",
        ),
        ("No. It is an open question whether X.", "It is an open question whether X."),
        ("1. **Scale**: X is an **open question**\n   - note", "Scale: X is an open question"),
        ("**Open question**: does it scale?", "Open question: does it scale?"),
        ("好。能否泛化仍是一个开放问题。其他。", "能否泛化仍是一个开放问题。"),
        ("> [!question] Does it scale?\n> Context.", "Does it scale?"),
        ("> [!QUESTION]-\n> Does it\n> scale?\n>\n> Context.", "Does it scale?"),
        ("> [!question] Open question\n> Does it scale?", "Does it scale?"),
        ("> [!question] Scale\n> Does it?", "Scale: Does it?"),
        ("> [!question] Open questions\n> - Does it scale?", "Does it scale?"),
        ("## Open questions\n- X is an open question.", "X is an open question."),
        ("---\ntype: question\n---\n# Why?\nWhy is an open question.", "Why?"),
    ],
)
def test_each_form_gives_one_question(text, expected):
    assert asked(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "This addresses the open question [[x]].",
        "That is not an open question.",
        "That is no longer an open question.",
        "It was an open question until 2020.",
        "Is it an open question?",
        'Write that something "is an open question".',
        "`X is an open question`",
        "%% X is an open question. %%",
        "- Open question: [[questions/x]]",
        "这不是一个开放问题。",
        "```\n> [!question] Why?\n```",
        "> [!note] Why?",
    ],
)
def test_a_mention_is_no_question(text):
    assert asked(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "## Open questions\n- Why? ^Id\n  - note ^other\n",
        "## Open questions\n1. [ ] Why? ^id\n\n   More.\n",
        "> [!question] Why? ^id\n",
        "> [!question] Why?\n\n^id\n",
    ],
)
def test_a_block_id_names_the_question_and_is_not_its_text(text):
    [question] = page_of(text).questions
    assert (question.id, question.text) == ("page#^id", "Why?")


def ids(*items):
    page = page_of("## Open questions\n" + "".join(f"- {item}\n" for item in items))
    return [question.id for question in page.questions]


def test_an_id_survives_reordering_and_markup():
    assert ids("Is A so?", "Is B so?") == ids("is *B* so", "Is A so?")[::-1]


def test_ids_never_clash():
    found = ids("Same?", "Same?", "Is a < b?", "Is a > b?", "One ^x", "Two ^x", "1.5?", "15?")
    assert len(set(found)) == 8


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text.rstrip(),
        lambda text: text.replace("- ", "-\t"),
        lambda text: text.replace("- ", "-\xa0").replace("an open", "an\xa0open"),
    ],
)
def test_how_a_file_is_saved_changes_nothing(save):
    text = (
        "X is an open question.\n\n> [!question]\n> Is\n> it?\n\n"
        "## Open questions\n- [x] A\n  b? ^a\n\n  More.\n- C?\n"
    )

    def read(text):
        return [(q.id, q.text, q.is_answered) for q in page_of(text).questions]

    assert len(read(text)) == 4
    assert read(save(text)) == read(text)


PIECES = [
    "## Open questions\n",
    "- ",
    "  ",
    "> ",
    "[!question]",
    "\n",
    "\r\n",
    "[x] ",
    "é? ",
    " ^a",
]
PIECES += ["X is an open question. ", "[[page#^a]]", "`", "%%", "|", "1. ", "[^1]: "]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_questions_with_places_and_ids_of_their_own(text):
    questions = wiki_of({"page.md": text}).questions.all
    assert len({question.id for question in questions}) == len(questions)
    assert all(q.text and 0 <= q.span.start < q.span.end <= len(text) for q in questions)


def test_the_model_page_asks_six_questions(real_data):
    page = page_of((real_data / "pages" / "mental-self-modeling.md").read_bytes())
    assert [question.form for question in page.questions] == ["sentence"] + ["item"] * 5


def test_obsidians_other_checkboxes_are_no_part_of_a_question():
    questions = page_of("## Open questions\n- [/] Why?\n- [?] How?").questions
    assert [(each.text, each.is_answered) for each in questions] == [
        ("Why?", False),
        ("How?", False),
    ]
