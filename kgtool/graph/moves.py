"""Which files of one snapshot are files of another under a new name."""

from collections import Counter
from collections.abc import Iterator

from kgtool.graph.former_paths import former_paths, possible_former_paths
from kgtool.graph.wiki import Wiki
from kgtool.model.indexing import index_by
from kgtool.model.span import BOM
from kgtool.read.slug import fold

_SHARED = 0.5  # Of the longer text, which is git's threshold too.
# A line on more of the vanished files than this is boilerplate, and would make matching quadratic.
_COMMON_LINE = 8


def find_moves(before: Wiki, after: Wiki) -> dict[str, str]:
    """New paths by old path."""
    gone = [path for path in before.documents if path not in after.documents]
    come = [path for path in after.documents if path not in before.documents]
    moves: dict[str, str] = {}
    taken: set[str] = set()
    for pairs in (_same_text, _named_by_alias, _similar_text):
        for old, new in pairs(before, gone, after, come):
            if old not in moves and new not in taken:
                moves[old] = new
                taken.add(new)
    return dict(sorted(moves.items()))


_Pairs = Iterator[tuple[str, str]]


def _same_text(before: Wiki, gone: list[str], after: Wiki, come: list[str]) -> _Pairs:
    by_text = index_by(reversed(gone), lambda path: [before.text(path)])
    for path in come:
        if after.text(path).strip() and (olds := by_text.get(after.text(path))):
            yield olds.pop(), path


def _named_by_alias(before: Wiki, gone: list[str], after: Wiki, come: list[str]) -> _Pairs:
    """`kgtool rename` leaves the old name as an alias."""
    by_path = {fold(path): path for path in gone}
    pages = [after.pages[path] for path in come if path in after.pages]
    for paths_of in (former_paths, possible_former_paths):
        for page in pages:
            yield from ((by_path[p], page.path) for p in map(fold, paths_of(page)) if p in by_path)


def _similar_text(before: Wiki, gone: list[str], after: Wiki, come: list[str]) -> _Pairs:
    lines_of = {path: _lines(before.text(path)) for path in gone}
    holders = index_by(gone, lines_of.__getitem__)
    scored = []
    for path in come:
        lines = _lines(after.text(path))
        votes: Counter[str] = Counter()
        for line in lines:
            if len(olds := holders.get(line, ())) <= _COMMON_LINE:
                votes.update(dict.fromkeys(olds, len(line)))
        for old in sorted(votes, key=lambda old: (-votes[old], old))[:3]:
            longer = max(sum(map(len, lines)), sum(map(len, lines_of[old])))
            scored.append((-sum(map(len, lines & lines_of[old])) / longer, old, path))
    return ((old, new) for score, old, new in sorted(scored) if -score >= _SHARED)


def _lines(text: str) -> set[str]:
    return {line.strip() for line in text.removeprefix(BOM).splitlines()} - {""}
