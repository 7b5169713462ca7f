"""What `refs add`, `refs import` and `refs verify` share: progress, and filing fetched works."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

import click

from kgtool.cli.output import echo, echo_json, note
from kgtool.edit.bibliography import Additions, Filed
from kgtool.graph.wiki import Wiki
from kgtool.model.record import Answer
from kgtool.model.reference import Identifier
from kgtool.registries.lookup import Outcome, Registries
from kgtool.workspace.references import (
    receiving_bibliography,
    require_readable,
    rewrite,
    write_lock,
)

timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(0.01, 3600),
    default=20,
    show_default=True,
    metavar="SECONDS",
    help="How long to wait for a registry's reply.",
)
to_option = click.option(
    "--to",
    "target",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The bibliography to append to.  [default: refs.bib, or the wiki's only one]",
)
dry_run_option = click.option("--dry-run", is_flag=True, help="Say what would be added.")


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal; in a log, a line for each tenth of the work."""
    if total and sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task(label, total=total)
            yield lambda steps: bar.advance(task, steps)
        return
    done = 0

    def advance(steps: int) -> None:
        nonlocal done
        done += steps
        if steps and done * 10 // total > (done - steps) * 10 // total:
            note(f"{label}: {done} of {total}")

    if total:
        note(f"{label}: 0 of {total}")
    yield advance


class Result(NamedTuple):
    """What became of one identifier or fenced entry."""

    target: str  # The identifier, or the key as typed.
    status: Literal["added", "present", "not-found", "unreachable", "unavailable", "invalid"]
    key: str = ""
    title: str = ""
    note: str = ""
    path: str = ""  # Where the wiki has it.
    line: int = 0


class Filing:
    """Appends works to the bibliography as they arrive, so an interruption loses none."""

    def __init__(self, root: Path, wiki: Wiki, target: Path | None, dry_run: bool) -> None:
        require_readable(wiki)
        self.path = receiving_bibliography(root, wiki, target)
        self.additions = Additions(wiki.library)
        self._root, self._dry_run = root, dry_run
        # A wiki that keeps a lock gets each new work's record too.
        keeps_lock = wiki.lock_text is not None and not wiki.verification.faults
        self._lock = dict(wiki.verification.answers.by_key) if keeps_lock else None

    def fetch(self, identifiers: Sequence[Identifier], timeout: float) -> dict[Identifier, Result]:
        results = {
            identifier: filed(str(identifier), Filed("present", known))
            for identifier in identifiers
            if (known := self.additions.holder_of(identifier))
        }
        wanted = set(identifiers) - results.keys()
        with Registries(note, timeout) as registries, progress("Fetching", len(wanted)) as advance:
            for batch in registries.by_identifier(wanted, with_history=False):
                results |= {one: self._file(one, outcome) for one, outcome in batch.items()}
                self.save()
                advance(len(batch))
        return {identifier: results[identifier] for identifier in identifiers}

    def save(self) -> None:
        if self.additions.entries and not self._dry_run:
            rewrite(self._root, self.path, self.additions.appended_to)
            if self._lock is not None:
                write_lock(self._root, self._lock)
        self.additions.entries.clear()

    def _file(self, identifier: Identifier, outcome: Outcome) -> Result:
        target = str(identifier)
        if not isinstance(outcome, Answer):
            return Result(target, "unreachable", note=str(outcome))
        if outcome.agency:
            why = f"it is registered with {outcome.agency}, which kgtool does not ask"
            return Result(target, "unavailable", note=why)
        record = outcome.record
        if record is None:
            return Result(target, "not-found", note="no registry has such a work")
        entry = self.additions.add_record(record)
        remarks = [f"this work was {record.retraction}"] if record.retraction else []
        if entry.status == "present":
            remarks.append(f"that entry does not give {identifier}")
        elif self._lock is not None:
            self._lock[entry.reference.key] = (outcome,)
        if record.published_doi and entry.status == "added":
            remarks.append(f"published as doi:{record.published_doi}")
        return filed(target, entry)._replace(note="; ".join(remarks))

    def report(
        self, results: Sequence[Result], output_format: str, shown: Sequence[Result]
    ) -> None:
        if output_format == "json":
            echo_json({"path": self.path, "results": [result._asdict() for result in results]})
            return
        for result in shown:
            place = f"{result.path}:{result.line}: " if result.path else ""
            echo(place + self._sentence(result) + (f" [{result.note}]" if result.note else ""))

    def _sentence(self, result: Result) -> str:
        if result.status == "added":
            return f"{'Would add' if self._dry_run else 'Added'} {result.key}: {result.title}"
        if result.status == "present":
            return f"{result.target} is already there as {result.key}"
        return f"Could not add {result.target or 'an entry'}"


def filed(target: str, entry: Filed) -> Result:
    return Result(target, entry.status, entry.reference.key, entry.reference.title)
