"""One module a rule. Its docstring is its page in the manual."""
