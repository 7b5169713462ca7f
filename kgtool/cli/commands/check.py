from collections.abc import Callable
from pathlib import Path

import click

from kgtool.check.runner import check, fails
from kgtool.cli.options import format_option
from kgtool.cli.output import echo_json, note
from kgtool.cli.reporting import REPORT_FORMATS, print_report
from kgtool.cli.selection import Selection, select
from kgtool.graph.wiki import Wiki
from kgtool.model.finding import Diagnostic
from kgtool.model.words import count

_Diagnose = Callable[[Wiki], list[Diagnostic]]


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@format_option(*REPORT_FORMATS)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--fix", is_flag=True, help="Apply the safe fixes, and report what is left.")
@click.option("--unsafe-fixes", is_flag=True, help="With --fix or --diff, include the guesses.")
@click.option("--diff", is_flag=True, help="Show the fixes as a diff; exit 1 if there are any.")
@click.option("--since", metavar="REV", help="Report only what is new since this git revision.")
@click.option("--no-cache", is_flag=True, help="Neither read nor write the parse cache.")
def command(
    paths: tuple[Path, ...],
    output_format: str,
    strict: bool,
    fix: bool,
    unsafe_fixes: bool,
    diff: bool,
    since: str | None,
    no_cache: bool,
) -> None:
    """Check links, citations, frontmatter and cards.

    PATHS is a wiki's folder, or files and folders in a wiki to report on. The exit code is 0 when
    clean, 1 on errors, and 2 if the check could not run.
    """
    if unsafe_fixes and not (fix or diff):
        raise click.UsageError("--unsafe-fixes needs --fix to apply them, or --diff to show them.")
    if diff and output_format in ("github", "sarif"):
        raise click.UsageError(f"--diff has no {output_format} format.")
    selection = select(paths, use_cache=not no_cache)
    diagnose = _Diagnoser(selection, since)
    if diff:
        has_fixes = _preview(selection.wiki, diagnose, unsafe_fixes, output_format)
        raise click.exceptions.Exit(int(has_fixes))
    wiki = selection.wiki
    wiki, diagnostics = _fix(selection, diagnose, unsafe_fixes) if fix else (wiki, diagnose(wiki))
    print_report(selection.root, wiki, diagnostics, output_format)
    if "" not in selection.parts and output_format in ("text", "concise"):
        shown = count(sum(map(selection.holds, wiki.documents)), "file")
        note(f"The whole wiki was read, and the report covers only {shown}.")
    if diagnose.older:
        note(f"Not shown: {count(diagnose.older, 'finding')} that {since} has too.")
    if fails(diagnostics, strict):
        raise click.exceptions.Exit(1)


class _Diagnoser:
    """The findings that the user asked about, in the wiki as it is or as fixes leave it."""

    def __init__(self, selection: Selection, since: str | None) -> None:
        self._selection = selection
        self._baseline = None
        self.older = 0  # How many findings the last call left out for their age.
        if since is not None:
            from kgtool.cli.history import open_baseline

            self._baseline = open_baseline(
                selection.root, selection.wiki, since, at_branch_point=True
            )

    def __call__(self, wiki: Wiki) -> list[Diagnostic]:
        found = check(wiki)
        new = self._baseline.findings(wiki, found).introduced if self._baseline else found
        shown = self._selected(new)
        self.older = len(self._selected(found)) - len(shown) if self._baseline else 0
        return shown

    def _selected(self, diagnostics: list[Diagnostic]) -> list[Diagnostic]:
        return [each for each in diagnostics if self._selection.holds(each.finding.span.path)]


def _fix(selection: Selection, diagnose: _Diagnose, unsafe: bool) -> tuple[Wiki, list[Diagnostic]]:
    from kgtool.edit.fixes import apply_fixes
    from kgtool.workspace.transaction import commit

    fixed = apply_fixes(selection.wiki, diagnose, unsafe)
    if changes := fixed.draft.changes():
        commit(selection.root, changes)
        note(f"Applied {count(fixed.number, 'fix', 'fixes')} to {count(len(changes), 'file')}.")
    return fixed.draft.wiki, fixed.remaining


def _preview(wiki: Wiki, diagnose: _Diagnose, unsafe: bool, output_format: str) -> bool:
    from kgtool.cli.preview import change_rows, print_changes
    from kgtool.edit.fixes import apply_fixes

    fixed = apply_fixes(wiki, diagnose, unsafe)
    changes = fixed.draft.changes()
    if output_format == "json":
        echo_json({"changes": change_rows(changes)})
    else:
        print_changes(changes)
    guesses = sum(
        bool(each.finding.fix and not each.finding.fix.is_safe) for each in fixed.remaining
    )
    note(
        f"Would apply {count(fixed.number, 'fix', 'fixes')} to {count(len(changes), 'file')}."
        + (f" `--unsafe-fixes` adds {guesses:,} more." if guesses and not unsafe else "")
    )
    return bool(changes)
