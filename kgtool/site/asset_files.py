"""The site's own styles and scripts."""

from collections.abc import Iterator
from pathlib import Path

from kgtool.site.output import SiteFile
from kgtool.site.urls import ASSETS

_FOLDERS = {"": Path(__file__).parent / "assets", "views/": Path(__file__).parent / "views/assets"}


def asset_files() -> Iterator[SiteFile]:
    for prefix, folder in _FOLDERS.items():
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            yield SiteFile(ASSETS + prefix + file.relative_to(folder).as_posix(), file.read_bytes())
    # Jekyll, which GitHub Pages runs on a branch, would drop every folder that starts with `_`.
    yield SiteFile(".nojekyll", b"")
