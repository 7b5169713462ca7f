"""Finds the known name that a mistyped one most likely stands for."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from kgtool.read.slug import loose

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
        self._by_gram: dict[str, list[str]] | None = None

    def closest(self, typed: str) -> str | None:
        key = loose(typed)[:200]
        if key in self._names:
            return self._names[key]
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        typos = 0 if len(key) < 4 else 1 if len(key) < 9 else 2
        found = process.extractOne(
            key, self._candidates(key), scorer=OSA.distance, score_cutoff=typos
        )
        # Two slips that change the first letter make another word: "internal", "external".
        if not found or (found[1] > 1 and found[0][0] != key[0]):
            return None
        return self._names[found[0]]

    def _candidates(self, key: str) -> list[str]:
        if len(self._names) <= _MAX_CANDIDATES:
            return list(self._names)
        if self._by_gram is None:
            self._by_gram = defaultdict(list)
            for name in self._names:
                for gram in _grams(name):
                    self._by_gram[gram].append(name)
        postings = (self._by_gram[gram] for gram in sorted(_grams(key)) if gram in self._by_gram)
        rarest = sorted(postings, key=len)[:_RAREST_GRAMS]
        return [name for names in rarest for name in names[:_MAX_CANDIDATES]]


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
