from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from kgtool.cli.fetching import Filing, Result, dry_run_option, filed, timeout_option, to_option
from kgtool.cli.options import format_option, open_wiki, wiki_root
from kgtool.cli.output import echo
from kgtool.edit.fences import fenced_entries
from kgtool.graph.wiki import Wiki
from kgtool.model.words import count, first_few

_NAMED = 5  # Of the identifiers that are left; `--format json` has them all.


@click.command()
@click.option("--offline", is_flag=True, help="Import the fences only, and ask no registry.")
@to_option
@dry_run_option
@timeout_option
@format_option("text", "json")
def command(
    offline: bool, target: Path | None, dry_run: bool, timeout: float, output_format: str
) -> None:
    """Gather the BibTeX fences and the identifiers in the wiki's pages into refs.bib.

    Pages are not changed, and a second run adds only what is new. The exit code is 2 if no
    registry could be reached and there was nothing else to import.
    """
    root = wiki_root()
    wiki = open_wiki(root)
    filing = Filing(root, wiki, target, dry_run)
    results = list(_import_fences(wiki, filing))
    filing.save()
    results += _import_identifiers(wiki, filing, None if offline else timeout)

    shown = [r for r in results if r.status == "added" or (r.note and r.status != "unreachable")]
    filing.report(results, output_format, shown)
    statuses = Counter(result.status for result in results)
    if output_format == "text":
        added = count(statuses["added"], "reference")
        echo(f"{'Would add' if dry_run else 'Added'} {added} to {filing.path}.")
        _say_what_is_left([result for result in results if result.status == "unreachable"])
    if statuses["unreachable"] and not statuses["added"] and not offline:
        raise click.exceptions.Exit(2)


def _import_fences(wiki: Wiki, filing: Filing) -> Iterator[Result]:
    for path, line, reference, problem in fenced_entries(wiki):
        if reference is None:
            yield Result("", "invalid", note=problem, path=path, line=line)
            continue
        result = filed(reference.key, filing.additions.add_entry(reference))
        remarks = [f"compare it with the page: {problem}"] if problem else []
        if result.key != reference.key:
            remarks.append(f"another work has the key {reference.key}")
        remark = "; ".join(remarks) if result.status == "added" else ""
        yield result._replace(note=remark, path=path, line=line)


def _import_identifiers(wiki: Wiki, filing: Filing, timeout: float | None) -> Iterator[Result]:
    places = {
        work.identifier: citation.span
        for work in wiki.citations.works.values()
        if work.identifier
        and not work.reference
        and not filing.additions.holder_of(work.identifier)
        for citation in wiki.citations.citing(work.id)[:1]
    }
    identifiers = sorted(places)
    if timeout is None:
        results = {
            i: Result(str(i), "unreachable", note="--offline was given") for i in identifiers
        }
    else:
        results = filing.fetch(identifiers, timeout)
    for identifier, result in results.items():
        yield result._replace(path=places[identifier].path, line=wiki.line_of(places[identifier]))


def _say_what_is_left(left: list[Result]) -> None:
    if not left:
        return
    echo(f"Left to fetch: {first_few([result.target for result in left], _NAMED)}.")
    for reason in dict.fromkeys(result.note for result in left):
        echo(f"  {reason}")
    echo("Run `kgtool refs import` again when the registries are in reach.")
