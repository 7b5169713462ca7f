"""The graph as a Turtle download.

It holds the statements of `kgtool export`, one to a line: rdflib's tidier layout would add a
fifth to a build's time.
"""

import json
from functools import cache
from itertools import groupby
from urllib.parse import quote

from kgtool.model.vocabulary import IRI, PREFIXES
from kgtool.site.context import Site
from kgtool.site.output import SiteFile
from kgtool.site.urls import RDF


def rdf_file(site: Site) -> SiteFile:
    triples = site.wiki.triples
    base = quote(site.url, safe="%/:@") or triples.base

    @cache
    def name(iri: str) -> str:
        for prefix, namespace in PREFIXES.items():
            if iri.startswith(namespace) and (local := iri[len(namespace) :]).isalpha():
                return f"{prefix}:{local}"
        is_own = iri in triples.node_at and iri.startswith(triples.base)
        return f"<{base}{iri[len(triples.base) :]}>" if is_own else f"<{iri}>"

    def term(value: str, datatype: str) -> str:
        if datatype == IRI:
            return name(value)
        return json.dumps(value, ensure_ascii=False) + (datatype and f"^^{name(datatype)}")

    lines = [f"@prefix {prefix}: <{namespace}> ." for prefix, namespace in PREFIXES.items()]
    for subject, about in groupby(triples.all, lambda triple: triple.subject):
        said = (f"  {name(each.predicate)} {term(each.value, each.datatype)}" for each in about)
        lines += ("", name(subject), " ;\n".join(said) + " .")
    return SiteFile(RDF, "\n".join([*lines, ""]).encode(errors="replace"))
