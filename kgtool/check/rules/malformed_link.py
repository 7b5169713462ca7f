from collections.abc import Iterator

from kgtool.check.rule import rule
from kgtool.graph.wiki import Wiki
from kgtool.model.finding import Finding, Severity


@rule("malformed-link", Severity.WARNING)
def malformed_link(wiki: Wiki) -> Iterator[Finding]:
    """Text that was meant as a link or a footnote is shown as plain text.

    ## Why it matters
    Markdown has no syntax errors: a link with a slip in it is no link, and nothing says so.

    | Slip | Example |
    |---|---|
    | A link that is never closed | `[[probing]`, `[probes](probing.md` |
    | A space in the address, or before it | `[probes](my notes.md)`, `[probes] (probing.md)` |
    | Swapped brackets | `(probes)[probing.md]` |
    | A near miss of a link definition | `[probes][probign]` |
    | A footnote with no text | `[^1]` |

    ## Example
    ```markdown title="my notes.md"
    # My notes
    ```
    ```markdown title="index.md"
    See [my notes](my notes.md).
    ```

    ## Use instead
    ```markdown title="index.md"
    See [my notes](my%20notes.md).
    ```

    ## Fix safety
    Unsafe: the text may be an example, which belongs in backticks.
    """
    return wiki.faults("malformed-link")
