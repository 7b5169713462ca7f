"""Clients for arXiv, Crossref and DataCite. The only network code."""
