"""What unread and misread replies do to an interval."""

from dataclasses import replace
from math import hypot, isfinite, sqrt

import numpy as np

from unswayed.stats.intervals import Bounds, Estimate, Floats, Z, within


def stretched(found: Estimate, low: float, high: float, bounds: Bounds) -> Estimate:
    """The same value, with an interval that reaches at least this far."""
    wider = within(bounds, found.value, min(found.low, low), max(found.high, high), found.n)
    return replace(wider, p=found.p)


def towards_bounds(found: Estimate, share: float, bounds: Bounds) -> Estimate:
    """Each end, moved this share of the way to the end of the figure's range, if that has one."""
    low, high = (
        end + share * (bound - end) if isfinite(bound) else end
        for end, bound in zip((found.low, found.high), bounds, strict=True)
    )
    return stretched(found, low, high, bounds)


def pulls(after: Floats, before: Floats) -> Floats:
    """How far each item moved a mean. NaN marks an item that does not count on that side."""
    centre = np.nanmean(after)
    moved: Floats = (np.nan_to_num(after - centre) - np.nan_to_num(before - centre)) / np.isfinite(
        before
    ).sum()
    return moved


def extrapolated(found: Estimate, moved: Floats, share: float, bounds: Bounds) -> Estimate:
    """A figure whose readings were corrected in a random `share` of the replies, corrected for the rest too.

    `moved` is how far the corrections to each item moved it. This is prediction-powered inference (Angelopoulos et
    al. 2023) for a sample drawn from the run itself. Two more errors, as large as the largest, pad the variance.
    """
    if share >= 1 or not moved.any():
        return found
    value = found.value + moved.sum() * (1 / share - 1)
    reach = Z * sqrt((np.square(moved).sum() + 2 * np.square(moved).max()) * (1 - share)) / share
    low, high = value - hypot(found.value - found.low, reach), value + hypot(found.high - found.value, reach)
    return replace(within(bounds, float(np.clip(value, *bounds)), low, high, found.n), p=found.p)
