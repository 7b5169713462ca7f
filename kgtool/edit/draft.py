"""Edits made in memory, so that their effect can be checked before a file is written."""

from collections.abc import Iterable

from msgspec.structs import replace

from kgtool.graph.wiki import Wiki
from kgtool.model.edits import apply_edits
from kgtool.model.finding import Edit, Fault, KgtoolError
from kgtool.model.indexing import index_by
from kgtool.model.page import Page
from kgtool.model.reference import Bibliography
from kgtool.model.settings import LOCK_FILE, SETTINGS_FILE
from kgtool.read.document import read_document
from kgtool.read.settings import read_settings
from kgtool.workspace.transaction import FileChange


def is_editable(wiki: Wiki, path: str) -> bool:
    """False if the text that was read is not the whole of the file."""
    if path == LOCK_FILE:
        return "\ufffd" not in wiki.text(path)
    document = wiki.documents.get(path)
    return bool(document and all(fault.rule != "unreadable-file" for fault in document.faults))


class Draft:
    """A wiki under change. `wiki` is the snapshot with every step so far applied."""

    def __init__(self, wiki: Wiki) -> None:
        self.original = self.wiki = wiki
        self.moves: dict[str, str] = {}  # New paths by old.
        self.notes: list[str] = []  # What the user should know was left undone.
        self._settings: list[FileChange] = []

    def edit(self, edits: Iterable[Edit]) -> None:
        """Spans refer to `wiki` as it stands. Only the edited files are parsed again."""
        by_path = index_by(edits, lambda edit: [edit.span.path])
        if not by_path:
            return
        wiki = self.wiki
        documents, lock_text = dict(wiki.documents), wiki.lock_text
        for path, its_edits in by_path.items():
            if not is_editable(wiki, path):
                raise KgtoolError(
                    f"{path} needs an edit, but cannot be read without loss. "
                    "Mend that first: `kgtool check` says how."
                )
            text = apply_edits(wiki.text(path), its_edits)
            if path == LOCK_FILE:
                lock_text = text
            else:
                documents[path] = read_document(path, text.encode(), wiki.settings)
        self.wiki = Wiki(wiki.settings, documents.values(), wiki.files, lock_text)

    def move(self, old: str, new: str) -> None:
        wiki = self.wiki
        documents = dict(wiki.documents)
        if old in documents:
            documents[new] = read_document(new, documents.pop(old).text.encode(), wiki.settings)
            if not is_editable(wiki, old):  # Read again, the lossy text would pass for sound.
                documents[new] = _with_fault(documents[new], wiki.documents[old].faults[0])
        files = [new if path == old else path for path in wiki.files]
        self.wiki = Wiki(wiki.settings, documents.values(), files, wiki.lock_text)
        self.moves[old] = new

    def rewrite_settings(self, before: str, after: str) -> None:
        """For settings that do not bear on how a page is read."""
        wiki = self.wiki
        settings = read_settings(after.encode())
        self.wiki = Wiki(settings, wiki.documents.values(), wiki.files, wiki.lock_text)
        self._settings = [FileChange(SETTINGS_FILE, before.encode(), after.encode())]

    def new_path(self, path: str) -> str:
        return self.moves.get(path, path)

    def changes(self) -> list[FileChange]:
        changes = list(self._settings)
        for old in {*self.original.documents, *self.moves, LOCK_FILE}:
            new = self.new_path(old)
            moved_from = old if new != old else ""
            before, after = self.original.text(old), self.wiki.text(new)
            if before != after:
                changes.append(FileChange(new, before.encode(), after.encode(), moved_from))
            elif moved_from:
                changes.append(FileChange(new, moved_from=moved_from))
        return sorted(changes, key=lambda change: change.path)


def _with_fault(document: Page | Bibliography, fault: Fault) -> Page | Bibliography:
    span = replace(fault.finding.span, path=document.path)
    return replace(document, faults=(replace(fault, finding=replace(fault.finding, span=span)),))
