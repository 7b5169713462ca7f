"""Coverage-guided fuzzing of the readers, run by hand. It needs `pip install atheris`.

python -m tests.fuzz page|frontmatter|card|bibtex|lock|settings -max_total_time=600
"""

import contextlib
import sys

import atheris

with atheris.instrument_imports(include=["kgtool"]):
    import kgtool.read.bibtex.bibliography
    import kgtool.read.document  # noqa: F401
    from kgtool.check.rule import all_rules
    from kgtool.model.finding import KgtoolError
    from tests.invariants import BIBTEX_PIECES, PAGE_PIECES, assert_sound, wiki_around

    all_rules()

TOML_PIECES = [
    "[rules]\n", "[site]\n", "[relations.a]\n", "[required-fields]\n", "include",
    "exclude", "ignore", "tags", "question-headings", "root", "inverse", "acyclic",
    "broken-link", " = ", "[", "]", "{", "}", "\"", "'", "\n", ", ", ".", "true", "1",
    "\"off\"", "[\"a\"]", "*", "!", "\\", "/",
]  # fmt: skip
LOCK_PIECES = [
    "{", "}", "[", "]", '"', ":", ",", "\n", "null", "true", "2023", '"x"', '""', '"Roe"',
    ',"title":', ',"authors":', ',"editors":', ',"year":', ',"venue":', ',"identifiers":',
    ',"retraction":', ',"checked":', '[["doi","10.5555/x"]]', '[["Doe","Bo"]]', '"\\ud800"',
]  # fmt: skip
LOCK = """{"version": 1, "references": {"roe2024": [{"asked": "arXiv:2401.00001",
"checked": "2026-01-05", "record": {"registry": "arXiv", "title": "On probes" TEXT}}]}}"""

READERS = {
    "page": ("a.md", "TEXT", PAGE_PIECES),
    "frontmatter": ("a.md", "---\nTEXT\n---\n", PAGE_PIECES),
    "card": ("a.md", "---\ntype: experiment\nTEXT\n---\n", PAGE_PIECES),
    "bibtex": ("more.bib", "TEXT", BIBTEX_PIECES),
    "lock": ("refs.lock", LOCK, LOCK_PIECES),
    "settings": ("kgtool.toml", "TEXT", TOML_PIECES),
}


def main():
    path, template, pieces = READERS[sys.argv.pop(1)]

    def attempt(data):
        # A high byte stands for a whole piece of syntax, which random bytes would seldom spell.
        text = "".join(chr(byte) if byte < 128 else pieces[byte % len(pieces)] for byte in data)
        with contextlib.suppress(*([KgtoolError] if path == "kgtool.toml" else [])):
            assert_sound(wiki_around({path: template.replace("TEXT", text)}))

    atheris.Setup(sys.argv, attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
