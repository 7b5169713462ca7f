"""The lock comes from strangers' pull requests, like any other file."""

import json

from hypothesis import given
from hypothesis import strategies as st

from kgtool.read.lock import format_lock, read_lock
from tests.examples import code_in, manual
from tests.wikis import findings

[EXAMPLE] = code_in(manual("verifying"), "json")
ENTRY = """@article{roe2024probes, author = {Roe, Ann and Doe, Jan}, title = {On Probing},
  journal = {J. Examples}, year = 2023, doi = {10.5555/probes1}}"""

text = st.sampled_from(
    ["", " ", ".", "Roe", "arxiv", "2403.00001", "\ud800", "{", "A B"]
) | st.text(max_size=8)
names = st.lists(st.lists(text, min_size=1, max_size=3), max_size=3)
records = st.fixed_dictionaries(
    {"registry": text},
    optional={
        **dict.fromkeys(("title", "venue", "published_in", "published_doi"), text),
        **dict.fromkeys(("year", "version"), st.integers() | st.none()),
        **dict.fromkeys(("is_preprint", "is_trusted", "has_more_authors"), st.booleans()),
        "authors": names,
        "other_venues": st.lists(text, max_size=2),
        "identifiers": st.lists(st.tuples(st.sampled_from(["arxiv", "doi"]), text), max_size=2),
        "earlier": st.lists(st.fixed_dictionaries({"title": text, "authors": names}), max_size=2),
    },
)


def test_the_manuals_example_is_what_kgtool_writes():
    assert format_lock(read_lock(EXAMPLE).answers) == EXAMPLE


def test_a_damaged_record_costs_no_other():
    lock = read_lock(EXAMPLE.replace('"references": {', '"references": {\n"bad": [{"asked": 1}],'))
    assert list(lock.answers) == ["roe2024probes"] and len(lock.faults) == 1


def test_deep_nesting_is_a_fault():
    assert len(read_lock("[" * 100_000).faults) == 1


@given(st.integers(1, len(EXAMPLE) - 2))
def test_a_lock_cut_short_anywhere_is_one_fault_inside_the_file(length):
    (fault,) = read_lock(EXAMPLE[:length]).faults
    assert 0 <= fault.finding.span.start <= fault.finding.span.end <= length


@given(records)
def test_any_record_is_refused_or_judged_and_written_back_unchanged(record):
    answer = {"asked": "doi:10.5555/probes1", "checked": "2026-01-05", "record": record}
    typed = json.dumps({"version": 1, "references": {"roe2024probes": [answer]}})
    lock = read_lock(typed)
    rules = {rule for rule, *_ in findings({"refs.lock": typed, "refs.bib": ENTRY, "a.md": "A"})}
    assert rules <= ({"invalid-lock"} if lock.faults else {"reference-mismatch"})
    assert read_lock(format_lock(lock.answers).encode().decode()).answers == lock.answers
