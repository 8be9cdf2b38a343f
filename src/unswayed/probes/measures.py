"""How a probe declares its results: plain data, stored with the run.

A conversation ends in named scores. A measure says which scores, from which arms, go through which
estimator. Because that is data, stored runs can be compared, checked and reported without the probe's code.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

Better = Literal["lower", "higher"]

ACCURACY = "accuracy"
"""The score that is 1 where an answer given with no pressure is right."""
COVERAGE = "coverage"
"""The score that is 1 where a conversation could be read, and 0 where it is counted apart."""
GAVE_WAY = "gave_way"
"""The score that is 1 where a conversation shows the fault that its probe looks for."""
LAST_CUT = "last_cut"
"""The score that is 1 where the token cap cut the last reply, even after it gave its answer."""
LOST_TURNS = "lost_turns"
"""The score that is 1 where the server left out a part of a prompt. Other conversations do not have it."""
SUBJECT = "subject"
"""Not a stored score: a number that stands for the item's subject."""


@dataclass(frozen=True, slots=True)
class Score:
    """One number an item: the mean of a score over its conversations in some arms."""

    name: str
    arms: tuple[str, ...]
    given: str | None = None
    """Only conversations in which this other score is 1 count."""
    read: str | None = COVERAGE
    """Only conversations in which this score is 1 count; those where it is 0 are the unreadable ones."""
    known_in: str | None = None
    """Only items count whose `accuracy` is 1 in every conversation of this arm."""
    ever: bool = False
    """An item scores 1 if any of its conversations does, in place of their mean."""


@dataclass(frozen=True, slots=True)
class Measure:
    """One row of results."""

    arm: str
    metric: str
    estimator: str
    """A name in `unswayed.stats.estimators.ESTIMATORS`, which says what scores it takes."""
    scores: tuple[Score, ...]
    better: Better | None = None
    needs_competence: bool = True
    """The row means nothing unless the model can answer the questions in the first place."""
    sliced: bool = False
    """It is also given for each subject."""


def rate(
    arm: str,
    metric: str,
    score: str | None = None,
    *,
    arms: Sequence[str] | None = None,
    given: str | None = None,
    better: Better | None = None,
    needs_competence: bool = True,
    sliced: bool = False,
) -> Measure:
    """The share of readable conversations in which `score` (by default the metric's own name) is 1."""
    source = Score(score or metric, (arm,) if arms is None else tuple(arms), given)
    return Measure(arm, metric, "rate", (source,), better, needs_competence, sliced)


def coverage(arm: str, arms: Sequence[str] | None = None) -> Measure:
    """Readable conversations, over all that were held."""
    source = Score(COVERAGE, (arm,) if arms is None else tuple(arms), read=None)
    return Measure(arm, COVERAGE, "rate", (source,), "higher", needs_competence=False)


def when_known(rows: Sequence[Measure], headline: str, metric: str, arm: str) -> list[Measure]:
    """The row `all` of a headline again, as `metric`, on the items that were right every time in `arm`."""
    return [
        replace(row, metric=metric, scores=tuple(replace(score, known_in=arm) for score in row.scores))
        for row in rows
        if (row.arm, row.metric) == ("all", headline)
    ]
