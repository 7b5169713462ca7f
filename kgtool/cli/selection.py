"""What the paths given to `check` mean: which wiki to read, and which part to report on."""

import os
from pathlib import Path
from typing import NamedTuple

from kgtool.cli.options import open_wiki, wiki_root
from kgtool.cli.output import note
from kgtool.graph.wiki import Wiki
from kgtool.model.finding import KgtoolError
from kgtool.model.settings import LOCK_FILE, SETTINGS_FILE
from kgtool.workspace.discover import find_root


class Selection(NamedTuple):
    root: Path
    wiki: Wiki
    parts: tuple[str, ...] = ("",)  # Files and folders, each followed by `/`; "" is everything.

    def holds(self, path: str) -> bool:
        return f"{path}/".startswith(self.parts)


def select(paths: tuple[Path, ...], use_cache: bool) -> Selection:
    if not paths:
        root = wiki_root()
        return Selection(root, open_wiki(root, use_cache))
    for path in paths:
        if not os.path.lexists(path):
            raise KgtoolError(f"{path} does not exist.")
    places = [
        path.resolve() if path.is_dir() else path.parent.resolve() / path.name for path in paths
    ]
    common = Path(os.path.commonpath([p if p.is_dir() else p.parent for p in places]))
    is_one_folder = places == [common]
    is_from_here = common.is_relative_to(Path.cwd()) and not is_one_folder
    root = find_root(common) or (Path.cwd() if is_from_here else common)
    wiki = open_wiki(root, use_cache, needs_pages=False)
    parts = {_part(root, place): path for place, path in zip(places, paths, strict=True)}
    known = [f"{path}/" for path in (*wiki.documents, LOCK_FILE)]
    strangers = [path for part, path in parts.items() if not any(k.startswith(part) for k in known)]
    if strangers and is_one_folder:
        # A folder that the wiki around it leaves out is a wiki of its own.
        return Selection(common, open_wiki(common, use_cache))
    if len(strangers) == len(parts) or not (wiki.pages or places[0].is_file()):
        raise KgtoolError(
            f"{paths[0]} holds no page of the wiki at {root}."
            if strangers
            else f"{paths[0]} holds no Markdown pages."
        )
    for path in strangers:
        note(f"Skipped {path}: it is not part of the wiki.")
    return Selection(root, wiki, tuple(parts))


def _part(root: Path, place: Path) -> str:
    # New settings can change the findings anywhere.
    return "" if place in (root, root / SETTINGS_FILE) else f"{place.relative_to(root).as_posix()}/"
