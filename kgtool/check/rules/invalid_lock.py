from collections.abc import Iterator

from kgtool.check.rule import rule
from kgtool.graph.wiki import Wiki
from kgtool.model.finding import Finding, Severity


@rule("invalid-lock", Severity.ERROR)
def invalid_lock(wiki: Wiki) -> Iterator[Finding]:
    """`refs.lock` is damaged, holds a merge conflict, or is in a newer format.

    ## Why it matters
    The mismatches and retractions that it records would go unreported. `kgtool refs verify` refuses
    to write over such a file, so nothing in it is lost.

    ## Example
    ```json title="refs.lock"
    {"version": 1, "references": {"roe2024": [{"asked": "doi:10.5555/probes1", "chec
    ```

    ## Use instead
    Restore the file from version control, or delete it and run `kgtool refs verify`.
    ```json title="refs.lock"
    {"version": 1, "references": {}}
    ```
    """
    return (fault.finding for fault in wiki.verification.faults)
