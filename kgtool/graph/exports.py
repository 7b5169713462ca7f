"""The graph in other tools' formats. One wiki always gives the same text."""

import io
from functools import cache
from typing import TYPE_CHECKING, Any

from kgtool.graph.rdf.triples import xml_text
from kgtool.model.vocabulary import PREFIXES

if TYPE_CHECKING:
    import networkx

    from kgtool.graph.wiki import Wiki


def turtle(wiki: "Wiki") -> str:
    from rdflib.plugins.serializers.turtle import TurtleSerializer

    from kgtool.graph.rdf.rdflib_graph import rdf_graph

    serializer: Any = TurtleSerializer(rdf_graph(wiki.triples.all))
    # It would work out a term's spelling again at each use, which takes half of its time.
    serializer.get_pname, serializer.label = cache(serializer.get_pname), cache(serializer.label)
    stream = io.BytesIO()
    serializer.serialize(stream)
    return stream.getvalue().decode().rstrip() + "\n"


def json_ld(wiki: "Wiki") -> dict[str, Any]:
    from rdflib.plugins.serializers.jsonld import from_rdf

    from kgtool.graph.rdf.rdflib_graph import rdf_graph

    found = from_rdf(rdf_graph(wiki.triples.all), PREFIXES)  # type: ignore[no-untyped-call]
    # rdflib orders things by their hashes, and drops `@graph` around a lone one.
    things = sorted(found.get("@graph", [found]), key=lambda thing: thing["@id"])
    return {"@context": PREFIXES, "@graph": [_in_order(thing) for thing in things]}


def _in_order(thing: dict[str, Any]) -> dict[str, Any]:
    return {
        key: sorted(value, key=str) if isinstance(value, list) else value
        for key, value in sorted(thing.items())
    }


def nodes_and_edges(wiki: "Wiki") -> dict[str, list[dict[str, str]]]:
    graph = wiki.graph
    return {
        "nodes": [
            {"id": node.id, "kind": node.kind, "title": node.title}
            | {key: value for key in ("path", "anchor", "status") if (value := getattr(node, key))}
            for node in graph.nodes.values()
        ],
        "edges": [{"source": e.source, "target": e.target, "kind": e.kind} for e in graph.edges],
    }


def networkx_graph(wiki: "Wiki") -> "networkx.MultiDiGraph[str]":
    import networkx

    graph: networkx.MultiDiGraph[str] = networkx.MultiDiGraph()
    data = nodes_and_edges(wiki)
    graph.add_nodes_from((node.pop("id"), node) for node in data["nodes"])
    for edge in data["edges"]:
        graph.add_edge(edge["source"], edge["target"], kind=edge["kind"])
    return graph


def graphml(wiki: "Wiki") -> str:
    """Gephi shows the attribute named `label`, and drops an edge whose id another has."""
    import networkx

    graph: networkx.MultiDiGraph[str] = networkx.MultiDiGraph()
    data = nodes_and_edges(wiki)
    for node in data["nodes"]:
        attributes = {key: xml_text(value) for key, value in node.items()}
        graph.add_node(attributes.pop("id"), label=attributes["title"], **attributes)
    for number, edge in enumerate(data["edges"]):
        source, target, kind = map(xml_text, edge.values())
        graph.add_edge(source, target, f"e{number}", kind=kind)
    stream = io.BytesIO()
    # `write_graphml` would write other bytes wherever lxml happens to be installed.
    networkx.write_graphml_xml(graph, stream)
    return stream.getvalue().decode().rstrip() + "\n"
