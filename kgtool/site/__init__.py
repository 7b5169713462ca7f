"""A snapshot to HTML bodies and data, and the adapter that hands them to MkDocs."""
