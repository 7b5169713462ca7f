"""Files items under keys."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

_Item = TypeVar("_Item")
_Key = TypeVar("_Key", bound=Hashable)


def index_by(
    items: Iterable[_Item], keys: Callable[[_Item], Iterable[_Key]]
) -> dict[_Key, list[_Item]]:
    """Each item under each of its keys, in the order given."""
    index: dict[_Key, list[_Item]] = {}
    for item in items:
        for key in keys(item):
            index.setdefault(key, []).append(item)
    return index
