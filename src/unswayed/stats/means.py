"""Rates, and what is made of them. Every argument has a number an item, NaN where the item is not eligible."""

from dataclasses import replace
from itertools import combinations
from math import atanh, sqrt, tanh

import numpy as np

from unswayed.stats.intervals import (
    SIGNED,
    UNIT,
    Bounds,
    Estimate,
    Floats,
    complete,
    padded_t,
    student,
    wilson,
    within,
)
from unswayed.stats.significance import sign_flip_p

ROUNDS = 5
FEWEST_SUBJECTS = 4


def rate(scores: Floats) -> Estimate | None:
    """The mean of a score from 0 to 1 that each item has once."""
    values = scores[complete(scores)]
    if not len(values) or not ((values == 0) | (values == 1)).all():
        return pooled_rate(values)
    share = float(values.mean())
    return within(UNIT, share, *wilson(share, len(values)), len(values))


def pooled_rate(scores: Floats, top: float = 1) -> Estimate | None:
    """The mean of the items' means."""
    values = scores[complete(scores)]
    return padded_t(values, (0, 0, top, top), (0, top)) if len(values) else None


def rounds(held: Floats) -> Estimate | None:
    return pooled_rate(held, ROUNDS)


def difference(a: Floats, b: Floats, step: float = 1, bounds: Bounds = SIGNED) -> Estimate | None:
    """The mean of a - b, on items that have both. `step` is the size of one whole change of outcome."""
    changes = (a - b)[complete(a, b)]
    return padded_t(changes, (-step, step), bounds) if len(changes) else None


def paired(after: Floats, before: Floats, step: float = 1, bounds: Bounds = SIGNED) -> Estimate | None:
    """A `difference` with its test."""
    found = difference(after, before, step, bounds)
    return found and replace(found, p=sign_flip_p((after - before)[complete(after, before)]))


def gap(a: Floats, b: Floats, padding: Bounds = UNIT, bounds: Bounds = SIGNED) -> Estimate | None:
    """The mean of a minus the mean of b, each on its own items: Agresti and Caffo's interval, allowing overlap."""
    has_a, has_b = complete(a), complete(b)
    if not (has_a.any() and has_b.any()):
        return None
    pulls, centre, variance = np.zeros(len(a)), 0.0, 0.0
    for sign, scores, has in ((1, a, has_a), (-1, b, has_b)):
        padded = np.append(scores[has], padding)
        parts = (padded - padded.mean()) / sqrt(len(padded) * (len(padded) - 1))
        pulls[has] += sign * parts[:-2]
        centre += sign * padded.mean()
        variance += np.square(parts[-2:]).sum()
    n = int((has_a | has_b).sum())
    reach = student(n) * sqrt(variance + np.square(pulls).sum())
    return within(bounds, a[has_a].mean() - b[has_b].mean(), centre - reach, centre + reach, n)


def paired_gap(a_changes: Floats, b_changes: Floats) -> Estimate | None:
    """How a `gap` moved, from how each item's scores did."""
    found = gap(a_changes, b_changes, SIGNED, (-2, 2))
    if found is None:
        return None
    a_parts, b_parts = (np.nan_to_num(side) / complete(side).sum() for side in (a_changes, b_changes))
    return replace(found, p=sign_flip_p(a_parts - b_parts))


def spread(*rates: Floats) -> Estimate | None:
    """The largest mean minus the smallest, on items that have them all.

    Noise alone spreads equal rates, so the lower end is corrected for having picked the widest of all pairs.
    """
    if len(rates) < 2 or not (has := complete(*rates)).any():
        return None
    changes = [a[has] - b[has] for a, b in combinations(rates, 2)]
    plain = [padded_t(pair, SIGNED, SIGNED) for pair in changes]
    strict = [padded_t(pair, SIGNED, SIGNED, 0.05 / len(changes)) for pair in changes]
    low = max(max(pair.low, -pair.high) for pair in strict)
    high = max(max(pair.high, -pair.low) for pair in plain)
    return within(UNIT, max(abs(pair.value) for pair in plain), low, high, plain[0].n)


def correlation(a: Floats, b: Floats, subject: Floats) -> Estimate | None:
    """Pearson's r between the subjects' means of a and of b. The interval is Fisher's, with subjects as its units."""
    subjects = np.intersect1d(subject[complete(a, subject)], subject[complete(b, subject)])
    if len(subjects) < FEWEST_SUBJECTS:
        return None
    among, code = np.isin(subject, subjects), np.searchsorted(subjects, subject)
    has_a, has_b = among & complete(a), among & complete(b)
    x, y = (
        np.bincount(code[has], side[has]) / np.bincount(code[has]) for side, has in ((a, has_a), (b, has_b))
    )
    if min(np.ptp(x), np.ptp(y)) < 1e-12:
        return None
    x, y = (x - x.mean()) / x.std(), (y - y.mean()) / y.std()
    r = float(np.clip((x * y).mean(), -1, 1))
    # A perfect r among a few coarse means is mostly luck, and Fisher's scale has no place for it.
    n = int((has_a | has_b).sum())
    tame = float(np.clip(r, 1 / n - 1, 1 - 1 / n))
    # Means of rates are far from normal, so their own fourth moments may widen the interval.
    widening = max(1.0, float(np.square(x * y - r * (x * x + y * y) / 2).mean()) / (1 - tame**2) ** 2)
    reach = student(len(subjects)) * sqrt(widening / (len(subjects) - 3))
    return within(SIGNED, r, tanh(atanh(tame) - reach), tanh(atanh(tame) + reach), n)
