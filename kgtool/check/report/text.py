"""The report that people read. It is styled; click drops the colours off a terminal."""

import unicodedata

from click import style

from kgtool.check.report.report import Report, with_hint
from kgtool.model.finding import Diagnostic, Severity
from kgtool.model.terminal import printable

_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow"}
_BEFORE, _WINDOW = 40, 110  # How much of a long line is shown.


def full_text(report: Report) -> str:
    parts = [_with_source(report, diagnostic) for diagnostic in report.diagnostics]
    return "\n\n".join([*parts, report.summary_line()])


def concise_text(report: Report) -> str:
    lines = [_headline(report, each, with_hint(each.finding)) for each in report.diagnostics]
    return "\n".join([*lines, report.summary_line()])


def _headline(report: Report, diagnostic: Diagnostic, message: str) -> str:
    span = diagnostic.finding.span
    region = report.region(span)
    path = printable(report.path_of(span))
    place = style(f"{path}:{region.line}:{region.column}:", bold=True)
    rule = style(
        f"{diagnostic.severity}[{diagnostic.rule}]", fg=_COLOURS[diagnostic.severity], bold=True
    )
    return f"{place} {rule} {printable(message)}"


def _with_source(report: Report, diagnostic: Diagnostic) -> str:
    finding = diagnostic.finding
    region = report.region(finding.span)
    margin = " " * len(str(region.line))
    lines = [_headline(report, diagnostic, finding.message)]
    if finding.span.end > 0:
        source = report.wiki.lines(finding.span.path).text_of(region.line)
        end = region.end_column - 1 if region.end_line == region.line else len(source)
        before, marked, after = _window(source, region.column - 1, end)
        carets = style("^" * max(_width(marked), 1), fg=_COLOURS[diagnostic.severity], bold=True)
        lines += [
            style(f"{margin} |", fg="blue"),
            f"{style(f'{region.line} |', fg='blue')} {printable(before + marked + after)}",
            f"{style(f'{margin} |', fg='blue')} {' ' * _width(before)}{carets}",
        ]
    if finding.hint:
        lines.append(f"{margin} {style('= help:', fg='cyan')} {printable(finding.hint)}")
    return "\n".join(lines)


def _window(source: str, start: int, end: int) -> list[str]:
    """A paragraph is often one long line: show the part around the finding."""
    first = 0 if len(source) <= _WINDOW else max(min(start - _BEFORE, len(source) - _WINDOW), 0)
    last = first + _WINDOW
    end = min(end, last)
    before = ("…" if first else "") + source[first:start]
    after = source[end:last] + ("…" if last < len(source) else "")
    return [part.replace("\t", "    ") for part in (before, source[start:end], after)]


def _width(text: str) -> int:
    return sum(
        0
        if unicodedata.category(c) in ("Mn", "Cf")
        else 2
        if unicodedata.east_asian_width(c) in "WF"
        else 1
        for c in text
    )
