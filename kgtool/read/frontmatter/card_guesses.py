"""What a key or a value that no card has was most likely meant to be."""

from collections.abc import Sequence

from kgtool.model.card import BEARINGS
from kgtool.model.frontmatter import SPELLINGS, Field
from kgtool.read.slug import field_key
from kgtool.read.spelling import closest

# Keys in common use that are only a letter or two from a card's.
_OTHER_KEYS = frozenset({"state", "stats", "modes", "lines", "context", "contexts"}).union(
    *SPELLINGS.values()
)
_SYNONYMS = {
    "done": "completed",
    "finished": "completed",
    "published": "completed",
    "planned": "proposed",
    "todo": "proposed",
    "idea": "proposed",
    "in_progress": "running",
    "ongoing": "running",
    "active": "running",
    "cancelled": "abandoned",
    "dropped": "abandoned",
    "confirms": "supports",
    "refutes": "challenges",
    "contradicts": "challenges",
    "disputes": "challenges",
    "neutral": "informs",
    "refuted": "ruled-out",
    "rejected": "ruled-out",
    "confirmed": "upheld",
    "untested": "open",
    "questions": "addresses",
    "question": "addresses",
    "controls": "tested_by",
}
# In `outcome: challenges` the value shows which key was meant.
_KEY_OF_VALUE = dict.fromkeys(BEARINGS, "bearing") | {"ruled_out": "status", "upheld": "status"}


def guess_word(typed: str, choices: Sequence[str]) -> str | None:
    synonym = _SYNONYMS.get(field_key(typed))
    return closest(typed, choices) or (synonym if synonym in choices else None)


def guess_key(field: Field, typed: str, missing: Sequence[str], *, is_nested: bool) -> str | None:
    """Which of the `missing` keys the field stands for. `typed` is its value as typed."""
    guess = None if field.key in _OTHER_KEYS else guess_word(field.key, missing)
    if not guess and is_nested:
        guess = _KEY_OF_VALUE.get(field_key(field.value.text))
        guess = guess if guess in missing else None
    # A `question:` in words of its own is a note, not a misplaced `addresses`.
    return guess if guess != _SYNONYMS.get(field.key) or "[[" in typed else None
