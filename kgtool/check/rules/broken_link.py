import re
from collections.abc import Iterator

from kgtool.check.rule import rule
from kgtool.graph.urls import VIEWS
from kgtool.graph.wiki import Wiki
from kgtool.model.finding import Edit, Finding, Fix, Severity
from kgtool.model.link import Link
from kgtool.model.span import Span
from kgtool.read.addresses import VIEW_SCHEME
from kgtool.read.spelling import closest, did_you_mean

_WEB_ADDRESS = re.compile(r"www\.|https?\W|[\w.-]{1,80}\.(?:com|org|net|edu|gov|io|ai)(?:/|$)")
_MAIL_ADDRESS = re.compile(r"[\w.+-]{1,80}@[A-Za-z][\w-]{0,80}\.[\w.-]{2,80}")


@rule("broken-link", Severity.ERROR)
def broken_link(wiki: Wiki) -> Iterator[Finding]:
    """A link, embed or image names no page or file in the wiki.

    ## Why it matters
    The link cannot be followed, and the page that was meant does not list it among its backlinks.

    A relation typed without brackets, as in `related: [probing]`, may be plain words. It is
    reported only when it is a near miss for a page.

    ## Example
    ```markdown title="attention.md"
    # Attention
    ```
    ```markdown title="index.md"
    Start with [[atention]].
    ```

    ## Use instead
    ```markdown title="index.md"
    Start with [[attention]].
    ```

    ## Fix safety
    Unsafe: the nearest name is a guess, and the page meant may not be written yet.
    """
    for resolved in wiki.links.all:
        if resolved.to.kind not in ("missing", "outside"):
            continue
        link = resolved.link
        if slip := _mistyped_separator(wiki, link):
            yield slip
            continue
        guess = likely_target(wiki, link)
        if link.form == "name" and not guess:
            continue
        # The label and the fragment stay as typed.
        fix = Fix.unsafe(Edit(link.target_span, guess)) if guess else None
        message = (
            f"`{link.target}` lies outside the wiki"
            if resolved.to.kind == "outside"
            else _missing(link)
        )
        yield Finding(
            link.target_span, message, link.target, did_you_mean(guess) or _advice(link), fix
        )


def likely_target(wiki: Wiki, link: Link) -> str | None:
    if link.target.startswith(VIEW_SCHEME):
        return closest(link.target, (VIEW_SCHEME + view for view in VIEWS))
    if link.form == "name" and (names := _listed_pages(wiki, link)):
        return f"[{', '.join(names)}]"
    path = wiki.suggestions.closest_path(link.target)
    if not path or path == link.span.path:
        return None
    guess = wiki.suggestions.spell(path, link)
    # A wikilink cannot spell a name that holds one of its own delimiters.
    return None if not link.is_url and set(guess) & set("#|[]") else guess


def _listed_pages(wiki: Wiki, link: Link) -> list[str]:
    """To YAML, `related: probing, steering` is one name."""
    names = [name.strip() for name in re.split("[,，、]", link.target)]
    is_quoted = wiki.text(link.span.path)[link.span.start - 1] in "\"'"
    if len(names) < 2 or is_quoted or link.fragment or not all(names):
        return []
    found = (wiki.resolver.find(name, link.span.path) for name in names)
    return names if all(each.kind == "page" for each in found) else []


def _mistyped_separator(wiki: Wiki, link: Link) -> Finding | None:
    """The link holds the name of a page, in a place or beside a mark that hides it."""
    if link.form != "wiki":
        return None
    span, target = link.target_span, link.target
    name = re.split("[｜＃^]", target)[0]
    mended = target.replace("｜", "|").replace("＃", "#").replace("^", "#^").replace("##", "#")
    if name == target:
        # Dendron and GitHub's wikis put the label first.
        name, mended = link.label.partition("#")[0], f"{link.label}|{target}"
        span = Span(span.path, span.start, link.span.end - 2)
        if link.fragment or link.is_embed or likely_target(wiki, link):
            return None
    if not name or wiki.resolver.find(name, span.path).kind != "page":
        return None
    hint = did_you_mean(f"[[{mended}]]")
    fix = None if link.field else Fix.unsafe(Edit(span, mended))
    return Finding(link.target_span, _missing(link), target, hint, fix)


def _missing(link: Link) -> str:
    is_file = link.is_url or (link.is_embed and "." in link.target)
    return f"No {'file' if is_file else 'page'} named `{link.target}`"


def _advice(link: Link) -> str:
    if link.is_url:
        if _WEB_ADDRESS.match(link.target):
            return "A link to another site starts with `https://`."
        if _MAIL_ADDRESS.fullmatch(link.target):
            return "A link to an e-mail address starts with `mailto:`."
    return ""
