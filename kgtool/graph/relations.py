"""Typed edges between pages."""

from collections.abc import Iterable, Iterator

from kgtool.model.indexing import index_by
from kgtool.model.link import Link, Relation, ResolvedLink
from kgtool.model.value import Value


class RelationEdge(Value, frozen=True):
    """An inverse is turned round: `narrower: b` on page a is the `broader` edge from b to a."""

    kind: str
    source: str
    target: str
    link: Link


class Relations:
    def __init__(self, links: Iterable[ResolvedLink], known: dict[str, Relation]) -> None:
        self._known = known
        inverses = {r.inverse: r.name for r in known.values() if r.inverse not in known}
        edges: dict[tuple[str, str, str], RelationEdge] = {}
        for resolved in links:
            if resolved.link.is_relation and resolved.to.kind == "page":
                kind, source, target = resolved.link.field, resolved.source, resolved.to.path
                if kind in inverses:
                    kind, source, target = inverses[kind], target, source
                edges.setdefault(
                    (kind, source, target), RelationEdge(kind, source, target, resolved.link)
                )
        self.edges = list(edges.values())
        self._by_page: dict[str, dict[str, set[str]]] = {}
        for edge in self.edges:
            self._by_page.setdefault(edge.source, {}).setdefault(edge.kind, set()).add(edge.target)
            inverse = self.inverse_name(edge.kind)
            self._by_page.setdefault(edge.target, {}).setdefault(inverse, set()).add(edge.source)

    def inverse_name(self, kind: str) -> str:
        relation = self._known.get(kind)
        return relation.inverse if relation and relation.inverse else f"{kind}_of"

    def of(self, path: str) -> dict[str, list[str]]:
        """A page's relations as read from that page, whichever end stated them."""
        return {kind: sorted(paths) for kind, paths in sorted(self._by_page.get(path, {}).items())}

    def cycles(self) -> Iterator[list[RelationEdge]]:
        """For each relation that may not loop, cycles that share no page."""
        for relation in self._known.values():
            if relation.acyclic:
                yield from _cycles([edge for edge in self.edges if edge.kind == relation.name])


def _cycles(edges: list[RelationEdge]) -> Iterator[list[RelationEdge]]:
    unexplored = index_by(reversed(edges), lambda edge: [edge.source])
    for start in sorted(unexplored):
        trail: list[RelationEdge] = []
        depth_of = {start: 0}
        here = start
        while trail or unexplored.get(here):
            if not unexplored.get(here):
                del depth_of[here]
                here = trail.pop().source
            elif (edge := unexplored[here].pop()).target in depth_of:
                cycle = [*trail[depth_of[edge.target] :], edge]
                yield cycle
                for step in cycle:
                    unexplored[step.source] = []
            else:
                trail.append(edge)
                here = edge.target
                depth_of[here] = len(trail)
