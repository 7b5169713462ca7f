"""A page's frontmatter, from its fields to what they mean."""
