from pathlib import Path

import click

from kgtool.cli.fetching import Filing, dry_run_option, timeout_option, to_option
from kgtool.cli.options import format_option, open_wiki, wiki_root
from kgtool.model.finding import KgtoolError
from kgtool.model.reference import Identifier
from kgtool.read.identifiers import parse_identifier, why_impossible


@click.command()
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
@to_option
@dry_run_option
@timeout_option
@format_option("text", "json")
def command(
    ids: tuple[str, ...], target: Path | None, dry_run: bool, timeout: float, output_format: str
) -> None:
    """Fetch works by arXiv id, DOI or URL, and append them to refs.bib.

    A work that is already there is not added again. The exit code is 1 if an ID names no work
    that can be fetched, and 2 if a registry could not be reached.
    """
    identifiers = [_identifier(typed) for typed in ids]
    root = wiki_root()
    filing = Filing(root, open_wiki(root, needs_pages=False), target, dry_run)
    results = list(filing.fetch(identifiers, timeout).values())
    filing.report(results, output_format, shown=results)
    failures = {result.status for result in results} - {"added", "present"}
    if failures:
        raise click.exceptions.Exit(2 if "unreachable" in failures else 1)


def _identifier(typed: str) -> Identifier:
    identifier = parse_identifier(typed)
    if identifier is None:
        raise KgtoolError(f"`{typed}` is not an arXiv id, a DOI or the address of either.")
    if reason := why_impossible(identifier):
        raise KgtoolError(f"`{typed}` cannot exist: {reason}.")
    return identifier
