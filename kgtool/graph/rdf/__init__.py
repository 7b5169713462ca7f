"""The wiki as RDF, and SPARQL over it."""
