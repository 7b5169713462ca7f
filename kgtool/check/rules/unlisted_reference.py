from collections.abc import Iterator

from kgtool.check.rule import rule
from kgtool.graph.wiki import Wiki
from kgtool.model.finding import Finding, Severity


@rule("unlisted-reference", Severity.OFF)
def unlisted_reference(wiki: Wiki) -> Iterator[Finding]:
    """A page cites an arXiv id or a DOI that the bibliography lacks.

    ## Why it matters
    The identifier still links, but nothing checks the author, year and title beside it.

    ## Example
    ```markdown title="index.md"
    Probes can mislead (arXiv:2401.00001).
    ```

    ## Use instead
    ```bibtex title="refs.bib"
    @misc{roe2024probes, author = {Roe, Ann and Doe, Bob and Poe, Cy}, year = 2024,
      title = {Probes for Placeholders}, eprint = {2401.00001}, archiveprefix = {arXiv}}
    ```
    """
    citations = wiki.citations
    reported = set()
    for citation in citations.all:
        identifier = citations.works[citation.work].identifier
        place = citation.span.path, identifier
        if identifier and citation.form != "prose" and place not in reported:
            reported.add(place)
            hint = f"Run `kgtool refs add {identifier}`, or `kgtool refs import` to add them all."
            message = f"`{identifier}` is not in the bibliography"
            yield Finding(citation.span, message, wiki.typed(citation.span), hint)
