from pathlib import Path

import click

from kgtool.check.runner import check, fails
from kgtool.cli.options import format_option
from kgtool.cli.reporting import REPORT_FORMATS, print_report
from kgtool.cli.selection import select


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@format_option(*REPORT_FORMATS)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--no-cache", is_flag=True, help="Neither read nor write the parse cache.")
def command(paths: tuple[Path, ...], output_format: str, strict: bool, no_cache: bool) -> None:
    """Check links, citations, frontmatter and cards.

    PATHS is a wiki's folder, or files and folders in a wiki to report on. The exit code is 0 when
    clean, 1 on errors, and 2 if the check could not run.
    """
    selection = select(paths, use_cache=not no_cache)
    diagnostics = [
        each for each in check(selection.wiki) if selection.holds(each.finding.span.path)
    ]
    print_report(selection.root, selection.wiki, diagnostics, output_format)
    if fails(diagnostics, strict):
        raise click.exceptions.Exit(1)
