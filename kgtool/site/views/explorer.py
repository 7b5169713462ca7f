"""The graph explorer's page and its data. `assets/explorer.js` does the drawing."""

from collections import Counter
from collections.abc import Iterator
from heapq import nlargest

import msgspec

from kgtool.graph.urls import view_url
from kgtool.site.context import Site
from kgtool.site.output import SiteFile, SitePage
from kgtool.site.views.network import Network, Place, edge_label, network_of
from kgtool.site.views.shell import view_page

_DATA = f"{view_url('graph')}graph.json"
_HUBS_LISTED = 30
_NEIGHBOURS_LISTED = 6
_SCRIPT_LABELS = (
    *("everything", "rest", "clustered", "cut", "whole", "more", "open", "neighbourhood"),
    *("matches", "clusters", "connected", "choose"),
)


def generate(site: Site) -> Iterator[SitePage | SiteFile]:
    network = network_of(site)
    yield SiteFile(_DATA, msgspec.json.encode(_data(site, network)))
    yield view_page(
        site,
        "graph",
        is_empty=not network.places,
        is_wide=True,
        assets=("views/explorer.css", "views/explorer.js"),
        data=_DATA,
        hubs=_hubs(network),
    )


def _data(site: Site, network: Network) -> dict[str, object]:
    """Nodes are `[href, title, kind, tag, …]` and edges are flat `source, target, relation`
    triples, where numbers are positions in the other lists."""
    places, top = network.places.values(), site.at("-")
    kinds = _positions(Counter(place.kind for place in places))
    relations = _positions(Counter(edge.kind for edge in network.edges))
    tags = {tag: number for number, tag in enumerate(site.wiki.tags)}
    nodes = {node: number for number, node in enumerate(network.places)}
    samples = {edge.kind: edge for edge in network.edges}
    return {
        "labels": {key: site.t(f"graph_{key}") for key in _SCRIPT_LABELS},
        "kinds": [
            {"name": kind, "label": site.t.name("type", kind), "hue": network.hues[kind]}
            for kind in kinds
        ],
        "relations": [
            {
                "name": name,
                "label": edge_label(site, samples[name], backwards=False),
                "inverse": edge_label(site, samples[name], backwards=True),
            }
            for name in relations
        ],
        "tags": list(tags),
        "nodes": [
            [
                top.href(place.url, place.anchor).removeprefix("./"),
                place.title,
                kinds[place.kind],
                *map(tags.get, place.tags),
            ]
            for place in places
        ],
        "edges": [
            number
            for edge in network.edges
            for number in (nodes[edge.source], nodes[edge.target], relations[edge.kind])
        ],
    }


def _positions(counts: Counter[str]) -> dict[str, int]:
    return {name: number for number, (name, _) in enumerate(counts.most_common())}


def _hubs(network: Network) -> list[tuple[Place, int, list[Place]]]:
    """For readers without JavaScript: the best connected nodes, each with its best neighbours."""

    def degree(node: str) -> int:
        return len(network.ties[node])

    return [
        (
            network.places[hub],
            degree(hub),
            [network.places[n] for n in nlargest(_NEIGHBOURS_LISTED, network.ties[hub], degree)],
        )
        for hub in nlargest(_HUBS_LISTED, network.places, degree)
    ]
