"""One file's text to values and syntax faults. The only code that recognises syntax."""
