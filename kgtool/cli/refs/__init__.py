"""The subcommands of `kgtool refs`, one a module."""
