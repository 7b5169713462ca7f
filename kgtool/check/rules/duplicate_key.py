import re
from collections.abc import Iterator

from kgtool.check.rule import rule
from kgtool.graph.wiki import Wiki
from kgtool.model.finding import Edit, Finding, Fix, Severity
from kgtool.model.reference import Reference
from kgtool.model.span import Span

_BLANK_LINES = re.compile(r"(?:[ \t]*+(?:\r\n?|\n)){0,2}")


@rule("duplicate-key", Severity.ERROR)
def duplicate_key(wiki: Wiki) -> Iterator[Finding]:
    """Two bibliography entries have the same key, in one file or across files.

    ## Why it matters
    Every citation of the key goes to the first entry, so a page that means the second one credits
    the wrong work.

    ## Example
    ```bibtex title="refs.bib"
    @misc{roe2024, author = {Roe, Ann}, title = {On Probes}, year = 2024}
    @misc{roe2024, author = {Roe, Ann}, title = {On Steering}, year = 2024}
    ```

    ## Use instead
    ```bibtex title="refs.bib"
    @misc{roe2024, author = {Roe, Ann}, title = {On Probes}, year = 2024}
    @misc{roe2024steering, author = {Roe, Ann}, title = {On Steering}, year = 2024}
    ```

    ## Fix safety
    Safe: removing an exact copy of an entry in the same file. Nothing else is fixed.
    """
    for later, first, _ in wiki.library.repeated_keys:
        place = f"{first.span.path}:{wiki.line_of(first.span)}"
        message = f"The key `{later.key}` is already used at {place}"
        if wiki.typed(later.span).split() != wiki.typed(first.span).split():
            hint = "Citations go to that entry. Give this one another key, or remove it."
            yield Finding(later.key_span, message, later.key, hint)
        else:
            # Another file may be some paper's own bibliography, and need its copy.
            fix = _removal(wiki, later) if later.span.path == first.span.path else None
            yield Finding(later.key_span, message, later.key, "Remove this exact copy.", fix)


def _removal(wiki: Wiki, entry: Reference) -> Fix:
    path, start, end = entry.span.path, entry.span.start, entry.span.end
    text = wiki.text(path)
    blank = _BLANK_LINES.match(text, end) if text[start - 1] in "\r\n" else None
    return Fix.safe(Edit(Span(path, start, blank.end() if blank else end), ""))
