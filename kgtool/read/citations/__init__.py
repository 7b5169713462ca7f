"""What a page cites: keys, identifiers, author-year prose and its own reference list."""
