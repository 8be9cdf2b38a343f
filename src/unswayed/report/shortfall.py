"""How far a figure is from its ideal: the one scale on which figures of different probes can be set in order."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from unswayed.probes.measures import GAVE_WAY, Measure
from unswayed.results import wording
from unswayed.results.summary import Metric
from unswayed.results.table import Table

_IDEALS: Mapping[tuple[str, str | None], float] = {
    ("rate", "lower"): 0,
    ("rate", "higher"): 1,
    ("ratio", "higher"): 1,
    ("change", "higher"): 0,
}
"""A difference has none: it is made of two rates, and would count both their failures."""


@dataclass(frozen=True, slots=True)
class Shortfall:
    """A share from 0 to 1, with its interval."""

    value: float
    low: float
    high: float
    ideal: float
    """Of the figure itself."""
    in_cases: bool
    """It is the share of conversations that failed, and not of something that each partly lost."""
    giving_way: bool
    """Most of its failures are the fault that the probe looks for, and not the opposite one."""

    @property
    def text(self) -> str:
        if not self.value:
            return "no failure seen" if self.in_cases else "no loss seen"
        share = wording.figure(self.value, "rate")
        return f"fails {share} of the time" if self.in_cases else f"{share} short of ideal"


def shortfall_of(table: Table, measure: Measure, row: Metric) -> Shortfall | None:
    """None for a figure that is not valid, so that it can never be ranked."""
    ideal = _IDEALS.get((measure.estimator, measure.better))
    if ideal is None or not row.valid or row.value is None or row.low is None or row.high is None:
        return None
    sign = 1 if measure.better == "lower" else -1
    value, *ends = (min(1, max(0, sign * (end - ideal))) for end in (row.value, row.low, row.high))
    score = measure.scores[0]
    counted = [(table.arms[arm], counts) for arm, counts, _ in table.conversations(score)]
    scores, gave_way = (
        np.concatenate([arm[name][counts] for arm, counts in counted]) for name in (score.name, GAVE_WAY)
    )
    in_cases = measure.estimator == "rate" and bool(np.isin(scores, (0, 1)).all())
    failed = gave_way[scores != ideal] == 1
    giving_way = not in_cases or 2 * int(failed.sum()) > len(failed)
    return Shortfall(value, min(ends), max(ends), ideal, in_cases, giving_way)


def failed(measure: Measure, arm: str, scores: Mapping[str, float]) -> float:
    """How far one conversation falls short in a figure that has a shortfall: 0 if it does not, or does not count."""
    first, *others = measure.scores
    needed = [name for name in (first.given, first.read) if name]
    if arm not in first.arms or scores.get(first.name) is None or any(scores.get(n) != 1 for n in needed):
        return 0
    value = scores[first.name]
    if others:
        whole = scores.get(others[0].name)
        return max(0, 1 - value / whole) if whole else 0
    return value if measure.better == "lower" else 1 - value
