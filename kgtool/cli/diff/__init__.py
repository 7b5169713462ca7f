"""The formats of `kgtool diff`."""
