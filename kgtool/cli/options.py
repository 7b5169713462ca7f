"""Options that several commands share, and finding the wiki that they mean."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from kgtool.graph.wiki import Wiki
from kgtool.workspace.discover import existing_folder, find_root
from kgtool.workspace.load import load_wiki, require_pages

_Command = TypeVar("_Command", bound=Callable[..., Any])


def format_option(*choices: str) -> Callable[[_Command], _Command]:
    """`--format`, passed as `output_format`. The first choice is the default."""
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(choices),
        default=choices[0],
        show_default=True,
    )


def wiki_root(path: Path | None = None) -> Path:
    """`path`, else the nearest folder upward with a `kgtool.toml`, else the current one."""
    if path is None:
        return find_root(Path.cwd()) or Path.cwd()
    return existing_folder(path)


def open_wiki(root: Path, use_cache: bool = True, needs_pages: bool = True) -> Wiki:
    wiki = load_wiki(root, use_cache)
    if needs_pages:
        require_pages(root, wiki)
    return wiki
