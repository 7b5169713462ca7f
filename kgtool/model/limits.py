"""Bounds on input, each well above real use. The manual lists them under Limits."""

MAX_PAGE_BYTES = 5_000_000
MAX_BIBLIOGRAPHY_BYTES = 100_000_000
MAX_FRONTMATTER_VALUES = 10_000
MAX_NESTING = 50
