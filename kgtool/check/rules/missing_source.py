from collections.abc import Iterator

from kgtool.check.rule import rule
from kgtool.graph.wiki import Wiki
from kgtool.model.finding import Edit, Finding, Fix, Severity
from kgtool.read.spelling import did_you_mean


@rule("missing-source", Severity.WARNING)
def missing_source(wiki: Wiki) -> Iterator[Finding]:
    """A `sources:` item looks like a path, and names no file.

    ## Why it matters
    Nobody can check the page against its source.

    An item that holds an arXiv id or a DOI names a work whether or not the file is there, and
    an item that is plain words is shown as typed.

    ## Example
    ```markdown title="raw/interview.md"
    # Interview
    ```
    ```markdown title="index.md"
    ---
    sources: [raw/intervew.md]
    ---
    ```

    ## Use instead
    ```markdown title="index.md"
    ---
    sources: [raw/interview.md]
    ---
    ```

    ## Fix safety
    Unsafe: a similar name may be another file.
    """
    for path in wiki.pages:
        for source in wiki.citations.sources(path):
            # A wikilink that leads nowhere has no target, and is a broken link.
            if source.kind == "missing" and source.target:
                guess = wiki.suggestions.closest_path(source.target)
                guess = None if guess == path else guess
                span = source.typed.span
                is_whole = guess and wiki.typed(span) == source.target
                fix = Fix.unsafe(Edit(span, guess)) if guess and is_whole else None
                message = f"No file named `{source.target}`"
                yield Finding(span, message, source.target, did_you_mean(guess), fix)
