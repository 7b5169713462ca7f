from collections.abc import Iterator

from kgtool.check.rule import rule
from kgtool.graph.wiki import Wiki
from kgtool.model.finding import Edit, Finding, Fix, Severity

_SHOWN = 5


@rule("ambiguous-link", Severity.WARNING)
def ambiguous_link(wiki: Wiki) -> Iterator[Finding]:
    """A link fits several pages equally well.

    ## Why it matters
    The site links to the first in path order, which may not be the one that was meant.

    ## Example
    ```markdown title="concepts/probe.md"
    # Probe
    ```
    ```markdown title="experiments/probe.md"
    # A probing experiment
    ```
    ```markdown title="index.md"
    See [[probe]].
    ```

    ## Use instead
    ```markdown title="index.md"
    See [[concepts/probe]].
    ```

    ## Fix safety
    Unsafe: it spells out the first match, and the author may have meant another.
    """
    for resolved in wiki.links.all:
        if rivals := resolved.to.rivals:
            link = resolved.link
            listed = " or ".join(f"`{path}`" for path in rivals[:_SHOWN])
            more = f" or {len(rivals) - _SHOWN} more" if len(rivals) > _SHOWN else ""
            first = wiki.suggestions.spell(rivals[0], link)
            yield Finding(
                link.target_span,
                f"`{link.target}` may be {listed}{more}",
                link.target,
                f"Name the one you mean, as in `{first}`.",
                Fix.unsafe(Edit(link.target_span, first)),
            )
