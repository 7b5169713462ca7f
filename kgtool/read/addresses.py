"""What kind of place a link's address names."""

import re

VIEW_SCHEME = "kgtool:"
_EXTERNAL = re.compile(r"[A-Za-z][A-Za-z0-9+.\-]*:|//")


def is_external(url: str) -> bool:
    return _EXTERNAL.match(url) is not None and not url.startswith(VIEW_SCHEME)


def is_templated(url: str) -> bool:
    """Jekyll, Hugo or a note template fills it in, so where it leads cannot be known."""
    return "{{" in url or "{%" in url or "<%" in url
