from collections.abc import Iterator

from kgtool.check.rule import rule
from kgtool.graph.wiki import Wiki
from kgtool.model.finding import Edit, Finding, Fix, Severity
from kgtool.read.slug import fold
from kgtool.read.spelling import Speller, did_you_mean


@rule("unknown-tag", Severity.OFF)
def unknown_tag(wiki: Wiki) -> Iterator[Finding]:
    """A tag is not in the wiki's vocabulary.

    ## Why it matters
    Two spellings of one tag split its pages in two. Listing `tags` in `kgtool.toml` turns this rule
    on as a warning. A listed tag allows its nested tags too: `method` allows `method/probing`.

    ## Example
    ```toml title="kgtool.toml"
    tags = ["alignment", "metacognition"]
    ```
    ```markdown title="probing.md"
    ---
    tags: [alignmnet]
    ---
    ```

    ## Use instead
    ```markdown title="probing.md"
    ---
    tags: [alignment]
    ---
    ```

    ## Fix safety
    Unsafe: the author may have meant a new tag.
    """
    vocabulary = [tag.removeprefix("#") for tag in wiki.settings.tags]
    allowed = tuple(f"{fold(tag)}/" for tag in vocabulary)
    speller = Speller(vocabulary)
    for page in wiki.pages.values() if allowed else ():
        for tag in page.tags:
            if not f"{fold(tag.text)}/".startswith(allowed):
                guess = speller.closest(tag.text)
                yield Finding(
                    tag.span,
                    f"`{tag.text}` is not in the tag vocabulary",
                    tag.text,
                    did_you_mean(guess) or "Use a listed tag, or add this one to `kgtool.toml`.",
                    Fix.unsafe(Edit(tag.span, guess)) if guess else None,
                )
