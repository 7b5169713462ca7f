"""Coverage-guided fuzzing of the readers, run by hand. It needs `pip install atheris`.

python -m tests.fuzz page|frontmatter|bibtex|lock|settings -max_total_time=600
"""

import contextlib
import sys

import atheris

with atheris.instrument_imports(include=["kgtool"]):
    import kgtool.read.bibtex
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
    "{", "}", "[", "]", "\"", ":", ",", "\n", " = ", "version", "1", "\"roe2024\"",
    "null",
]  # fmt: skip

READERS = {
    "page": ("a.md", "{}", PAGE_PIECES),
    "frontmatter": ("a.md", "---\n{}\n---\n", PAGE_PIECES),
    "bibtex": ("more.bib", "{}", BIBTEX_PIECES),
    "lock": ("refs.lock", "{}", LOCK_PIECES),
    "settings": ("kgtool.toml", "{}", TOML_PIECES),
}


def main():
    path, template, pieces = READERS[sys.argv.pop(1)]

    def attempt(data):
        # A high byte stands for a whole piece of syntax, which random bytes would seldom spell.
        text = "".join(chr(byte) if byte < 128 else pieces[byte % len(pieces)] for byte in data)
        with contextlib.suppress(*([KgtoolError] if path == "kgtool.toml" else [])):
            assert_sound(wiki_around({path: template.format(text)}))

    atheris.Setup(sys.argv, attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
