"""References as people and other tools see them: formatted, exported and compared."""
