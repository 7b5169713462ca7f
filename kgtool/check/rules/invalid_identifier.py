from collections.abc import Iterator

from kgtool.check.rule import rule
from kgtool.graph.wiki import Wiki
from kgtool.model.finding import Finding, Severity
from kgtool.read.identifiers import why_impossible


@rule("invalid-identifier", Severity.WARNING)
def invalid_identifier(wiki: Wiki) -> Iterator[Finding]:
    """A page gives an arXiv id that no paper can have.

    ## Why it matters
    A digit was lost or mistyped, and the link leads nowhere. Put a made-up id in code.

    ## Example
    ```markdown title="index.md"
    Probes can mislead (arXiv:2401.0001).
    ```

    ## Use instead
    ```markdown title="index.md"
    Probes can mislead (arXiv:2401.00001).
    ```
    """
    for citation in wiki.citations.all:
        identifier = wiki.citations.works[citation.work].identifier
        if identifier and citation.form != "prose" and (why := why_impossible(identifier)):
            message = f"No paper can have the id `{identifier}`: {why}"
            yield Finding(citation.span, message, wiki.typed(citation.span))
