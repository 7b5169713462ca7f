"""The faults of a page's `kgtool-query` fences."""

from collections.abc import Iterator

from kgtool.model.finding import Fault, Finding
from kgtool.model.page import QUERY_LANGUAGE, Fence
from kgtool.model.span import Lines, Span
from kgtool.read.outline import Outline


def query_faults(outline: Outline) -> Iterator[Fault]:
    for fence in outline.fences:
        if fence.language == QUERY_LANGUAGE:
            # Only a page that holds a query pays for importing rdflib.
            from kgtool.read.query import read_query

            for problem in read_query(fence.code).problems:
                start = _in_page(outline.text, fence, problem.start)
                end = _in_page(outline.text, fence, problem.end)
                span = Span(outline.path, start, end)
                finding = Finding(span, problem.message, outline.text[start:end], problem.hint)
                yield Fault("invalid-query", finding)


def _in_page(text: str, fence: Fence, offset: int) -> int:
    """The code lacks the indents and `>` marks of its lines, so count from each line's end."""
    code, typed = Lines(fence.code), Lines(text[fence.span.start : fence.span.end])
    line, column = code.position(offset)
    indent = max(len(typed.text_of(line)) - len(code.text_of(line)), 0)
    return min(fence.span.start + typed.start_of(line) + indent + column - 1, fence.span.end)
