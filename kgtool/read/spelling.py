"""Finds the known name that a mistyped one most likely stands for."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from kgtool.model.indexing import index_by
from kgtool.read.slug import loose

_SCANS_PER_NAME = 100  # About what indexing a name by its trigrams costs.
_GRAM = 3
_RAREST_GRAMS = 7  # Two typos spoil at most six trigrams, so one of any seven survives.
_MAX_CANDIDATES = 600
# Words in their own right that are one slip from a known key or value.
_WORDS = frozenset(
    """
    titles tile types typed typo hype tape time tabs taps tag bags lags source sourced create
    creates creator treated update updates updater border breeder require required relate relates
    relayed belated concepts concert conceit experiments questions statue statute stats answer
    answers unanswered
    """.split()  # noqa: SIM905
)


class Speller:
    """Looks among a bounded number of candidates, so many look-ups stay linear."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names: dict[str, str] = {}
        for name in names:
            self._names.setdefault(loose(name), name)
        self._scanned = 0

    def closest(self, typed: str) -> str | None:
        key = loose(typed)[:200]
        if key in self._names:
            return self._names[key]
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        typos = 0 if len(key) < 4 else 1 if len(key) < 9 else 2
        found = process.extract(
            key, self._candidates(key, typos), scorer=OSA.distance, score_cutoff=typos, limit=None
        )
        # Two slips that change the first letter make another word: "internal", "external".
        likely = [(slips, name) for name, slips, _ in found if slips < 2 or name[0] == key[0]]
        return self._names[min(likely)[1]] if likely else None

    def _candidates(self, key: str, typos: int) -> list[str]:
        # Scanning the names of about this length is quicker, until there are many look-ups.
        if self._scanned < _SCANS_PER_NAME * len(self._names):
            lengths = range(len(key) - typos, len(key) + typos + 1)
            names = [name for length in lengths for name in self._by_length.get(length, ())]
            self._scanned += len(names)
            return names
        postings = (self._by_gram[gram] for gram in sorted(_grams(key)) if gram in self._by_gram)
        rarest = sorted(postings, key=len)[:_RAREST_GRAMS]
        return [name for names in rarest for name in names[:_MAX_CANDIDATES]]

    @cached_property
    def _by_length(self) -> dict[int, list[str]]:
        return index_by(self._names, lambda name: (len(name),))

    @cached_property
    def _by_gram(self) -> dict[str, list[str]]:
        return index_by(self._names, _grams)


def closest(typed: str, names: Iterable[str]) -> str | None:
    return Speller(names).closest(typed)


@lru_cache(maxsize=1024)
def near_miss(typed: str, known: tuple[str, ...]) -> str | None:
    """The keyword that `typed` is a slip for, where any other word would be allowed too."""
    if typed in known or typed in _WORDS or typed[-1:].isdigit():
        return None
    # Most words fail this test, which spares `check` the import of rapidfuzz.
    alike = [
        word for word in known if abs(len(word) - len(typed)) < 3 and len({*word} ^ {*typed}) < 3
    ]
    return closest(typed, alike) if alike else None


def did_you_mean(guess: str | None) -> str:
    return f"Did you mean `{guess}`?" if guess else ""


def _grams(key: str) -> set[str]:
    padded = f"^{key}$"
    return {padded[index : index + _GRAM] for index in range(len(padded) - _GRAM + 1)}
