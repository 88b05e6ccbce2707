"""The software experiments of the five papers, with a verdict on each claim."""

from report.experiment import Section
from report.papers import integers, lopez_dahab, right_to_left, thesis, tripling
from report.results import Results


def sections(results: Results) -> list[Section]:
    return [paper.section(results) for paper in (tripling, right_to_left, lopez_dahab, thesis, integers)]
