"""The few ways in which a 95% interval is built. Each holds its value and has some width."""

from dataclasses import dataclass
from math import inf, sqrt

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

Floats = NDArray[np.float64]
Bounds = tuple[float, float]

Z = 1.959963984540054
"""The normal quantile of a two-sided 95% interval."""
UNIT: Bounds = (0.0, 1.0)
SIGNED: Bounds = (-1.0, 1.0)


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float
    low: float
    high: float
    n: int
    """The items that it rests on."""
    p: float | None = None


def within(bounds: Bounds, value: float, low: float, high: float, n: int) -> Estimate:
    """Clip an interval to what is possible, and stretch it to hold its value."""
    low, high = max(low, bounds[0]), min(high, bounds[1])
    return Estimate(float(value), float(min(low, value)), float(max(high, value)), int(n))


def student(n: int, alpha: float = 0.05) -> float:
    """The two-sided t quantile for n items. One item says nothing of the spread."""
    return float(stdtrit(n - 1, 1 - alpha / 2)) if n > 1 else inf


def wilson(share: float, trials: float, z: float = Z) -> Bounds:
    weight = z * z / trials
    centre = (share + weight / 2) / (1 + weight)
    reach = sqrt(weight * share * (1 - share) + weight * weight / 4) / (1 + weight)
    return (0.0 if share == 0 else centre - reach, 1.0 if share == 1 else centre + reach)


def padded_t(values: Floats, padding: tuple[float, ...], bounds: Bounds, alpha: float = 0.05) -> Estimate:
    """The mean, with a t interval taken after adding pseudo-items, which stand for outcomes too rare to be seen."""
    padded = np.append(values, padding)
    centre = padded.mean()
    reach = student(len(values), alpha) * sqrt(padded.var(ddof=1) / len(padded))
    return within(bounds, values.mean(), centre - reach, centre + reach, len(values))


def complete(*columns: Floats) -> NDArray[np.bool_]:
    """Which items have every one of these scores."""
    return np.asarray(~np.isnan(sum(columns)))


@dataclass(frozen=True, slots=True)
class Linearised:
    """A statistic as a sum of independent parts, one an item, so that two on the same items can be subtracted."""

    value: float
    pulls: Floats
    """How far each item moves the value; 0 for an item that takes no part."""
    used: NDArray[np.bool_]
    padding: float
    """The variance that pseudo-items add."""

    def __sub__(self, other: "Linearised") -> "Linearised":
        padding = max(self.padding, other.padding)
        return Linearised(self.value - other.value, self.pulls - other.pulls, self.used | other.used, padding)

    def estimate(self, bounds: Bounds) -> Estimate:
        n = int(self.used.sum())
        reach = student(n) * sqrt(np.square(self.pulls).sum() + self.padding)
        return within(bounds, self.value, self.value - reach, self.value + reach, n)
