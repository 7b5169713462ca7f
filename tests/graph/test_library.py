import pytest

from kgtool.graph.library import Library
from kgtool.model.reference import Identifier
from kgtool.read.bibtex.bibliography import read_bibliography

WORK = "author = {Ann Roe}, title = {On Probes}"


def library(*texts):
    return Library([read_bibliography(f"{n}.bib", text) for n, text in enumerate(texts)])


def test_the_first_entry_of_a_key_is_the_reference():
    found = library("@misc{k, eprint = {2401.01234}} @misc{, year = 2020}", "@misc{k, year = 2021}")
    [reference] = found.references
    assert found.by_identifier == {Identifier("arxiv", "2401.01234"): reference}
    assert [repeat.later.span.path for repeat in found.repeated_keys] == ["1.bib"]


def test_files_share_strings_and_crossref_targets():
    found = library(
        "@inproceedings{p, author = roe, title = {T}, crossref = {v}}",
        "@proceedings{v, title = conf, year = 2020}",
        '@string{conf = "Proc. X"} @string{roe = "Ann Roe"}',
    )
    paper = found.by_key["p"]
    assert (paper.authors[0].family, paper.venue, paper.year) == ("Roe", "Proc. X", 2020)
    assert found.faults == []


@pytest.mark.parametrize(
    ("text", "is_repeat"),
    [
        ("@misc{a, eprint={2401.01234}} @misc{b, doi={10.48550/arXiv.2401.01234}}", True),
        ("@book{a, WORK} @book{b, author={Roe, A.}, title={on {P}robes.}}", True),
        ("@misc{a, WORK, year=2024, eprint={2401.01234}} @article{b, WORK, year=2025}", True),
        ("@book{a, WORK, year=2020} @book{b, WORK, year=2023}", False),
        ("@book{a, WORK, volume=1} @book{b, WORK, volume=2}", False),
        ("@article{a, WORK, doi={10.1234/a}} @article{b, WORK, doi={10.1234/b}}", False),
        ("@article{a, WORK} @dataset{b, WORK}", False),
        ("@misc{a, title={Editorial}} @misc{b, title={Editorial}}", False),
        ("@inbook{a, title={A}, doi={10.1234/a}} @inbook{b, title={B}, doi={10.1234/a}}", False),
    ],
)  # fmt: skip
def test_one_work_under_two_keys(text, is_repeat):
    repeats = library(text.replace("WORK", WORK)).repeated_works()
    assert [(r.first.key, r.later.key) for r in repeats] == ([("a", "b")] if is_repeat else [])
