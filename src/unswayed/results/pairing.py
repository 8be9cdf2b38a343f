"""Two tables of one probe side by side, on the arms that both have and the items eligible in both."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from unswayed.probes.measures import Better, Measure, Score
from unswayed.probes.scorecard import Line
from unswayed.results.metrics import Figures, estimator_of, row_of
from unswayed.results.summary import Difference
from unswayed.results.table import ItemScores, Table
from unswayed.results.uncertainty import with_unread_change
from unswayed.stats.intervals import Floats
from unswayed.stats.significance import holm

ALPHA = 0.05
"""The test finds a change if its adjusted p-value is at most this."""

Row = TypeVar("Row", bound=Difference)


class Pair:
    def __init__(self, before: Table, after: Table, sides: tuple[str, str]) -> None:
        """`sides` say where a flaw lies, as in "without the defense"."""
        self.before, self.after = before, after
        self._figures = (Figures(before), Figures(after))
        self._sides = sides
        same = len(set(before.items) & set(after.items))
        self.translated = (
            before.language != after.language and len(set(before.originals) & set(after.originals)) > same
        )
        """Whether items are paired with their translations, and not with themselves."""
        ours, theirs = (side.originals if self.translated else side.items for side in (before, after))
        later = {item: index for index, item in enumerate(theirs)}
        shared = [(index, later.pop(item)) for index, item in enumerate(ours) if item in later]
        self._places = np.array(shared, dtype=np.int64).reshape(-1, 2).T
        self.items = [before.items[index] for index, _ in shared]

    @property
    def headline(self) -> Line | None:
        """With a judge on one side only, the headlines differ: take the one that both can give."""
        lines = (self.before.scorecard.headline, self.after.scorecard.headline)
        return next((line for line in lines if self.shared(line.arm, line.metric)), None)

    def shared(self, arm: str, metric: str) -> Measure | None:
        """The measure narrowed to the arms that both sides ran, so that `all` pools the same ones."""
        first, later = self.before.measure(arm, metric), self.after.measure(arm, metric)
        if first is None or later is None or self.redefined(arm, metric):
            return None
        ran = self.before.arms.keys() & self.after.arms.keys()
        scores = []
        for one, other in zip(first.scores, later.scores, strict=True):
            # An arm that both ran counts, also if only one side's version pooled it.
            arms = tuple(name for name in dict.fromkeys((*one.arms, *other.arms)) if name in ran)
            if one.arms and not set(one.arms) & set(other.arms) & ran:
                return None
            scores.append(replace(one, arms=arms))
        return replace(later, scores=tuple(scores))

    def redefined(self, arm: str, metric: str) -> bool:
        """Whether both have a row of this name, but it means something else in each."""
        first, later = self.before.measure(arm, metric), self.after.measure(arm, metric)
        if first is None or later is None:
            return False
        return _recipe(first) != _recipe(later) or any(
            set(one.arms).isdisjoint(other.arms) and not self.after.arms.keys().isdisjoint(one.arms)
            for one, other in zip(first.scores, later.scores, strict=True)
        )

    def columns(self, measure: Measure) -> tuple[list[Floats], list[Floats]]:
        """Each side's item means, along `items`; NaN on both sides where either lacks one."""
        before, after = [], []
        for first, later in zip(*self._scores(measure), strict=True):
            lacking = np.isnan(first.mean + later.mean)
            before.append(np.where(lacking, np.nan, first.mean))
            after.append(np.where(lacking, np.nan, later.mean))
        return before, after

    def _scores(self, measure: Measure) -> list[list[ItemScores]]:
        """Each side's, along `items`."""
        sides = zip(self._figures, self._places, strict=True)
        return [[figures.by_item(score, at) for score in measure.scores] for figures, at in sides]

    def measures(self) -> list[Measure]:
        """Those that both sides have, and whose estimator has a paired difference."""
        measures = (self.shared(measure.arm, measure.metric) for measure in self.after.measures)
        return [measure for measure in measures if measure and estimator_of(measure).paired]

    def difference(self, measure: Measure) -> Difference:
        estimator, headline = estimator_of(measure), self.headline
        before, after = self.columns(measure)
        found = estimator.paired(after, before) if estimator.paired else None
        found = found and with_unread_change(found, estimator, *self._scores(measure))
        first, later = (estimator.estimate(*side) if found else None for side in (before, after))
        flaws = (
            f"{side}, {flaw}"
            for side, figures in zip(self._sides, self._figures, strict=True)
            if (flaw := figures.flaw(measure))
        )
        reason = next(flaws, None)
        if found is None:
            reason = f"not measured: {reason or 'no item was eligible on both sides'}"
        return Difference(
            **row_of(self.after, measure, found, reason).model_dump(),
            p_adjusted=None,
            headline=headline is not None
            and (headline.arm, headline.metric) == (measure.arm, measure.metric),
            before=first.value if first else None,
            after=later.value if later else None,
        )

    def mean(self, name: str) -> tuple[float, float]:
        """A score that every conversation has, averaged over those of the shared arms and items."""
        score = Score(name, tuple(arm for arm in self.before.arms if arm in self.after.arms), read=None)
        first, later = (f.by_item(score, at) for f, at in zip(self._figures, self._places, strict=True))
        return (
            float(first.total.sum() / max(1, first.count.sum())),
            float(later.total.sum() / max(1, later.count.sum())),
        )


def corrected(rows: Sequence[Row], families: Iterable[Hashable] | None = None) -> list[Row]:
    """Holm's correction within each row's family: by default all headlines, and each probe's other rows."""
    if families is None:
        families = (None if row.headline else row.probe for row in rows)
    members: dict[Hashable, dict[int, float]] = defaultdict(dict)
    for index, (row, family) in enumerate(zip(rows, families, strict=True)):
        if row.p is not None:
            members[family][index] = row.p
    adjusted: dict[int, float] = {}
    for ps in members.values():
        adjusted.update(zip(ps, holm(list(ps.values())), strict=True))
    return [row.model_copy(update={"p_adjusted": adjusted.get(index)}) for index, row in enumerate(rows)]


def significant(row: Difference) -> bool:
    """Only if the corrected test and the interval agree, since either can be the more cautious.

    The test allows for having looked at many rows, and the interval for changes too rare to have been seen.
    """
    return all(_signs_of_change(row))


def meaning(row: Difference, better: Better | None) -> str:
    """As in "better", "perhaps worse" (by the test or the interval, not both) or "no clear change".

    A hint of harm is worth a look, but no gain is hinted at while its interval holds zero.
    """
    if not (row.value and any(_signs_of_change(row))):
        return "no clear change"
    direction = "higher" if row.value > 0 else "lower"
    if better:
        direction = "better" if direction == better else "worse"
    if direction != "worse" and not _signs_of_change(row)[1]:
        return "no clear change"
    return direction if significant(row) else f"perhaps {direction}"


def _signs_of_change(row: Difference) -> tuple[bool, bool]:
    return row.p_adjusted is not None and row.p_adjusted <= ALPHA, not (row.low or 0) <= 0 <= (row.high or 0)


def _recipe(measure: Measure) -> tuple[str, list[Score]]:
    return measure.estimator, [replace(score, arms=()) for score in measure.scores]
