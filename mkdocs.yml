# `mkdocs build` gives the same site as `kgtool build`. What is in it is set in kgtool.toml.
site_name: Introspection in language models
theme:
  name: material
plugins:
  - kgtool
