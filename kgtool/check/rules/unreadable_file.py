from collections.abc import Iterator

from kgtool.check.rule import rule
from kgtool.graph.wiki import Wiki
from kgtool.model.finding import Finding, Severity


@rule("unreadable-file", Severity.ERROR)
def unreadable_file(wiki: Wiki) -> Iterator[Finding]:
    """A page or bibliography cannot be read as UTF-8 text, or is past a limit.

    ## Why it matters
    What cannot be read is not checked, and is missing from the site. Links to the file still
    resolve, and in a file with a few stray bytes the rest is still read.

    The causes are another encoding, a size or depth past the limit, a lack of permission, and a
    symbolic link that leads nowhere or out of the wiki.

    ## Example
    ```markdown title="deep.md"
    >>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>> Sixty quotes deep.
    ```

    ## Use instead
    ```markdown title="deep.md"
    > One quote deep.
    ```
    """
    return wiki.faults("unreadable-file")
