"""The BibTeX entries that stand in pages' fences."""

from collections.abc import Iterator
from typing import NamedTuple

from kgtool.graph.wiki import Wiki
from kgtool.model.page import BIBTEX_LANGUAGE
from kgtool.model.reference import Reference
from kgtool.model.span import Lines
from kgtool.read.bibtex.bibliography import read_bibliography


class Fenced(NamedTuple):
    path: str
    line: int
    reference: Reference | None
    problem: str = ""  # What is wrong with it as typed.


def fenced_entries(wiki: Wiki) -> Iterator[Fenced]:
    for path, page in wiki.pages.items():
        for fence in page.fences:
            if fence.language != BIBTEX_LANGUAGE:
                continue
            # The fence's code, not its span, which in a quote or a list has their marks.
            read, lines = read_bibliography(path, fence.code), Lines(fence.code)
            above = wiki.line_of(fence.span) - 1
            # A faulty entry is still worth having if its key and title can be made out.
            problems = {fault.finding.target: fault.finding for fault in read.faults}
            for entry in read.references:
                if entry.key and (entry.title or entry.key not in problems):
                    problem = problems.pop(entry.key, None)
                    line = above + lines.position(entry.span.start)[0]
                    yield Fenced(path, line, entry, problem.message if problem else "")
            for problem in problems.values():
                line = above + lines.position(problem.span.start)[0]
                yield Fenced(path, line, None, problem.message)
