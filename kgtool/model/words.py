"""Numbers, lists and long texts as messages give them."""

from collections.abc import Sequence


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def first_few(names: Sequence[str], most: int) -> str:
    """`a, b, c`, or `a, b and 5 more`."""
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
