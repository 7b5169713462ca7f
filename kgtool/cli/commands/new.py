import os

import click

from kgtool.check.report.report import Report
from kgtool.check.runner import check
from kgtool.cli.options import format_option, open_wiki, wiki_root
from kgtool.cli.output import echo, echo_json, note
from kgtool.edit.new_page import near_pages, page_path, page_text, templates
from kgtool.graph.wiki import Wiki
from kgtool.model.terminal import UNPRINTABLE
from kgtool.read.page import read_page
from kgtool.workspace.discover import require_walked
from kgtool.workspace.transaction import FileChange, commit


def _complete(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    return [kind for kind in templates(wiki_root()) if kind.startswith(typed)]


@click.command()
@click.argument("kind", shell_complete=_complete)
@click.argument("words", metavar="TITLE", nargs=-1, required=True)
@click.option(
    "--folder", metavar="DIR", help="From the wiki's top. By default, where most pages of KIND are."
)
@format_option("text", "json")
def command(kind: str, words: tuple[str, ...], folder: str | None, output_format: str) -> None:
    """Start a page from a template, and print its path.

    KIND is `concept`, `experiment`, or the name of a file in the wiki's .kgtool/templates folder.
    """
    root, kind, title = wiki_root(), kind.lower(), " ".join(" ".join(words).split())
    if UNPRINTABLE.search(title):
        raise click.BadParameter("It holds a character that cannot be printed.", param_hint="TITLE")
    wiki = open_wiki(root, needs_pages=False)
    text = page_text(root, kind, title)
    path = page_path(wiki, kind, title, folder)
    require_walked(root, path)
    near = near_pages(wiki, title)
    documents = [*wiki.documents.values(), read_page(path, text, wiki.settings)]
    grown = Wiki(wiki.settings, documents, wiki.files, wiki.lock_text)
    # House rules may ask for what only the author knows.
    to_do = [Report(grown, []).row(each) for each in check(grown) if each.finding.span.path == path]
    commit(root, [FileChange(path, after=text.encode())])
    if output_format == "json":
        echo_json({"path": path, "title": title, "similar": near, "diagnostics": to_do})
        return
    echo(os.path.relpath(root / path))
    for other in near:
        note(f"warning: {other} has a similar name, title or alias. Is it the same subject?")
    for row in to_do:
        note(f"To do, line {row['line']}: {row['message']}")
