"""Intervals that allow for the reading. Unread replies are no random sample: those that give way are the vaguest."""

from collections.abc import Sequence

from unswayed.results.table import ItemScores
from unswayed.stats.estimators import Estimator
from unswayed.stats.intervals import Estimate
from unswayed.stats.misreading import extrapolated, pulls, stretched, towards_bounds

Columns = Sequence[ItemScores]


def with_unread(estimator: Estimator, columns: Columns) -> Estimate | None:
    """The figure on what was read, with bounds that count the unread conversations each way."""
    found, unread = _estimate(estimator, columns), max(column.unread_share for column in columns)
    if found is None or not unread:
        return found
    if not estimator.signs:  # Only a sum of means has a worst case that is worth stating.
        return towards_bounds(found, unread, estimator.bounds)
    signed, top = list(zip(columns, estimator.signs, strict=True)), estimator.bounds[1]
    least, most = (
        _estimate(estimator, [column.filled(top * (sign == way)) for column, sign in signed]) or found
        for way in (-1, 1)
    )
    return stretched(found, least.low, most.high, estimator.bounds)


def with_unread_change(found: Estimate, estimator: Estimator, before: Columns, after: Columns) -> Estimate:
    """A paired difference, widened by the net change in the share that is unread."""
    changes = [
        abs(later.unread_share - first.unread_share) for first, later in zip(before, after, strict=True)
    ]
    least, most = estimator.bounds
    reach = most * sum(changes) if estimator.signs else max(changes)
    return (
        stretched(found, found.low - reach, found.high + reach, (least - most, most - least))
        if reach
        else found
    )


def with_review(
    found: Estimate, estimator: Estimator, after: Columns, before: Columns, share: float
) -> Estimate:
    """A sum of means, corrected for the reader's errors as they were in a reviewed share of the replies."""
    if not all(column.count.any() for column in before):
        return found
    sides = zip(estimator.signs, after, before, strict=True)
    first, *rest = (sign * pulls(corrected.mean, ours.mean) for sign, corrected, ours in sides)
    return extrapolated(found, sum(rest, first), share, estimator.bounds)


def _estimate(estimator: Estimator, columns: Columns) -> Estimate | None:
    pooled = estimator.pooled if any((column.count > 1).any() for column in columns) else None
    return (pooled or estimator.estimate)(*(column.mean for column in columns))
