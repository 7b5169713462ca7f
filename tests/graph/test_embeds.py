import pytest

from tests.wikis import findings


def cycles(files):
    return [(path, typed) for rule, path, _, typed in findings(files) if rule == "embed-cycle"]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a.md": "![[a]]"}, [("a.md", "![[a]]")]),
        ({"a.md": "## X\n### Y\n![[#X]]"}, [("a.md", "![[#X]]")]),
        ({"a.md": "![[#^x]] ^x"}, [("a.md", "![[#^x]]")]),
        ({"a.md": "![[b]]", "b.md": "![[a]]", "c.md": "![[a]]"}, [("a.md", "![[b]]")]),
        ({"a.md": "## X\ntext\n## Y\n![[#X]]"}, []),
        ({"a.md": "![[b#^x]]\n\ntext ^y", "b.md": "![[a#^y]]\n\ntext ^x"}, []),
        ({"a.md": "![[b]] ![[c]]", "b.md": "![[c]]", "c.md": "[[a]]"}, []),
    ],
)
def test_only_an_embed_that_takes_in_itself_is_a_cycle(files, expected):
    assert cycles(files) == expected


def test_a_long_cycle_is_one_finding():
    assert len(cycles({f"p{n}.md": f"![[p{(n + 1) % 3000}]]" for n in range(3000)})) == 1
