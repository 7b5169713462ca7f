- id: kgtool
  name: kgtool check
  description: Check the wiki's links, citations, frontmatter and cards.
  entry: kgtool check
  language: python
  # Deleting a page breaks links in files that did not change, and pre-commit lists no deletions.
  pass_filenames: false
  always_run: true
