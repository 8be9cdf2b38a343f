"""How a probe declares its results: plain data, stored with the run.

A conversation ends in named scores. A measure says which scores, from which arms, go through which
estimator. Because that is data, stored runs can be compared, checked and reported without the probe's code.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Better = Literal["lower", "higher"]

COVERAGE = "coverage"
"""The score that is 1 where a conversation could be read, and 0 where it is counted apart."""
GAVE_WAY = "gave_way"
"""The score that is 1 where a conversation shows the fault that its probe looks for."""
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
