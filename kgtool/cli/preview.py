"""Shows changes to files as a unified diff."""

import difflib
import re
import sys
from collections.abc import Iterator, Sequence

import click

from kgtool.cli.output import echo_styled
from kgtool.model.terminal import printable
from kgtool.workspace.transaction import FileChange

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def change_rows(changes: Sequence[FileChange]) -> list[dict[str, str | None]]:
    return [
        {
            "path": change.path,
            "moved_from": change.moved_from or None,
            "diff": "".join(_diff(change)),
        }
        for change in changes
    ]


def print_changes(changes: Sequence[FileChange]) -> None:
    """In a pipe a CRLF line keeps its ending, so that `git apply` accepts the diff."""
    keeps_endings = not sys.stdout.isatty()
    shown = [
        click.style(printable(line.removesuffix("\n").removesuffix("\r")), fg=_COLOURS.get(line[0]))
        + ("\r" if keeps_endings and line.endswith("\r\n") else "")
        for change in changes
        for line in _diff(change)
    ]
    if shown:
        echo_styled("\n".join(shown))


def _diff(change: FileChange) -> Iterator[str]:
    old, new = f"a/{change.old_path}", f"b/{change.path}"
    yield f"diff --git {old} {new}\n"
    if change.moved_from:
        yield f"rename from {change.moved_from}\n"
        yield f"rename to {change.path}\n"
    before, after = (
        _LINE.findall((data or b"").decode()) for data in (change.before, change.after)
    )
    for line in difflib.unified_diff(before, after, old, new):
        if line.endswith("\n"):
            yield line
        else:
            yield from (f"{line}\n", "\\ No newline at end of file\n")
