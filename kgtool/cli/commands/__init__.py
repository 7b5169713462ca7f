"""One module a command, each exposing `command`. They are imported on demand."""
