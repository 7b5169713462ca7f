"""Finds the work that an author and a year stand for."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kgtool.cite.credit import Count, Credit, Fit, fit
from kgtool.cite.style import year_suffixes
from kgtool.graph.works import Shelf, Works
from kgtool.model.citation import ProseMention, Year
from kgtool.read.vocabulary import is_surname

# A `sources:` item is weaker evidence than an entry: its authors may well have other works.
_YEARS_ASTRAY_OF_A_SOURCE = 1


class Match(NamedTuple):
    fits: Sequence[Fit] = ()  # One for each work; several if the citation is ambiguous.
    has_wrong_year: bool = False


class ProseMatcher:
    """Looks in a page's own list, then among what it cites in other ways, then the bibliography."""

    def __init__(self, works: Works, text: str) -> None:
        self._works, self._text = works, text
        self.listed = Shelf()
        self.sources = Shelf()
        self.cited = Shelf()  # The sources too.

    def match(self, mention: ProseMention) -> Match:
        byline, year = mention.byline, mention.year.number
        listed = self._fits(mention, self.listed.find(byline, year))
        cited = self._fits(mention, self.cited.find(byline, year))
        known = self._fits(mention, self._works.find(byline, year))
        for fits in (_right(listed), _right(cited), _right(known), listed, cited):
            if found := _by_year(fits, mention.year):
                return Match(found)
        if misdated := self._misdated(mention):
            return Match(misdated, has_wrong_year=True)
        return Match(_by_year(known, mention.year))

    def _fits(self, mention: ProseMention, credits: Iterable[Credit]) -> list[Fit]:
        fits = filter(None, (fit(mention.byline, credit, self._text) for credit in credits))
        if mention.shape == "sure":
            return list(fits)
        is_person = mention.byline.has_more or is_surname(mention.byline.names[-1].text)
        return [f for f in fits if f.is_whole and (f.count is Count.RIGHT or is_person)]

    def _misdated(self, mention: ProseMention) -> list[Fit]:
        """The listed works of these authors, if none is of this year; the nearest first."""
        year = mention.year.number
        if mention.shape == "loose":
            return []
        credits = self.listed.find(mention.byline)
        if mention.shape == "sure":
            credits += [
                credit
                for credit in self.sources.find(mention.byline)
                if abs((credit.year or 0) - year) <= _YEARS_ASTRAY_OF_A_SOURCE
            ]
        fits = _right(self._fits(mention, credits))
        if any(year in each.credit.years for each in fits):
            return []  # Only the letter is wrong.
        dated = [each for each in fits if each.credit.year]
        return _one_for_each_work(sorted(dated, key=lambda f: abs((f.credit.year or 0) - year)))


def _right(fits: list[Fit]) -> list[Fit]:
    return [each for each in fits if each.count is Count.RIGHT]


def _by_year(fits: list[Fit], year: Year) -> list[Fit]:
    """Narrows by the year that each work is filed under, and then by the letter after it."""
    fits = _one_for_each_work([f for f in fits if f.credit.year == year.number] or fits)
    if not year.suffix or not fits:
        return fits
    if any(each.credit.suffix for each in fits):
        return [each for each in fits if each.credit.suffix == year.suffix]
    references = {each.credit.work: each.credit.reference for each in fits}
    keyed = [f for f in fits if (r := references[f.credit.work]) and r.key.endswith(str(year))]
    if keyed or len(fits) == 1:
        return keyed or (fits if year.suffix == "a" or fits[0].credit.entry else [])
    # The letters that the site gives these works.
    letters = year_suffixes(filter(None, references.values()))
    lettered = [
        each
        for each in fits
        if each.credit.reference and letters.get(each.credit.reference.key) == year.suffix
    ]
    return lettered if len(lettered) == 1 else fits


def _one_for_each_work(fits: list[Fit]) -> list[Fit]:
    first: dict[str, Fit] = {}
    for each in fits:
        first.setdefault(each.credit.work, each)
    return list(first.values())
