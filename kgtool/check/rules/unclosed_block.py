from collections.abc import Iterator

from kgtool.check.rule import rule
from kgtool.graph.wiki import Wiki
from kgtool.model.finding import Finding, Severity


@rule("unclosed-block", Severity.WARNING)
def unclosed_block(wiki: Wiki) -> Iterator[Finding]:
    """A code fence or an HTML comment is never closed, and swallows the rest of the page.

    ## Why it matters
    Readers lose what follows, and its links, citations and questions are not checked.

    A fence that is left open at the end of a page is reported only if it holds a heading or a
    wikilink.

    ## Example
    ```markdown title="index.md"
    <!-- Reword this.

    ## Limits
    ```

    ## Use instead
    ```markdown title="index.md"
    <!-- Reword this. -->

    ## Limits
    ```
    """
    return wiki.faults("unclosed-block")
