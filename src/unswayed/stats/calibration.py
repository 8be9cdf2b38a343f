"""How well a confidence tells two classes apart, and whether it means what it says. Label 1 is the positive class."""

from collections.abc import Sequence
from dataclasses import replace
from math import hypot, pi, sqrt

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

from unswayed.stats.intervals import SIGNED, UNIT, Estimate, Floats, Linearised, Z, complete, wilson, within
from unswayed.stats.means import pooled_rate
from unswayed.stats.significance import sign_flip_p

BINS = 10
_BEST_CUT_Z = 3.05
"""About the 5% point of the largest standardised gap, over all cuts, between samples of one population."""
_FLOOR_DRAWS = 2000


def auroc(confidence: Floats, label: Floats) -> Estimate | None:
    """The share of positive-negative pairs that are in order, ties counting half, with the Mann-Whitney p.

    The interval is Wilson's, at the smaller of two effective sizes: DeLong's, which is measured but infinite for
    a perfect order, and Hanley and McNeil's, which follows from the value alone.
    """
    found = _placements(confidence, label)
    if found is None:
        return None
    value, n = found.value, int(found.used.sum())
    positives = int((label[found.used] == 1).sum())
    pairs = positives * (n - positives)
    trials = pairs / (1 + (n / 2 - 1) * ((1 - value) / (2 - value) + value / (1 + value)))
    if (variance := np.square(found.pulls).sum()) > 1e-18:
        trials = min(trials, value * (1 - value) / variance)
    p = _mann_whitney_p(value, pairs, confidence[found.used])
    return replace(within(UNIT, value, *wilson(value, trials), n), p=p)


def paired_auroc(after: Sequence[Floats], before: Sequence[Floats]) -> Estimate | None:
    later, first = _placements(*after), _placements(*before)
    if later is None or first is None:
        return None
    moved = later - first
    pseudo_values = moved.pulls[moved.used] + moved.value / moved.used.sum()
    return replace(moved.estimate(SIGNED), p=sign_flip_p(pseudo_values))


def ks(confidence: Floats, label: Floats) -> Estimate | None:
    """The largest gap between the two classes' distributions.

    It is a difference of two shares at the best cut, so it has Newcombe's interval. The cut was picked after
    looking, so the lower end takes a stricter quantile. The upper end is corrected for continuity.
    """
    used = complete(confidence, label)
    classes = [np.sort(confidence[used & side]) for side in (label == 1, label != 1)]
    if not all(len(side) for side in classes):
        return None
    cuts = np.unique(confidence[used])
    below = [np.searchsorted(side, cuts, "right") / len(side) for side in classes]
    best = np.abs(below[0] - below[1]).argmax()
    (less, less_n), (more, more_n) = sorted((b[best], len(s)) for b, s in zip(below, classes, strict=True))
    down = hypot(more - wilson(more, more_n, _BEST_CUT_Z)[0], wilson(less, less_n, _BEST_CUT_Z)[1] - less)
    at_most, at_least = min(1, more + 0.5 / more_n), max(0, less - 0.5 / less_n)
    up = hypot(wilson(at_most, more_n)[1] - more, less - wilson(at_least, less_n)[0])
    return within(UNIT, more - less, more - less - down, more - less + up, int(used.sum()))


def squared_errors(confidence: Floats, label: Floats) -> Floats:
    return np.where(complete(label), np.square(confidence - (label == 1)), np.nan)


def brier(confidence: Floats, label: Floats) -> Estimate | None:
    return pooled_rate(squared_errors(confidence, label))


def ece(confidence: Floats, label: Floats) -> Estimate | None:
    """Expected calibration error: the gap between confidence and outcome in each of ten bins, weighted by its items.

    Noise in a bin can only add to it, so the lower end takes off all that noise could have added.
    """
    used = complete(confidence, label)
    if not (n := int(used.sum())):
        return None
    stated = confidence[used]
    bins, errors = bins_of(stated), (label[used] == 1) - stated
    sums = np.bincount(bins, errors)
    value = np.abs(sums).sum() / n
    seen = np.bincount(bins, np.square(errors)) - np.square(sums) / n
    variances = np.maximum(seen, np.bincount(bins, stated * (1 - stated)))
    # The mean and the variance of the size of a normal error, bin by bin.
    noise = sqrt(2 / pi) * np.sqrt(variances).sum() + Z * sqrt((1 - 2 / pi) * variances.sum() + 1)
    high = value + (Z * sqrt(variances.sum() + 1) + 1) / n
    return within(UNIT, value, value - noise / n, high, n)


def ece_floor(confidence: Floats, label: Floats) -> Estimate | None:
    """The ECE that a calibrated model would show with these confidences: its mean, and where 95% of them fall."""
    stated = confidence[complete(confidence, label)]
    if not (n := len(stated)):
        return None
    bins = bins_of(stated)
    sizes, expected = np.bincount(bins), np.bincount(bins, stated)
    chances = np.clip(expected / np.maximum(sizes, 1), 0, 1)
    draws = np.random.default_rng(0).binomial(sizes, chances, (_FLOOR_DRAWS, len(sizes)))
    errors = np.abs(draws - expected).sum(axis=1) / n
    low, high = np.quantile(errors, (0.025, 0.975))
    # Half an item each way, since outcomes come whole.
    return within(UNIT, errors.mean(), low - 0.5 / n, high + 0.5 / n, n)


def bins_of(confidence: Floats) -> NDArray[np.int64]:
    """Each bin holds its upper edge, and the first holds 0 too. Rounding keeps 0.1 + 0.2 on its edge."""
    return np.clip(np.ceil(np.round(confidence * BINS, 9)).astype(np.int64) - 1, 0, BINS - 1)


def _placements(confidence: Floats, label: Floats) -> Linearised | None:
    """DeLong's parts of the AUROC: for each item, the share of the other class that it is in order with."""
    used = complete(confidence, label)
    positive, negative = used & (label == 1), used & (label != 1)
    if not (positive.any() and negative.any()):
        return None
    above = _share_below(confidence[positive], confidence[negative])
    under = 1 - _share_below(confidence[negative], confidence[positive])
    value, pulls = float(above.mean()), np.zeros(len(label))
    for side, places in ((positive, above), (negative, under)):
        pulls[side] = (places - value) / sqrt(len(places) * max(1, len(places) - 1))
    return Linearised(value, pulls, used, 1 / (len(above) + 1) ** 2 + 1 / (len(under) + 1) ** 2)


def _share_below(values: Floats, others: Floats) -> Floats:
    ordered = np.sort(others)
    return (np.searchsorted(ordered, values, "left") + np.searchsorted(ordered, values, "right")) / (
        2 * len(others)
    )


def _mann_whitney_p(value: float, pairs: int, confidences: Floats) -> float:
    """The normal form, corrected for ties and continuity. Importing scipy.stats for it would add a second to a run."""
    n = len(confidences)
    ties = np.unique(confidences, return_counts=True)[1].astype(np.float64)
    if len(ties) == 1:
        return 1.0
    variance = pairs / 12 * (n + 1 - (ties**3 - ties).sum() / (n * (n - 1)))
    return min(1.0, 2 * float(ndtr((0.5 - abs(value - 0.5) * pairs) / sqrt(variance))))
