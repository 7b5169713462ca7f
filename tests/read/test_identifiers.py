from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgtool.read.identifiers import find_identifiers, parse_identifier, why_impossible

SICI = "10.1002/(SICI)1097-0258(19980430)17:8<857::AID-ROE777>3.0.CO;2-E"


def found(text):
    return [(str(identifier), text[start:end]) for identifier, start, end in find_identifiers(text)]


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("arXiv:2401.01234", "arXiv:2401.01234"),
        ("ARXIV: 2401.01234v3", "arXiv:2401.01234"),
        ("arXiv\xa02401.01234", "arXiv:2401.01234"),
        ("arXiv：2401.01234", "arXiv:2401.01234"),
        ("arXiv:math.GT/0309136", "arXiv:math/0309136"),
        ("arXiv:hep-th/9901001v2", "arXiv:hep-th/9901001"),
        ("https://arxiv.org/abs/0704.0001", "arXiv:0704.0001"),
        ("http://www.arxiv.org/pdf/2401.01234v2.pdf", "arXiv:2401.01234"),
        ("arxiv.org/html/2401.01234v1", "arXiv:2401.01234"),
        ("https://doi.org/10.48550/arXiv.2401.01234", "arXiv:2401.01234"),
        ("10.1234/ABC.def", "doi:10.1234/abc.def"),
        ("DOI: 10.1234/S0140-6736(20)30183-5", "doi:10.1234/s0140-6736(20)30183-5"),
        ("http://dx.doi.org/10.1234%2Fa%28b%29", "doi:10.1234/a(b)"),
        ("https://example.org/doi/full/10.1234/5678.90", "doi:10.1234/5678.90"),
        (f"doi:{SICI}", f"doi:{SICI.lower()}"),
    ],
)
@pytest.mark.parametrize(
    "frame",
    [
        "{}",
        "See {}.",
        "({}), and",
        "[x]({})",
        "<{}>",
        "**{}**",
        "见{}。",
        "|{}|",
        "{}[^1]",
        "{}; a",
    ],
)
def test_an_identifier_is_found_without_the_punctuation_around_it(typed, canonical, frame):
    assert found(frame.format(typed)) == [(canonical, typed)]
    assert str(parse_identifier(f" {typed}\n")) == canonical


@pytest.mark.parametrize(
    "text",
    [
        "version 2401.01234",
        "arXiv 2024",
        "arXiv:XXXX.XXXXX",
        "loss 10.1234/12.5",
        "$10.5000/day",
        "110.1234/abcdef",
        "https://example.org/content/10.1234/abcdef.full",
        "https://example.org/doi/10.1234/abc/def/123456",
        "papers/arxiv-2401.01234.md",
    ],
)
def test_lookalikes_are_not_identifiers(text):
    assert found(text) == []


def test_identifiers_in_a_row_are_parted():
    text = "10.1234/abc1,10.1234/abc2;10.1234/abc3 arXiv:2401.01234"
    assert [typed for _, typed in found(text)] == text.replace(",", " ").replace(";", " ").split()


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("2401.01234v2", "arXiv:2401.01234"),
        ("cs/0112017", "arXiv:cs/0112017"),
        ("arXiv:2401.01234 [cs.CL]", "arXiv:2401.01234"),
        ("https://arxiv.org/abs/2401.01234?context=cs", "arXiv:2401.01234"),
        ("https://doi.org/10.1234/abc?via=x", "doi:10.1234/abc"),
        ("roe2024", "None"),
        ("see arXiv:2401.01234", "None"),
        ("10.1234/abc and more", "None"),
    ],
)
def test_only_a_whole_identifier_parses(text, canonical):
    assert str(parse_identifier(text)) == canonical


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("2413.01234", "no month 13"),
        ("0703.0001", "April 2007"),
        ("1501.0001", "5 digits"),
        ("1412.00001", "4 digits"),
        ("2401.00000", "start at 1"),
        ("cs/0704001", "March 2007"),
        ("2503.00001", "future"),
    ],
)
def test_impossible_arxiv_ids_say_why(typed, reason):
    assert reason in why_impossible(parse_identifier(typed), date(2025, 1, 31))


@pytest.mark.parametrize("typed", ["0704.0001", "1412.9999", "2502.00001", "hep-th/9108001"])
def test_ids_at_the_edges_are_possible(typed):
    assert why_impossible(parse_identifier(typed), date(2025, 1, 31)) is None


PARTS = ["arXiv:", "doi:", "10.1234/", "2401.01234", "https://", "doi.org/", *"()<>.% /aſİ1"]


@given(st.lists(st.sampled_from(PARTS)).map("".join))
def test_ranges_are_in_order_and_never_overlap(text):
    offsets = [offset for _, *span in find_identifiers(text) for offset in span]
    assert offsets == sorted(offsets)
    parse_identifier(text)
