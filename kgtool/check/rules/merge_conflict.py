from collections.abc import Iterator

from kgtool.check.rule import rule
from kgtool.graph.wiki import Wiki
from kgtool.model.finding import Finding, Severity


@rule("merge-conflict", Severity.ERROR)
def merge_conflict(wiki: Wiki) -> Iterator[Finding]:
    """A page or bibliography holds the markers of an unresolved merge.

    ## Why it matters
    Markdown turns the markers into a heading and a quotation, so both versions get published.
    Markers inside a code block are taken to be an example.

    ## Example
    ```markdown title="probes.md"
    <<<<<<< HEAD
    Accuracy was 20%.
    =======
    Accuracy was 18%.
    >>>>>>> draft
    ```

    ## Use instead
    ```markdown title="probes.md"
    Accuracy was 18%.
    ```
    """
    return wiki.faults("merge-conflict")
