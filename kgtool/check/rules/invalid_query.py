from collections.abc import Iterator

from kgtool.check.rule import rule
from kgtool.graph.wiki import Wiki
from kgtool.model.finding import Finding, Severity


@rule("invalid-query", Severity.ERROR)
def invalid_query(wiki: Wiki) -> Iterator[Finding]:
    """A `kgtool-query` fence is not valid SPARQL, is refused, or holds a slip that matches nothing.

    ## Why it matters
    The site shows an error, or an empty table, where readers expect an answer.

    `SERVICE`, `FROM`, `GRAPH` and updates are refused. The slips are a `kg:` term that the
    vocabulary lacks and a selected variable that nothing binds. `check` does not run the query.

    ## Example
    ````markdown title="index.md"
    ```kgtool-query
    SELECT ?question WHERE { ?question kg:staus "contested" }
    ```
    ````

    ## Use instead
    ````markdown title="index.md"
    ```kgtool-query
    SELECT ?question WHERE { ?question kg:status "contested" }
    ```
    ````
    """
    return wiki.faults("invalid-query")
