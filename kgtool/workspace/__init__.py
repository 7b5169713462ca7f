"""Files on disk: discovery, the parse cache, git revisions and atomic writes."""
