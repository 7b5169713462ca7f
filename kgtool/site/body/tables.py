"""The markup that every table shares."""

from collections.abc import Iterable


def table(rows: Iterable[str]) -> str:
    """A wide table scrolls in its own box, which the keyboard can reach."""
    body = "\n".join(rows)
    return f'<div class="kg-table" tabindex="0"><table class="kg-cells">\n{body}\n</table></div>\n'
