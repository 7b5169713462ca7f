"""What passes between kgtool and the process that runs its queries."""

from typing import Literal

from kgtool.model.span import Lines
from kgtool.model.value import Value


class QueryProblem(Value, frozen=True):
    message: str
    start: int = 0  # Offsets into the query; both are 0 if it concerns the whole.
    end: int = 0
    hint: str = ""

    def describe(self, code: str) -> str:
        """The message, with the place marked under its line of the query."""
        if not self.end:
            return f"{self.message}. {self.hint}".strip()
        lines = Lines(code)
        line, column = lines.position(self.start)
        said = f"{self.message} (line {line}, column {column}). {self.hint}".strip()
        marker = " " * (column - 1) + "^" * (self.end - self.start)
        return f"{said}\n  {lines.text_of(line).expandtabs(1)}\n  {marker}"


class Term(Value, frozen=True):
    """One value in a result, as https://www.w3.org/TR/sparql11-results-json/ describes it."""

    kind: Literal["uri", "literal", "bnode"]
    value: str
    datatype: str = ""
    language: str = ""


class Job(Value, frozen=True):
    base: str
    triples: list[tuple[str, str, str, str]]
    queries: list[str]
    seconds: float  # For each query.
    max_rows: int


class QueryAnswer(Value, frozen=True):
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[Term | None, ...], ...] = ()
    error: QueryProblem | None = None
    warnings: tuple[QueryProblem, ...] = ()
    is_cut: bool = False
    is_ask: bool = False
