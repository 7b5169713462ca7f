"""Changes several files, all of them or none."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from kgtool.model.finding import KgtoolError
from kgtool.workspace.discover import disk_path
from kgtool.workspace.write import staged


class FileChange(NamedTuple):
    path: str
    before: bytes | None = None  # As it was read. None for a new file, or one that only moves.
    after: bytes | None = None  # None if it only moves.
    moved_from: str = ""

    @property
    def old_path(self) -> str:
        return self.moved_from or self.path

    @property
    def is_new(self) -> bool:
        return self.before is None and not self.moved_from


def commit(root: Path, changes: Sequence[FileChange]) -> None:
    """Every old and new text is on disk before the first file is touched.

    What follows is only renames, and so is undoing it, which a full disk cannot prevent.
    """
    require_applicable(root, changes)
    try:
        # The stacks unwind in the reverse order: files, then drafts, then the emptied folders.
        with ExitStack() as folders, ExitStack() as drafts, ExitStack() as undo:
            for change in changes:
                _make_folders(Path(disk_path(root, change.path)).parent, folders)
            swaps = [
                (
                    file,
                    drafts.enter_context(staged(file, after)),
                    None if before is None else drafts.enter_context(staged(file, before)),
                )
                for file, (before, after) in _contents(root, changes).items()
            ]
            require_applicable(root, changes)  # Staging many files takes a moment.
            for file, draft, backup in swaps:
                undo.callback(_restore, file, draft, backup)
                draft.replace(file)
            for change in changes:
                if change.moved_from:
                    old, new = disk_path(root, change.moved_from), disk_path(root, change.path)
                    os.rename(old, new)
                    undo.callback(os.rename, new, old)
            undo.pop_all()
            folders.pop_all()
    except OSError as error:
        place = error.filename2 or error.filename
        where = f" in {os.path.dirname(place)}" if place else ""
        raise KgtoolError(f"Cannot write{where}: {error.strerror}. No file was changed.") from error


def require_applicable(root: Path, changes: Sequence[FileChange]) -> None:
    """Refuses to overwrite a file, to write outside `root`, or to lose somebody's edit."""
    for change in changes:
        old, new = (Path(disk_path(root, path)) for path in (change.old_path, change.path))
        if not Path(os.path.realpath(new)).is_relative_to(root):
            raise KgtoolError(f"{change.path} leads out of {root} through a symbolic link.")
        if change.is_new or change.moved_from:
            # Where letter case is ignored, a change of case finds the file itself.
            is_itself = change.moved_from and change.moved_from.lower() == change.path.lower()
            if os.path.lexists(new) and not (is_itself and new.samefile(old)):
                raise KgtoolError(f"{change.path} already exists.")
        if not change.is_new and not (
            old.is_file() and (change.before is None or old.read_bytes() == change.before)
        ):
            raise KgtoolError(
                f"{change.old_path} changed after it was read, so nothing was written. "
                "Run the command again."
            )


def _contents(root: Path, changes: Sequence[FileChange]) -> dict[Path, tuple[bytes | None, bytes]]:
    """By the real file, since a symbolic link and its target are two pages with one text."""
    contents: dict[Path, tuple[bytes | None, bytes]] = {}
    for change in changes:
        if change.after is not None:
            file = Path(os.path.realpath(disk_path(root, change.old_path)))
            if contents.setdefault(file, (change.before, change.after))[1] != change.after:
                raise KgtoolError(
                    f"{change.old_path} is linked to another page that needs a different edit."
                )
    return contents


def _make_folders(folder: Path, undo: ExitStack) -> None:
    for missing in reversed([each for each in (folder, *folder.parents) if not each.exists()]):
        missing.mkdir()
        undo.callback(missing.rmdir)


def _restore(file: Path, draft: Path, backup: Path | None) -> None:
    if draft.exists():
        return  # It never took the file's place.
    if backup:
        backup.replace(file)
    else:
        file.unlink()
