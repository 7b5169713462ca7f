"""A knowledge-graph wiki and citation tool."""
