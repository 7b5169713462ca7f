"""Statements to an rdflib graph. Importing this module imports rdflib."""

from collections.abc import Iterable
from functools import cache

from rdflib import Graph, Literal, URIRef

from kgtool.model.vocabulary import IRI, PREFIXES


def rdf_graph(triples: Iterable[tuple[str, str, str, str]], store: str = "SimpleMemory") -> Graph:
    """rdflib's default store also tracks named graphs, which makes it slower to fill."""
    graph = Graph(store, bind_namespaces="none")
    for prefix, namespace in PREFIXES.items():
        graph.bind(prefix, namespace)

    @cache
    def term(value: str, datatype: str) -> URIRef | Literal:
        if datatype == IRI:
            return URIRef(value)
        return Literal(value, datatype=datatype or None, normalize=False)

    for subject, predicate, value, datatype in triples:
        graph.add((term(subject, IRI), term(predicate, IRI), term(value, datatype)))
    return graph
